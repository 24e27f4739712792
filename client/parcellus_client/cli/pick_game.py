"""Which game is meant when `--game` is left out."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NoReturn

import click

from parcellus_client.cli import terminal
from parcellus_client.cli.invocation import REFUSED, WRONG_USAGE, Invocation, WrongUsage, refusal
from parcellus_client.cli.output import rematch, wording
from parcellus_client.errors import Refused
from parcellus_client.game import Game

RECENT = 10
NO_GAMES = "You have no games. Start one with `parcellus new A B` or `parcellus solo`."


def could_be_id(word: str) -> bool:
    """Unlike most files' names, a game's id has no dot and no slash."""
    return re.fullmatch(r"[\w-]{1,64}", word) is not None


def choose_game(run: Invocation) -> Game:
    """The game to look at: the only unfinished one, or the only one that waits for me, or else the latest."""
    if run.game_id:
        return run.client.game(run.game_id)
    return _one(run, _to_look_at(run), NO_GAMES)


def choose_game_for(run: Invocation, action_type: str) -> Game:
    """The game to move in: the only one that asks for such a move."""
    if run.game_id:
        return run.client.game(run.game_id)
    waiting = run.client.turns(limit=100)
    asking = [game for game in waiting if game.turn and game.turn.offers(action_type)]
    if len(asking) <= 1 and (overtaken := _overtaken(run, waiting.items, run.shown.all())):
        # The move may be meant for the turn that has ended, so it must not slip into another game.
        return _one(run, [overtaken], NO_GAMES)
    return _one(run, asking, NO_GAMES) if asking else choose_game(run)


def choose_invitation(run: Invocation, answer: str) -> Game:
    """The game to `accept` or `decline`. One that has invited me to nothing is never meant."""
    if run.game_id:
        return run.client.game(run.game_id)
    waiting = run.client.turns(limit=100)
    asking = [game for game in waiting if game.turn and game.turn.offers(answer)]
    not_begun = [] if asking else list(run.client.all_games("waiting"))
    if answer == "accept" and (declined := [game for game in not_begun if game.can_sit_again]):
        return _one(run, declined, NO_GAMES)
    shown = run.shown.all()
    invitations = {game_id: turn_id for game_id, turn_id in shown.items() if run.shown.is_invitation(game_id)}
    if len(asking) <= 1 and (overtaken := _overtaken(run, waiting.items, invitations)):
        return _one(run, [overtaken], NO_GAMES)
    if not asking:
        _no_invitation(run, answer, not_begun, late=_overtaken(run, waiting.items, shown) is not None)
    return _one(run, asking, NO_GAMES)


def _no_invitation(run: Invocation, answer: str, not_begun: Sequence[Game], *, late: bool) -> NoReturn:
    advice = [
        "One that was sent to an address shows here only once you have confirmed that address:",
        f"`{run.program}set email ADDRESS`, then `{run.program}confirm CODE`.",
        *(_ways_out(run, not_begun) if answer == "decline" else [f"For a link, there is `{run.program}join LINK`."]),
    ]
    # Scripts know this case by the code and the exit status that a move in their other games would get.
    others = _to_look_at(run)[: 1 if late else None]
    status, code = _as_a_move(others[0]) if len(others) == 1 else (404, "not_found")
    _none_fits(run, refusal(status, code, "No invitation waits for you."), advice, among=len(others))


def choose_to_talk_in(run: Invocation) -> Game:
    """Whose turn it is says nothing of whom the words are for, so it decides nothing here."""
    if run.game_id:
        return run.client.game(run.game_id)
    return _one(run, _unfinished(run) or list(run.client.games(limit=1)), NO_GAMES)


def choose_to_share(run: Invocation) -> Game:
    """As for talk, whose turn it is decides nothing."""
    return choose_to_talk_in(run)


def choose_to_unshare(run: Invocation) -> Game:
    """A game that ended long ago may still be shared."""
    if run.game_id:
        return run.client.game(run.game_id)
    return _one(run, [game for game in run.client.all_games() if game.shared], "No game of yours is shared.")


def choose_to_look_back(run: Invocation) -> Game:
    """The last game to end after its deal, whether it was won or abandoned."""
    if run.game_id:
        return run.client.game(run.game_id)
    return _one(run, list(run.client.games(shelf="played", limit=1)), "No game that you played is over yet.")


def choose_for_hint(run: Invocation) -> Game:
    """The only unrated game against the house that waits for me. With none, the server says why there is no hint."""
    if run.game_id:
        return run.client.game(run.game_id)
    games = [game for game in run.client.turns(limit=100) if sum(seat.kind != "house" for seat in game.seats) == 1]
    games = [game for game in games if not game.rated]
    return _one(run, games, NO_GAMES) if games else choose_game(run)


def picked_among_several(run: Invocation) -> bool:
    """The command chose the game, and it is not my only unfinished one."""
    return run.picked is not None and len(_unfinished(run)) > 1


def choose_with_order(run: Invocation) -> Game:
    if run.game_id:
        return run.client.game(run.game_id)
    games = [game for game in run.client.all_games("playing") if game.you and game.you.order is not None]
    return _one(run, games, "You have no standing order. To call off a game, use `parcellus call-off`.")


def choose_to_return_to(run: Invocation) -> str:
    if run.game_id:
        return run.game_id
    games = [game for game in run.client.all_games("playing") if game.stood_in_for]
    # With only resigned games, the server says why there is no way back.
    games = [game for game in games if game.can_return] or games[:1]
    return _one(run, games, "No stand-in has a seat of yours. To end an absence, use `parcellus away off`.").id


def choose_to_resign(run: Invocation) -> Game:
    """Games already resigned count too, so that a repeated command never reaches a second game."""
    return run.client.game(run.game_id) if run.game_id else _one(run, _unfinished(run), "You have no unfinished game.")


def choose_for_rematch(run: Invocation) -> Game:
    """The game whose rematch I am invited to, or else the one that has had none, or else the latest.

    Games that were played come before those that never began.
    """
    if run.game_id:
        return run.client.game(run.game_id)
    over = list(run.client.games("finished", limit=RECENT) or run.client.games("abandoned", limit=RECENT))
    played = [game for game in over if game.deal]
    # Asking again for a game that never began needs all its players, and the server names only those it still has.
    possible = played + [game for game in over if not game.deal and all(seat.name for seat in game.seats)]
    if not possible:
        status, code = (409, "no_rematch") if over else (404, "not_found")
        why = refusal(status, code, "No game that you played is over, so there is none to play again.")
        _none_fits(run, why, _still_played(run), among=sum(not game.rematch for game in over))
    invited = {game.id for game in run.client.all_games("waiting") if game.turn}
    games = [game for game in possible if game.rematch in invited]
    latest = possible[0]
    if not games and run.has_person and (state := rematch.look_up(run.client, latest)) and not state.dealt:
        # They have heard of this one, and do not mean to invite the players of some older game.
        games = [latest]
    fresh = [game for game in possible if not game.rematch]
    seated = [game for game in fresh if game.my_seat and game.my_seat.accepted]
    return _one(run, games or [game for game in fresh if game.deal] or seated or fresh or [latest], NO_GAMES)


def choose_to_join(run: Invocation) -> str:
    if run.game_id:
        return run.game_id
    mine = {game.id for game in run.client.all_games("waiting")}
    page = run.client.lobby()
    games = [game for game in page if game.id not in mine]
    while len(games) < 2 and page.next is not None:
        page = run.client.lobby(cursor=page.next)
        games += [game for game in page if game.id not in mine]
    return _one(run, games, "Nobody else's game has an open seat. Try `parcellus new open open`.", wording.offer).id


def choose_to_stand_from(run: Invocation) -> Game:
    if run.game_id:
        return run.client.game(run.game_id)
    waiting = list(run.client.all_games("waiting"))
    games = [game for game in waiting if game.my_seat and game.my_seat.seat and game.my_seat.accepted]
    if not games and waiting and all(game.can_sit_again for game in waiting):
        games = waiting[:1]  # A repeat changes nothing.
    if not games:
        why = refusal(404, "not_found", "You have no seat to give up at another player's table that has not begun.")
        _none_fits(run, why, _ways_out(run, waiting) or [f"After the deal, there is `{run.program}resign`."])
    return _one(run, games, NO_GAMES)


def choose_own_waiting(run: Invocation) -> Game:
    if run.game_id:
        return run.client.game(run.game_id)
    games = [game for game in run.client.all_games("waiting") if game.you and game.you.seat == 0]
    return _one(run, games, "No game that you started is waiting for players.")


def _to_look_at(run: Invocation) -> list[Game]:
    unfinished = _unfinished(run)
    mine = [game for game in unfinished if not (game.my_seat and game.my_seat.resigned)]
    for_me = [game for game in mine if game.turn] or [game for game in mine if game.shelf == "stalled"]
    return for_me or mine or unfinished or list(run.client.games(limit=1))


def _as_a_move(game: Game) -> tuple[int, str]:
    return (422, "wrong_phase") if game.turn else (409, "game_over" if game.is_over else "not_your_turn")


def _ways_out(run: Invocation, not_begun: Sequence[Game]) -> list[str]:
    return [wording.way_out(game, run.hint(game.id, exact=True)) for game in not_begun if not game.can_sit_again]


def _still_played(run: Invocation) -> list[str]:
    resigned = [game for game in run.client.all_games("playing") if game.my_seat and game.my_seat.resigned]
    return [f"Game {game.id}, which you resigned, is not over yet. A rematch can follow it." for game in resigned]


def _none_fits(run: Invocation, why: Refused, advice: Sequence[str], among: int = 0) -> NoReturn:
    """`among` several games that do not fit, the exit status is that for several possible games: scripts rely on it."""
    run.report(why, advice)
    raise click.exceptions.Exit(WRONG_USAGE if among > 1 else REFUSED)


def _unfinished(run: Invocation) -> list[Game]:
    games = [*run.client.all_games("playing"), *run.client.all_games("waiting")]
    return [game for game in games if not game.can_sit_again]


def _one(
    run: Invocation, games: Sequence[Game], if_none: str, describe: Callable[[Game], str] = wording.summary
) -> Game:
    if not games:
        raise refusal(404, "not_found", if_none)
    if len(games) > 1:
        lines = [f"  {terminal.harmless(describe(game))}" for game in games]
        raise WrongUsage("\n".join(["Several games could be meant. Choose one with --game ID:", *lines]))
    run.picked = games[0].id, wording.players(games[0])
    return games[0]


def _overtaken(run: Invocation, waiting: Sequence[Game], shown: Mapping[str, str]) -> Game | None:
    """A game in which the turn that was last shown has ended."""
    open_turns = {game.id: game.turn.id for game in waiting if game.turn}
    for game_id, turn_id in shown.items():
        if open_turns.get(game_id) != turn_id:
            try:
                return run.client.game(game_id)
            except Refused as error:
                if error.code != "not_found":
                    raise
                run.shown.forget(game_id)
    return None
