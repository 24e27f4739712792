"""Playing a whole game at a prompt."""

import re
import sys
from dataclasses import replace
from functools import partial

from parcellus_client.cards import CardError
from parcellus_client.cli import seating, terminal
from parcellus_client.cli.acting import TURN_IS_GONE, cancel_order, check_seated, make_move
from parcellus_client.cli.interactive.listening import ask_and_listen
from parcellus_client.cli.interactive.other_commands import go_away, is_command, near_word, pointer
from parcellus_client.cli.interactive.seating_words import answer_with_no_invitation, fill
from parcellus_client.cli.interactive.waiting import wait
from parcellus_client.cli.invocation import Invocation, SaidNo, WrongUsage, refusal
from parcellus_client.cli.output import drawing
from parcellus_client.cli.output.by_deal import tell_by_deal
from parcellus_client.cli.output.presenting import present, present_after_standing
from parcellus_client.cli.output.review import draw_hint, draw_review
from parcellus_client.cli.output.talk import draw_talk, tell_talk
from parcellus_client.cli.output.wording import resign_question
from parcellus_client.cli.rematching import play_again
from parcellus_client.cli.terminal import complain, say, styled
from parcellus_client.cli.typed_moves import first_word, read_at_prompt
from parcellus_client.errors import NotReached, Refused
from parcellus_client.game import Game

HELP = {
    "give 9C 10H JS": "give these cards; the cards alone will do",
    "play KC": "play a card; so do kc and king of clubs",
    "pass": "play no card this time",
    "KC then 9C": "play KC, and later in this parcel 9C if it fits, else pass",
    "KC then pass": "play KC, then pass until the parcel is taken",
    "KC auto": "play KC, then take the parcel when you can, else play your lowest fit",
    "pass auto": "the same after a pass; auto is the quick way, not the strong one",
    "pass all": "pass until the parcel is taken",
    "cancel": "drop such a standing order",
    "hint": "ask for a good move, in a game against house bots alone",
    "accept, decline": "answer an invitation, or one to a rematch",
    "stand": "give up your seat before the deal",
    "fill Bo --seat 2": "give a seat that is not taken to a name, an address, link or open",
    "fill, call-off": "seat house bots in a game that has not begun, or end it",
    "back": "take your seat back from the stand-in",
    "watch": "follow the game while the stand-in plays for you",
    "resign": "leave this game for good",
    "away 3d": "hold your deadlines for that long; `away off` ends it",
    "again": "ask for a rematch or join it, once the game is over",
    "review": "your chances and your costliest decisions, once the game is over",
    "say Well played": "say something to the others",
    "talk": "all that was said, with the ids",
    "unsay 3": "delete your message 3",
    "show": "draw the table again",
    "seen": "the cards shown so far in this deal, and those that you gave",
    "log": "tell the game deal by deal",
    "rules": "the rules of this game",
    "quit": "leave the table; the game is saved",
}
_SAY = re.compile(r"(?:parcellus\s+)?say\b[:,]?\s*(.*)", re.IGNORECASE | re.DOTALL)


def refuse_json(run: Invocation) -> None:
    if run.as_json:
        raise WrongUsage("A game at the prompt has no --json. Scripts can use turns, give, play and pass.")


def sit_down(run: Invocation, game: Game, way_back: str) -> None:
    """Play until the game ends or the player leaves. `way_back` may name the game as {id}."""
    check_seated(run, game)
    run.picked = None  # The game is on the screen.
    try:
        present(run, game, command="")
        while not game.is_over or _may_play_again(game):
            before = game
            game, told = _go_on(run, game)
            say()
            if game.you is None:
                present_after_standing(run, before, game)
                return
            present(run, game, after=told if game.id == before.id else None, command="")
    except Refused as error:
        if error.code != "not_found" or game.status != "waiting":
            raise
        run.game_id = run.bare_game_id = None
        raise refusal(404, "not_found", f"You no longer have a seat in game {game.id}.") from error
    except (EOFError, KeyboardInterrupt):
        say()
        if not game.is_over and not game.can_sit_again:
            say(f"The game is saved. {way_back.format(id=game.id)}")


def _may_play_again(game: Game) -> bool:
    """A script's table ends with the game."""
    return game.status == "finished" and terminal.is_terminal(sys.stdin) and terminal.is_terminal(sys.stdout)


def _go_on(run: Invocation, game: Game) -> tuple[Game, int]:
    """Ask or wait until there is a new table to draw. Returns it, and the `seq` that is told."""
    may_leave = game.is_over or game.can_sit_again
    if game.status == "finished":
        say(styled("`review` shows your chances through the game, and any costly decisions.", dim=True))
    if may_leave:
        rematch = "a rated rematch" if game.rated else "a rematch"
        offer = f"Type `again` for {rematch}, or press" if game.is_over and not game.rematch else "Press"
        say(styled(f"{offer} Enter to leave.", dim=True))
    elif game.stood_in_for:
        say(styled("`watch` follows the game, and `quit` leaves the table.", dim=True))
    while game.turn or may_leave or game.stood_in_for:
        typed = ask_and_listen(run, game)
        if may_leave and not typed:
            raise EOFError
        if game.stood_in_for and first_word(typed) == ("watch", ""):
            break
        if typed and (changed := _obey(run, game, typed)):
            return changed, game.seq
    return wait(run, game, partial(_obey, run))


