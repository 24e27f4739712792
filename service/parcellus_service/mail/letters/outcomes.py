"""What a reply did, as a title and sentences of which the first is the one not to miss."""

from parcellus_engine.rules.actions import Accept, Decline, Give, Pass, Play

from ...wording import _, pgettext
from ...wording.cards import with_sign
from ...wording.formats import all_of
from ...wording.ratings import rated_notice
from ...wording.seats import player_name
from ..replies.outcomes import Outcome, StoredMove
from .asking import order_sentence
from .languages import language_is_set
from .scene import Scene
from .stakes import limit_on_absences, not_held

Words = tuple[str, list[str]]


def about_mail(outcome: Outcome, has_games: bool, has_seat: bool) -> Words | None:
    """None for an outcome that is about the game."""
    match outcome.what:
        case "stopped":
            games = _(
                "Your open games go on. When your time runs out a stand-in moves for you, and after two turns in a "
                "row it takes over, so any other players can finish. In a game without deadlines they will wait: to "
                "free them, reply “resign” to the mail of your open turn."
            )
            return _("Mail is turned off"), [
                _("This is our last mail to this address."),
                games if has_games else _("Invitations will not reach you."),
                _("If you change your mind, reply “start” to this mail."),
            ]
        case "may_start":
            return _("Turn mail on again?"), [
                _("We were asked to write to this address again."),
                _("If that was not you, ignore this, and mail stays off."),
            ]
        case "started":
            return _("Mail is on again"), [_("Any turn that waits for you follows in a mail of its own.")]
        case "mail_is_on":
            return _("Mail is on"), [_("Mail to this address is on, and nothing was changed.")]
        case "unclear" if outcome.doubt == "may_stop":
            return _("Shall we stop writing?"), [
                _("You wrote “{words}”, and we want to be sure.", words=outcome.words),
                _("Nothing is changed yet, and nothing of that went to the others."),
            ]
        case "seat_lost":
            return _("That seat is no longer yours"), [_("It has been given up, or has gone to someone else.")]
        case "stood_up":
            back = [_("If you change your mind before that, reply “yes”.")] if has_seat else []
            return _("You have given up your seat"), [_("It can now go to someone else."), *back]
    return None


def what_was_done(scene: Scene, outcome: Outcome) -> Words:
    title, says = _of_the_game(scene, outcome) or _of_the_player(scene, outcome)
    if scene.game.rated and outcome.what in ("rematch_asked", "rematch_begun"):
        says.append(_("The rematch is rated too."))
    elif scene.game.rated and outcome.what == "joined":
        says.append(rated_notice())
    elif scene.game.rated and outcome.what == "resigned" and scene.game.status == "playing":
        says.append(_("This game is rated, and you come last in it. We will write of your rating when it ends."))
    if outcome.away_until:
        until = scene.moment(outcome.away_until)
        if short := not_held(scene, outcome.away_until):
            says += [short[0], _("Your other clocks are held until {time}. Invitations are not held.", time=until)]
        else:
            says.append(_("Your clocks are held until {time}. Invitations are not held.", time=until))
        says.append(
            _("Then you have a whole turn, but for one that an earlier absence has held: it keeps the time it had.")
        )
        # The absence is for all their games, and any other may be such a one.
        says.append(limit_on_absences())
        says.append(
            _("The others can see that you are away. You may still move whenever you like, or reply “back” to end it.")
        )
    return title, says


