"""A refusal in words that a person can act on."""

from datetime import timedelta
from math import ceil

from parcellus_engine.bots import BOTS, PREFIX

from ..quoting import quoted
from ..refusals import Refusal, channels, games, players, reviews, sharing, talk
from ..refusals.values import Invalid
from . import club_refusals, rating_refusals, season_refusals
from .cards import in_a_sentence
from .formats import all_of, exactly, one_of
from .language import _, ngettext
from .moves import how_turn_ended, why_illegal
from .values import what_is_wrong


def explain(refusal: Refusal) -> str:
    for topic in (
        _of_a_move,
        _of_a_game,
        _of_a_seat,
        _of_talk,
        _of_sharing,
        _of_reviews,
        rating_refusals.explain,
        club_refusals.explain,
        season_refusals.explain,
        _of_an_account,
        _of_a_request,
    ):
        if sentence := topic(refusal):
            return sentence
    raise TypeError(f"no words for {type(refusal).__name__}")


def explain_fields(refusal: Refusal) -> dict[str, list[str]]:
    """The sentences for each field. Empty if the refusal is not about fields."""
    faults = refusal.faults if isinstance(refusal, Invalid) else {}
    return {field: [what_is_wrong(fault) for fault in found] for field, found in faults.items()}


def login_code_asked(wait: timedelta | None) -> str:
    """The same for an address that is nobody's."""
    if wait is None:
        return _("If a player has confirmed this address, a code is on its way to it.")
    none = _("No code was sent, because too many have been asked for with this address. A recent one may still work.")
    return f"{none} {_when_to_retry(ceil(wait.total_seconds()))}"


def _of_a_move(refusal: Refusal) -> str | None:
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


def _of_a_game(refusal: Refusal) -> str | None:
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


def _of_a_seat(refusal: Refusal) -> str | None:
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


def _of_talk(refusal: Refusal) -> str | None:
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


def _of_sharing(refusal: Refusal) -> str | None:
    match refusal:
        case sharing.NotSeatedToShare():
            return _("Only those who have taken their seat can share this game, or end its link.")
        case sharing.NoSuchShare():
            return _("This is not a link to a game here. Part of it may be cut off: ask whoever sent it for it again.")
        case sharing.ShareEnded():
            return _("This link has been ended, so it no longer shows the game. Ask one of the players for a new one.")
    return None


def _of_reviews(refusal: Refusal) -> str | None:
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


def _of_an_account(refusal: Refusal) -> str | None:
    match refusal:
        case players.SignupCodeNeeded(gave_one=True):
            return _("That is not this server's signup code. Ask its host for it.")
        case players.SignupCodeNeeded():
            return _("This server needs a signup code. Ask its host for it.")
        case players.NameTaken(name):
            return _("The name {name} is taken. Choose another, or log in if it is yours.", name=quoted(name))
        case players.EmailTaken():
            return _(
                "Another player has confirmed this address. To play as them, log in with it. If you have no "
                "confirmed address, you can bring your games along."
            )
        case players.SignupLinkSpent():
            return _("That link has no seat left to give, so it no longer lets anyone in. Ask for a new one.")
        case players.PlayerGone():
            return _("That player has just left, or joined another. Log in again.")
        case players.BothAtOneTable(guest, player, game_id, dealt):
            both = _(
                "{guest} and {player} both have a seat or an invitation in game {id}, and nobody may hold two. "
                "Nothing was changed.",
                guest=quoted(guest),
                player=quoted(player),
                id=game_id,
            )
            if dealt:
                return f"{both} " + _("You can bring your games along once that one is over.")
            return f"{both} " + _("Decline or give up one of them first, and then bring your games along.")
        case players.MisplacedCode("for_confirming"):
            return _(
                "That code confirms an address, and works only where you are logged in. It has confirmed nothing. "
                "To log in here, ask for a login code with an address that you confirmed earlier. If you have none, "
                "use the browser or computer on which you signed up, or ask this server's host to let you back in."
            )
        case players.MisplacedCode("for_logging_in"):
            return _("That code is for logging in, and confirms no address. Use the one that asks you to confirm.")
        case players.MisplacedCode():
            return _(
                "That code is for another player's address, and has confirmed nothing. Use the one that was mailed "
                "for your name, or type this one where that player is logged in."
            )
        case players.WrongCode(for_login, lifetime):
            age = exactly(lifetime.seconds)
            if for_login:
                return _("That is not a code for logging in, or it is used or over {age} old.", age=age)
            return _(
                "That is not a code for confirming your address, or it is used, over {age} old, or for an address "
                "that you have since replaced.",
                age=age,
            )
        case players.NoSuchToken():
            return _("You have no token with that id.")
        case players.NoWebhook():
            return _("You have no webhook, or it is switched off. Set its URL first.")
        case players.NoSuchSubscription():
            return _("You have no push subscription with that id.")
        case players.TooManySubscriptions(n):
            most = ngettext("You get notifications on {n} device.", "You get notifications on {n} devices.", n)
            return f"{most} " + _("Remove one in your settings first.")
        case players.LimitReached(limit, most):
            return f"{_limit(limit, most)} {_when_to_retry(refusal.seconds)}"
    return None


