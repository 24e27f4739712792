"""Refusals about a game, its moves and its seats, in words."""

from parcellus_engine.bots import BOTS, PREFIX

from ...quoting import quoted
from ...refusals import Refusal, games, reviews, sharing, talk
from ..cards import in_a_sentence
from ..formats import all_of, one_of
from ..language import _, ngettext
from ..moves import how_turn_ended, why_illegal


def of_a_move(refusal: Refusal) -> str | None:
    match refusal:
        case games.AgainstTheRules(why=why):
            return why_illegal(why)
        case games.NeverYourTurn():
            return _("You never had a turn with that id in this game. Take the id from you.turn.")
        case games.TurnAnswered(action, by):
            return how_turn_ended(action, by)
        case games.TurnLapsed("finished"):
            return _("That turn is over: the game was finished before you answered.")
        case games.TurnLapsed("abandoned"):
            return _("That turn is over: the game was abandoned before you answered.")
        case games.TurnLapsed():
            return _("That turn is over: a stand-in has your seat.")
        case games.TurnLost():
            return _(
                "Nothing was played: this server was restored from a backup, which does not have that turn. "
                "Look at the game as it stands now."
            )
        case games.InvitationReplaced():
            return _("That was an earlier invitation to this seat. Answer the newest one.")
        case games.OrderWithoutPlay():
            return _("A standing order goes with playing a card or passing.")
        case games.OrderNotHeld(cards, kept):
            named, left = all_of(map(in_a_sentence, cards)), all_of(map(in_a_sentence, kept))
            allowed = _("It may name {cards}.", cards=left) if kept else _("You will have none left.")
            return _("Your order names {cards}, which you will not hold.", cards=named) + f" {allowed}"
        case games.GameOver("finished"):
            return _("The game is finished, so nothing more can be done in it.")
        case games.GameOver():
            return _("The game is abandoned, so nothing more can be done in it.")
    return None


def of_a_game(refusal: Refusal) -> str | None:
    match refusal:
        case games.GameDamaged(game_id):
            return _(
                "The server's record of game {id} is damaged, so that game cannot be opened. Please tell the host.",
                id=game_id,
            )
        case games.NoSuchGame():
            return _("You have no game with that id.")
        case games.NoSuchCursor():
            return _("No page has that cursor. Use the value of `next` from the page before.")
        case games.RecordNotOpen():
            return _("The record shows every card, so it opens when the game is over.")
        case games.RematchTooEarly():
            return _("A rematch has to wait until this game is over.")
        case games.NoRematch("never_seated"):
            return _("You never took your seat in this game, so you cannot ask for a rematch.")
        case games.NoRematch("player_left"):
            return _(
                "A player of this game has left Parcellus, so there can be no rematch. Start a fresh game instead."
            )
        case games.NoRematch("seat_empty"):
            return _("A seat of this game was never taken, so there can be no rematch. Start a fresh game instead.")
        case games.NoRematch("seat_given_away"):
            return _("The rematch goes on without you: your seat went to someone else. Start a fresh game instead.")
        case games.NoRematch("called_off"):
            return _("That rematch is off, so there is none to join. You may ask for another.")
    return None


def of_a_seat(refusal: Refusal) -> str | None:
    match refusal:
        case games.UnknownPlayer(opponent):
            return _(
                "No player is called {name}. Name one who has signed up, an e-mail address, invite:link for a link "
                "to share, open, {house_bots}.",
                name=quoted(opponent),
                house_bots=one_of(PREFIX + level for level in BOTS),
            )
        case games.InviterNotConfirmed():
            return _("To invite by address, first give and confirm an address of your own.")
        case games.AlreadySeated():
            return _("You have a seat in this game already.")
        case games.SecondSeat():
            return _(
                "You have another seat in this game, and nobody may hold two. Ask the player who invited you to give "
                "this one to someone else."
            )
        case games.NoOpenSeat() | games.SeatTaken(None):
            return _("This game has no open seat. Any that it had are taken, or it is off.")
        case games.SeatTaken():
            return _("That seat has been taken, and stays with whoever took it.")
        case games.NotCreator("call_off"):
            return _("Only the player who started the game may call it off.")
        case games.NotCreator("fill"):
            return _("Only the player who started the game may fill a seat.")
        case games.GameStarted("call_off"):
            return _("The cards are dealt, so it is too late to call it off. You may resign.")
        case games.GameStarted("fill"):
            return _("The cards are dealt, so it is too late to fill a seat. You may resign.")
        case games.GameStarted("stand"):
            return _("The cards are dealt, so it is too late to stand up. You may resign.")
        case games.CreatorCannotStand():
            return _("You started this game, so your seat cannot go to anyone else. You may call the game off.")
        case games.NoSeatYet():
            return _("You have not taken this seat. To turn it down, decline the invitation.")
        case games.StoodUpTooOften(n):
            return ngettext(
                "You have stood up from this table {n} time, and cannot sit down again unless you are invited.",
                "You have stood up from this table {n} times, and cannot sit down again unless you are invited.",
                n,
            )
        case games.TooManyOffers():
            return _("This table's seats have changed hands too often. Seat a house bot, or start a fresh game.")
        case games.NoSuchLink():
            return _("This is not a link to a table here. Part of it may be cut off: ask whoever sent it for it again.")
        case games.LinkSpent("game_off"):
            return _("This game is off: it ended before the cards were dealt. Ask whoever sent the link for a new one.")
        case games.LinkSpent("begun"):
            return _("Every seat at this table has been taken. Ask whoever sent the link for another game.")
        case games.LinkSpent():
            return _("This link has no seat left to give. Ask whoever sent it for a new one.")
        case games.OwnLink():
            return _("This is your own table, and you have your seat. Send the link to a friend.")
    return None


def of_talk(refusal: Refusal) -> str | None:
    match refusal:
        case talk.NotSeated():
            return _("Only those who have taken their seat can talk at this table.")
        case talk.NoSuchMessage():
            return _("You have no message with that id in this game.")
        case talk.TooManyMessages(n):
            most = ngettext("You have {n} message in this game.", "You have {n} messages in this game.", n)
            return f"{most} " + _("Delete some to say more.")
        case talk.NobodyToMute(name):
            return _("No player is called {name}.", name=quoted(name))
        case talk.TooManyMutes(n):
            most = ngettext("You have muted {n} player.", "You have muted {n} players.", n)
            return f"{most} " + _("Unmute one first.")
    return None


def of_sharing(refusal: Refusal) -> str | None:
    match refusal:
        case sharing.NotSeatedToShare():
            return _("Only those who have taken their seat can share this game, or end its link.")
        case sharing.NoSuchShare():
            return _("This is not a link to a game here. Part of it may be cut off: ask whoever sent it for it again.")
        case sharing.ShareEnded():
            return _("This link has been ended, so it no longer shows the game. Ask one of the players for a new one.")
    return None


def of_reviews(refusal: Refusal) -> str | None:
    match refusal:
        case reviews.ReviewTooEarly():
            return _("The review opens when the game is over.")
        case reviews.ReviewFailed():
            return _("The server could not work out this review, and has logged why. You may ask again in a day or so.")
        case reviews.NoHintsHere():
            return _("Hints are only for a game in which both other seats are house bots.")
        case reviews.HintOutOfTurn():
            return _("It is not your turn, so there is nothing to give a hint about.")
        case reviews.HintFailed():
            return _("The server could not work out a hint, and has logged why. Try again.")
    return None