def _of_the_game(scene: Scene, outcome: Outcome) -> Words | None:
    game = scene.game
    match outcome.what, outcome.move:
        case "moved", StoredMove() as move:
            order = [] if move.then is None else [order_sentence(move.then, move.auto)]
            later = _("We will not answer every move: your next mail shows what came of it.")
            return _("Got it"), [" ".join([_made(move), *order]), later]
        case "moved_already", StoredMove() as move:
            return _("That turn is over"), [" ".join([_("That move was made already."), _made(move)])]
        case "joined", _:
            return _("You are in"), _welcome(scene, outcome)
        case "declined", _ if game.status == "waiting":
            return _("You have declined"), [_("{name} can now ask someone else.", name=scene.names[0])]
        case "in_already", _:
            return _("Nothing was changed"), [_("You had taken your seat already.")]
        case "out_already", _:
            return _("Nothing was changed"), [_("You had turned this seat down already.")]
        case "may_fill", _:
            return _("Shall the house play?"), [
                _("Whoever is invited, or has yet to come, would lose their place. Nothing is changed yet.")
            ]
        case "declined", _:
            return _("You have declined"), [_("The game is off.")]
        case "filled", _ if game.deal:
            return _("The house is seated"), [_("The cards are dealt. We will write when it is your turn.")]
        case "filled", _:
            return _("The house is seated"), [_("The other seat is not taken yet.")]
        case "resigned", _ if game.status == "abandoned":
            return _("You have resigned"), [_("The game is off.")]
        case "resigned", _ if game.status == "finished":
            return _("You have resigned"), [_("A stand-in had your seat to the end, and the game is over.")]
        case "resigned", _:
            return _("You have resigned"), [_("A stand-in has your seat for good, so that the others can finish.")]
        case "refused", _:
            return _("Nothing was done"), [outcome.refusal]
        case "no_move", _:
            return _("Nothing was done"), []
        case "table_changed", _:
            return _("Nothing was done"), [_("The table has changed since we asked. This is how it stands.")]
        case "status", _:
            return _("The game so far"), []
        case "order_cancelled", _:
            return _("Your order is cancelled"), [_("We will ask you at your next turn.")]
        case "no_order", _:
            return _("Nothing was changed"), [_("You do not have a standing order here.")]
        case "seat_back", _:
            return _("You have your seat"), [_("The stand-in has stepped down. We will write when it is your turn.")]
        case "never_gone", _:
            return _("You have your seat"), [_("It was yours all along.")]
        case "rematch_asked", _:
            return _("One more game"), [_("You are in the rematch. Your cards follow once every seat is taken.")]
        case "rematch_begun", _:
            return _("One more game"), [_("The rematch has begun. We will write when it is your turn.")]
        case "rematch_over", _:
            return _("One more game"), [
                _("This game has had its rematch. For another, reply to that game's last mail.")
            ]
    return None


def _of_the_player(scene: Scene, outcome: Outcome) -> Words:
    name = player_name(outcome.name)
    match outcome.what:
        case "help":
            return _("How to play"), []
        case "games":
            return _("Your games"), []
        case "renamed":
            return _("You are renamed"), [_("You are now called {name}.", name=name)]
        case "zone_set":
            return _("Your time zone is set"), [_("Times are now given in {zone}.", zone=outcome.name)]
        case "language_set":
            return language_is_set(outcome.name)
        case "muted":
            return _("Muted"), [
                _("You will get no talk or invitation from {name}, who is not told of this.", name=name),
                _("To undo it, reply “unmute” and their name."),
            ]
        case "unmuted":
            return _("Not muted"), [_("Talk and invitations from {name} reach you.", name=name)]
        case "away":
            return _("Enjoy the break"), []
        case "clocks_back":
            return _("Good to see you"), [_("Your clocks are running again.")]
    raise ValueError(f"no words for {outcome.what}")


def _welcome(scene: Scene, outcome: Outcome) -> list[str]:
    says = [_("You have joined the game.")]
    if scene.game.status == "waiting":
        says[0] += " " + _("Your first cards follow once every seat is taken.")
    elif scene.prompt:
        says[0] += " " + _("Your first cards come in a mail of their own.")
    if scene.player and outcome.question:
        says.append(_("Your mail gave no name, so for now you are {name}.", name=player_name(scene.player.name)))
    elif scene.player and outcome.name:
        name = player_name(scene.player.name)
        says.append(_("You are called {name} here. To change that, reply “name” and a new name.", name=name))
    return says


def _made(move: StoredMove) -> str:
    match move.typed.action:
        case Accept():
            return _("You accepted the invitation.")
        case Decline():
            return _("You declined the invitation.")
        case Give(cards):
            return pgettext("a receipt", "You gave {cards}.", cards=all_of(map(with_sign, cards)))
        case Play(card):
            return pgettext("a receipt", "You played {card}.", card=with_sign(card))
        case Pass():
            return pgettext("a receipt", "You passed.")
