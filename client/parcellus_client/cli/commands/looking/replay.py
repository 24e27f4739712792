"""The command that steps through a game that is over."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from parcellus_client.cli.bot_specs import with_house
from parcellus_client.cli.command_kinds import Command
from parcellus_client.cli.invocation import REFUSED, Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.output import wording
from parcellus_client.cli.output.replay import draw_step, game_json, game_line, step_json
from parcellus_client.cli.pick_game import choose_to_look_back, could_be_id
from parcellus_client.cli.terminal import for_shell, harmless, say, styled
from parcellus_client.engine import EngineMissing
from parcellus_client.kit.loading import BotNotLoaded

if TYPE_CHECKING:
    from parcellus_client.replay.saved import SavedGame
    from parcellus_client.replay.steps import Replay


@click.command(cls=Command)
@click.argument("words", metavar="[FILE.jsonl|GAME]", nargs=-1)
@click.option("--lost", metavar="BOT", help="List only the file's games that this bot lost.")
@click.option("--step", type=int, metavar="N", help="Go to this move, counted from 1.")
@click.option("--seq", type=int, metavar="N", help="Go to the move that made this event, as `review` names it.")
@click.option("--seat", type=click.IntRange(0, 2), metavar="N", help="Stop only at the moves of seat 0, 1 or 2.")
@click.option("--ask", "specs", multiple=True, metavar="BOT", help="What FILE.py[:FUNCTION] or house:LEVEL does there.")
@pass_invocation
def replay(
    run: Invocation,
    words: tuple[str, ...],
    lost: str | None,
    step: int | None,
    seq: int | None,
    seat: int | None,
    specs: tuple[str, ...],
) -> None:
    """Step through a game with all hands shown, and ask bots what they would do.

    Given a file from `arena --save`, it lists the games, and --game N opens one. GAME is a game of yours on the server
    that is over: by default the latest.

    At a terminal you get a prompt. Otherwise it prints --step, or with none every step.
    """
    # Here, so that no other command waits for them to load.
    from parcellus_client.replay.saved import NotReplayable

    source = _source(words)
    if step is not None and seq is not None:
        raise WrongUsage("--step and --seq both say where to go. Give only one of the two.")
    try:
        if source is None or not _is_file(source):
            if lost is not None:
                raise WrongUsage("--lost goes with a file that `parcellus arena --save` wrote.")
            _go_through(run, _from_server(run, source), step, seq, seat, specs)
        elif run.game_id is None and (step, seq, seat, specs) == (None, None, None, ()):
            _list_games(run, Path(source), lost and with_house(lost))
        elif run.game_id is None:
            raise WrongUsage(
                "Say which of the file's games with --game N. With no --step, --seq, --seat or --ask it lists them."
            )
        elif lost is not None:
            raise WrongUsage("--lost lists games, and --game opens one. Give only one of the two.")
        else:
            _go_through(run, _from_file(Path(source), run.game_id), step, seq, seat, specs)
    except (NotReplayable, BotNotLoaded, EngineMissing) as error:
        raise WrongUsage(harmless(str(error))) from error


def _source(words: Sequence[str]) -> str | None:
    if len(words) > 1:
        number = words[1] if words[1].isdecimal() else "N"
        meant = (
            f"open a file's game, add --game {number}" if _is_file(words[0]) else f"go to a move, add --step {number}"
        )
        raise WrongUsage(f"Name only one file or game. To {meant}.")
    return words[0] if words else None


def _is_file(source: str) -> bool:
    """A file that is missing is still reported as one."""
    return not could_be_id(source) or Path(source).exists()


def _from_file(path: Path, wanted: str) -> "Replay":
    from parcellus_client.replay.saved import saved_game
    from parcellus_client.replay.steps import play_again

    game = saved_game(path, wanted)
    return play_again(game.id, f"game {game.number} of {path}", game.bots, game.events, game.by_order, game.waits_for)


def _from_server(run: Invocation, game_id: str | None) -> "Replay":
    from parcellus_client.replay.steps import play_again

    if game_id and run.game_id not in (None, game_id):
        raise WrongUsage(f"There is no file {harmless(game_id)}. If that is a game's id, leave out --game.")
    if game_id:
        run.game_id = run.bare_game_id = game_id
    game = choose_to_look_back(run)
    events = run.client.record(game.id).raw["events"]
    # By name, and not as "you", since every sentence of a replay is about a third person.
    players = [wording.name(replace(game, you=None), seat.seat) for seat in game.seats]
    return play_again(game.id, f"game {game.id}", players, events)


def _list_games(run: Invocation, path: Path, lost: str | None) -> None:
    from parcellus_client.replay.saved import NotReplayable, in_one_line, saved_games

    damage: list[str] = []
    # Without their events, which would fill the memory.
    games = [replace(game, events=()) for game in saved_games(path, damage)]
    if damage and not any(lost is None or game.seats_of(lost) for game in games):
        raise NotReplayable(in_one_line(damage))
    _list(run, path, games, lost)
    if damage:
        raise NotReplayable(
            f"{in_one_line(damage)} Only the other lines were read, and their games keep their numbers."
        )


def _list(run: Invocation, path: Path, games: Sequence["SavedGame"], lost: str | None) -> None:
    from parcellus_client.replay.saved import NotReplayable

    if lost is not None:
        played = [game for game in games if game.seats_of(lost)]
        if not played:
            names = wording.listed(list(dict.fromkeys(name for game in games for name in game.bots))[:9])
            raise NotReplayable(f"{lost} plays in no game of {path}. Its bots include {names:.300}.")
        ended = [game for game in played if game.winner is not None]
        count, games = len(ended), [game for game in ended if game.winner not in game.seats_of(lost)]
    if run.answered({"games": [game_json(game) for game in games]}):
        return
    for game in games:
        say(game_line(game))
    if lost is not None:
        say(f"{lost} lost {len(games)} of {wording.counted(count, 'game')}.")
    if games:
        say(styled(f"To step through one: parcellus replay {for_shell(str(path))} --game {games[0].number}", dim=True))


def _go_through(
    run: Invocation, found: "Replay", number: int | None, seq: int | None, seat: int | None, specs: Sequence[str]
) -> None:
    from parcellus_client.cli.interactive.stepping import Stepper, load_asked
    from parcellus_client.replay.saved import NotReplayable

    stops = [step for step in found.steps if seat in (None, step.seat)]
    if not stops:
        raise NotReplayable(f"Seat {seat} made no move in {found.title}.")
    number = number if seq is None else found.step_of(seq).number
    steps = stops if number is None else [found.step(number)]
    asked = [load_asked(spec) for spec in specs]
    if not run.as_json:
        say(styled(f"Replay of {found.title}: {', '.join(found.players)}", bold=True))
    if run.has_person:
        Stepper(found, stops, steps[0], asked).run()
        return
    told, failed = [], False
    for step in steps:
        answers = [bot.answer(found, step) for bot in asked]
        if run.as_json:
            told.append(step_json(step, answers))
        else:
            say()
            draw_step(found, step, answers)
        # A fault that came back at every step would bury the first report of it.
        asked = [bot for bot, answer in zip(asked, answers, strict=True) if not answer.fault]
        failed = failed or len(asked) < len(answers)
    rules = found.steps[0].view().rules
    run.answered(
        {"id": found.id, "players": found.players, "rules": rules, "last_step": len(found.steps), "steps": told}
    )
    if failed:
        raise click.exceptions.Exit(REFUSED)


COMMANDS = (replay,)