def _obey(run: Invocation, game: Game, typed: str) -> Game | None:
    """Do what was typed. Returns the game if its table must be drawn again."""
    try:
        return None if _talk(run, game, typed) or _aside(run, game, typed) else _act(run, game, typed)
    except CardError as error:
        _not_done(typed, str(error))
    except WrongUsage as error:
        complain(f"{error} `help` lists what you can type.")
    except SaidNo:
        pass
    except Refused as error:
        if error.code == "unauthenticated":
            raise
        if error.code == "not_found" and game.status == "waiting":
            run.client.game(game.id)  # It is refused too if the seat has gone, and that ends the sitting.
        run.report(error)
        if error.code in TURN_IS_GONE:
            terminal.drop_typeahead()
            return run.client.game(game.id)
    except NotReached as error:
        if not terminal.is_terminal(sys.stdin):
            raise
        again = "`talk` shows whether it arrived." if _SAY.fullmatch(typed) else "It is safe to type that again."
        complain(f"{error} {again}")
    return None


def _act(run: Invocation, game: Game, typed: str) -> Game | None:
    """Every move carries the id of the turn on the screen."""
    match first_word(typed):
        case ("show" | "status" | "table", ""):
            return run.client.game(game.id)
        case ("hint", ""):
            return _hint(run, game)
        case ("cancel", "" | "order"):
            return cancel_order(run, game)
        case ("back" | "return", ""):
            return run.client.return_(game.id)
        case ("again" | "rematch", ""):
            return play_again(run, game, on_screen=True)
        case ("fill", _):
            return fill(run, game, typed)
        case ("stand", "" | "up"):
            return seating.stand(run, game)
        case (("accept" | "decline") as word, "") if not (game.turn and game.turn.offers(word)):
            return answer_with_no_invitation(run, game, word)
        case ("call-off", ""):
            return run.client.call_off(game.id)
        case ("resign", ""):
            if not terminal.is_terminal(sys.stdin) or terminal.agrees(resign_question(game)):
                return run.client.resign(game.id)
            say("You keep your seat.")
        case ("away", length):
            go_away(run, length)
        case (word, _) if is_command(word):
            complain(pointer(word, HELP))
        case _ if game.turn:
            action = read_at_prompt(typed, game.turn)
            if action.type == "decline":
                seating.check_before_declining(run, game)
            return make_move(run.client, game, action)
        case _:
            _not_done(typed, "It is not your turn, so nothing was played.")
    return None


def _not_done(typed: str, why: str) -> None:
    if near := near_word(first_word(typed)[0], [*HELP, "help"]):
        why = f"Nothing was done. Did you mean `{near}`?"
    complain(f"{why} `help` lists what you can type.")


def _hint(run: Invocation, game: Game) -> Game | None:
    hint = run.client.hint(game.id)
    if game.turn is None or hint.action.turn != game.turn.id:
        complain("The game has moved on. Type `hint` again for the table as it stands.")
        return run.client.game(game.id)
    draw_hint(hint)
    return None


def _talk(run: Invocation, game: Game, typed: str) -> bool:
    """Do what was typed if it is about talk, and say whether it was. A card named in talk is never played."""
    match first_word(typed):
        case _ if said := _SAY.fullmatch(typed):
            if said[1]:
                tell_talk(run, replace(game, last_message=run.client.say(game.id, said[1]).id))
            else:
                complain("Put your words after it: `say Well played`.")
        case ("talk", ""):
            draw_talk(game, messages := run.client.messages(game.id), in_full=True)
            if not messages:
                say("There is no talk to show.")
        case ("unsay", number) if re.fullmatch("[0-9]{1,9}", number):
            run.client.delete_message(game.id, int(number))
            say(f"Message {number} is deleted.")
        case _:
            return False
    return True


def _aside(run: Invocation, game: Game, typed: str) -> bool:
    """Do what was typed if it changes nothing, and say whether it was."""
    match first_word(typed):
        case ("quit" | "exit" | "q", ""):
            raise EOFError
        case ("help" | "h" | "?", _):
            for words, meaning in HELP.items():
                if words != "hint" or not game.rated:
                    say(styled(f"  {words:<18}", bold=True), meaning)
            say("  A card is its rank (9, 10, J, Q, K, A), then C, D, H or S for its suit.")
        case ("rules", ""):
            drawing.draw_rules(run.client.game_rules(game.id))
        case ("log", ""):
            tell_by_deal(run, game)
        case ("review", ""):
            draw_review(game, run.client.review(game.id), run.program)
        case ("seen", ""):
            terminal.prose(f"Seen: {' '.join(game.deal.seen if game.deal else ()) or 'none yet'}", indent="  ")
            terminal.prose(f"You gave: {' '.join(game.you.gave if game.you else ()) or 'none yet'}", indent="  ")
        case _:
            return False
    return True
