"""Which game is meant when `--game` is left out."""

from collections.abc import Callable, Sequence

from parcellus_client.cli import terminal
from parcellus_client.cli.invocation import Invocation, WrongUsage, refusal
from parcellus_client.cli.output import rematch, wording
from parcellus_client.errors import Refused
from parcellus_client.game import Game

RECENT = 10
NO_GAMES = "You have no games. Start one with `parcellus new A B` or `parcellus solo`."


def choose_game(run: Invocation) -> Game:
    """The game to look at: the only unfinished one, or the only one that waits for me, or else the latest."""
    if run.game_id:
        return run.client.game(run.game_id)
    unfinished = _unfinished(run)
    mine = [game for game in unfinished if not (game.my_seat and game.my_seat.resigned)]
    for_me = [game for game in mine if game.turn] or [game for game in mine if game.shelf == "stalled"]
    games = for_me or mine or unfinished or list(run.client.games(limit=1))
    return _one(games, NO_GAMES)


def choose_game_for(run: Invocation, action_type: str) -> Game:
    """The game to move in: the only one that asks for such a move."""
    if run.game_id:
        return run.client.game(run.game_id)
    waiting = run.client.turns(limit=100)
    asking = [game for game in waiting if game.turn and game.turn.offers(action_type)]
    declined = (
        [] if asking or action_type != "accept" else [it for it in run.client.all_games("waiting") if it.can_sit_again]
    )
    if declined:
        return _one(declined, NO_GAMES)
    if len(asking) <= 1 and (overtaken := _overtaken(run, waiting.items)):
        # The move may be meant for the turn that has ended, so it must not slip into another game.
        return overtaken
    return _one(asking, NO_GAMES) if asking else choose_game(run)


def choose_to_talk_in(run: Invocation) -> Game:
    """Whose turn it is says nothing of whom the words are for, so it decides nothing here."""
    if run.game_id:
        return run.client.game(run.game_id)
    return _one(_unfinished(run) or list(run.client.games(limit=1)), NO_GAMES)


def choose_with_order(run: Invocation) -> Game:
    if run.game_id:
        return run.client.game(run.game_id)
    games = [game for game in run.client.all_games("playing") if game.you and game.you.order is not None]
    return _one(games, "You have no standing order. To call off a game, use `parcellus call-off`.")


def choose_to_return_to(run: Invocation) -> str:
    if run.game_id:
        return run.game_id
    games = [game for game in run.client.all_games("playing") if game.stood_in_for]
    # With only resigned games, the server says why there is no way back.
    games = [game for game in games if game.can_return] or games[:1]
    return _one(games, "No stand-in has a seat of yours. To end an absence, use `parcellus away off`.").id


def choose_to_resign(run: Invocation) -> Game:
    """Games already resigned count too, so that a repeated command never reaches a second game."""
    return run.client.game(run.game_id) if run.game_id else _one(_unfinished(run), "You have no unfinished game.")


def choose_for_rematch(run: Invocation) -> Game:
    """The game whose rematch I am invited to, or else the one that has had none, or else the latest."""
    if run.game_id:
        return run.client.game(run.game_id)
    over = list(run.client.games("finished", limit=RECENT) or run.client.games("abandoned", limit=RECENT))
    invited = {game.id for game in run.client.all_games("waiting") if game.turn}
    games = [game for game in over if game.rematch in invited]
    if not games and run.has_person and over and (state := rematch.look_up(run.client, over[0])) and not state.dealt:
        # They have heard of this one, and do not mean to invite the players of some older game.
        return over[0]
    games = games or [game for game in over if not game.rematch]
    return _one(games or over[:1], "You have no game that is over, so none to play again.")


def choose_to_join(run: Invocation) -> str:
    if run.game_id:
        return run.game_id
    mine = {game.id for game in run.client.all_games("waiting")}
    games = [game for game in run.client.lobby() if game.id not in mine]
    return _one(games, "Nobody else's game has an open seat. Try `parcellus new open open`.", wording.offer).id


def choose_to_stand_from(run: Invocation) -> Game:
    if run.game_id:
        return run.client.game(run.game_id)
    waiting = list(run.client.all_games("waiting"))
    games = [game for game in waiting if game.my_seat and game.my_seat.seat and game.my_seat.accepted]
    # With only an invitation or a game of my own, the server says what to do instead.
    return _one(games or waiting[:1], "You sit at no table that waits for players. After the deal, there is `resign`.")


def choose_own_waiting(run: Invocation) -> Game:
    if run.game_id:
        return run.client.game(run.game_id)
    games = [game for game in run.client.all_games("waiting") if game.you and game.you.seat == 0]
    return _one(games, "No game that you started is waiting for players.")


def _unfinished(run: Invocation) -> list[Game]:
    games = [*run.client.all_games("playing"), *run.client.all_games("waiting")]
    return [game for game in games if not game.can_sit_again]


def _one(games: Sequence[Game], if_none: str, describe: Callable[[Game], str] = wording.summary) -> Game:
    if not games:
        raise refusal(404, "not_found", if_none)
    if len(games) > 1:
        lines = [f"  {terminal.harmless(describe(game))}" for game in games]
        raise WrongUsage("\n".join(["Several games could be meant. Choose one with --game ID:", *lines]))
    return games[0]


def _overtaken(run: Invocation, waiting: Sequence[Game]) -> Game | None:
    """A game in which the turn that was last shown has ended."""
    open_turns = {game.id: game.turn.id for game in waiting if game.turn}
    for game_id, turn_id in run.shown.all().items():
        if open_turns.get(game_id) != turn_id:
            try:
                return run.client.game(game_id)
            except Refused as error:
                if error.code != "not_found":
                    raise
                run.shown.forget(game_id)
    return None