def _of_a_request(refusal: Refusal) -> str | None:
    match refusal:
        case Invalid():
            return " ".join(f"{field}: {' '.join(said)}" for field, said in explain_fields(refusal).items())
        case channels.ChannelRefusal(sentence):
            return sentence
        case channels.TooLarge(most_kib):
            return _("The body is over the limit of {size} KiB.", size=most_kib)
        case channels.DatabaseAway():
            return _("The server cannot use its database just now. Try again shortly.")
        case channels.ServerFault():
            return _("The server met a fault of its own, and has logged it.")
    return None


def _limit(limit: players.Limit, n: int) -> str:
    match limit:
        case "requests_of_token":
            return _("There have been too many requests with this token.")
        case "requests_of_address":
            return _("There have been too many requests from your network.")
        case "sign_ups":
            return _("There have been too many sign-ups from your network.")
        case "code_tries":
            return _("There have been too many tries at a code from your network.")
        case "logins":
            return _("There have been too many requests for a login code from your network.")
        case "codes":
            return _("Too many codes have been sent to that address.")
        case "codes_of_player":
            return ngettext(
                "You may ask for {n} code a day to confirm a new address.",
                "You may ask for {n} codes a day to confirm a new address.",
                n,
            )
        case "codes_of_address":
            return _("There have been too many requests for a confirmation code from your network.")
        case "unconfirmed_mail":
            return _("This server has a daily limit on mail to unconfirmed addresses, and can spare you no more.")
        case "newcomers":
            return ngettext(
                "One player's links may let in {n} newcomer a day.",
                "One player's links may let in {n} newcomers a day.",
                n,
            )
        case "joins":
            return ngettext("You may bring along {n} guest a day.", "You may bring along {n} guests a day.", n)
        case "long_polls":
            most = ngettext("You may have {n} request waiting.", "You may have {n} requests waiting.", n)
            return f"{most} " + _("One for /v1/turns covers all your games.")
        case "open_games":
            most = ngettext(
                "You have started {n} game that is not over.", "You have started {n} games that are not over.", n
            )
            return f"{most} " + _("Finish, resign or call off some.")
        case "invitations":
            return ngettext(
                "You may make {n} invitation by e-mail address a day.",
                "You may make {n} invitations by e-mail address a day.",
                n,
            )
        case "tokens":
            return ngettext("You may make {n} token a day.", "You may make {n} tokens a day.", n)
        case "webhook_tests":
            return ngettext("You may send {n} test an hour.", "You may send {n} tests an hour.", n)
        case "push_subscribing":
            return _("You have turned notifications on too often.")
        case "messages":
            return _("You are sending messages too fast.")
        case "messages_a_day":
            return ngettext("You may send {n} message a day.", "You may send {n} messages a day.", n)
        case "requests_of_onlooker":
            return _("There have been too many requests for shared games from your network.")
        case "requests_of_link":
            return _("There have been too many requests with this link.")
        case "onlookers_of_address":
            return _("Too many are watching games from your network.")
        case "onlookers_of_link":
            return _("Too many are watching this game.")
        case "onlookers":
            return _("Too many are watching games on this server.")
        case "hints":
            return _("You are asking for hints too fast.")
        case "reviews_waiting":
            return ngettext(
                "You may have {n} review waiting to be worked out.",
                "You may have {n} reviews waiting to be worked out.",
                n,
            )
        case "clubs":
            return ngettext("You may make {n} club a day.", "You may make {n} clubs a day.", n)
        case "seasons":
            return ngettext("You may start {n} season a day.", "You may start {n} seasons a day.", n)
        case "lane":
            return _("The server is busy, and puts its players' moves first.")


def _when_to_retry(seconds: int) -> str:
    if seconds > 5400:
        return _("Try again in {hours} h.", hours=ceil(seconds / 3600))
    if seconds > 90:
        return _("Try again in {minutes} min.", minutes=ceil(seconds / 60))
    return _("Try again in {seconds} s.", seconds=seconds)
