"""The command that measures bots against each other."""

import json
import secrets
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, redirect_stdout, suppress
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import click

from parcellus_client import engine
from parcellus_client.answer import Json
from parcellus_client.cli.bot_specs import read_spec
from parcellus_client.cli.command_kinds import Command
from parcellus_client.cli.commands.account import signup_code_option
from parcellus_client.cli.commands.for_bots.bots import tell, terminated_like_ctrl_c
from parcellus_client.cli.commands.playing.lobby import preset_option, read_rules, rule_option
from parcellus_client.cli.invocation import INTERRUPTED, REFUSED, Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.output.arena import draw_report, point_to_failure, point_to_replay
from parcellus_client.cli.terminal import is_terminal
from parcellus_client.errors import NotReached
from parcellus_client.kit.loading import BotNotLoaded, split_spec

# The arena's own modules are imported where they are used, or they would slow every command's start.
if TYPE_CHECKING:
    from parcellus_client.arena.figures import Result
    from parcellus_client.arena.outcome import ArenaStopped, Played

MOVE_LIMIT = 60


class _Wanted(NamedTuple):
    specs: Sequence[str]
    groups: int
    seed: int
    preset: str | None
    changes: Json
    keep_records: bool


class _Begun(NamedTuple):
    names: Sequence[str]
    rules: Json
    games: Iterator["Played"]


@click.command(cls=Command)
@click.argument("specs", nargs=-1, metavar="A B C")
@click.option("--games", type=click.IntRange(1, 10**7), default=300, metavar="N", help="Rounded up to sixes: 300.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same decks; with --local, the same games.")
@preset_option
@rule_option
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE.jsonl", help="Write each game's record.")
@click.option("--local", is_flag=True, help="Play here, on every core, with no server.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="With --local: use this many processes.")
@click.option(
    "--move-limit",
    type=click.FloatRange(0, min_open=True),
    metavar="SECONDS",
    help=f"With --local: stop if a move takes longer. {MOVE_LIMIT} by default.",
)
@signup_code_option
@pass_invocation
def arena(
    run: Invocation,
    specs: tuple[str, ...],
    games: int,
    seed: int | None,
    preset: str | None,
    settings: tuple[str, ...],
    save: Path | None,
    local: bool,
    jobs: int | None,
    move_limit: float | None,
    signup_code: str | None,
) -> None:
    """Measure three bots against each other, with duplicate deals.

    Each is FILE.py[:FUNCTION], house:easy, house:medium, house:hard or house:master (or just `easy`). On a server, at
    least one must be a file. `parcellus replay` steps through the games that --save keeps.
    """
    from parcellus_client.arena.entrants import is_house
    from parcellus_client.arena.figures import figures
    from parcellus_client.arena.outcome import ArenaStopped
    from parcellus_client.arena.schedule import GROUP_SIZE

    if run.game_id:
        tell("--game does nothing here. For the number of games, `--games N` may be meant.")
    specs = _three_bots(specs)
    files = [number for number, spec in enumerate(specs) if not is_house(spec)]
    if not local and not files:
        raise WrongUsage(
            "At least one of the three must be a bot file, or add --local. `parcellus bot new` writes one."
        )
    if not local and (jobs or move_limit):
        raise WrongUsage(f"{'--jobs' if jobs else '--move-limit'} goes with --local.")
    if save and save.resolve() in (split_spec(specs[number])[0].resolve() for number in files):
        raise WrongUsage(f"--save would overwrite the bot {save}.")
    seed = secrets.randbelow(10**6) if seed is None else seed
    wanted = _Wanted(specs, -(-games // GROUP_SIZE), seed, preset, read_rules(settings), save is not None)
    total = wanted.groups * GROUP_SIZE
    with ExitStack() as stack:
        # What a bot prints must not mix with the report.
        stack.enter_context(redirect_stdout(sys.stderr))
        stack.enter_context(terminated_like_ctrl_c())
        stack.enter_context(_offering_local())
        try:
            if local:
                begun = _here(stack, wanted, jobs, move_limit or MOVE_LIMIT)
            else:
                begun = _on_server(stack, wanted, run, signup_code, files[0])
        except (BotNotLoaded, engine.EngineMissing) as error:
            raise WrongUsage(str(error)) from error
        write = _lines_to(save) if save else None
        if games != total:
            tell(f"Playing {total} games, so that each set of decks is played in all six seatings.")
        try:
            results, status = _gather(begun.games, total, seed, write)
        except ArenaStopped as error:
            # Programs that read the file of an arena on a server expect a winner on every line.
            _report_stop(error, seed, (save, write) if local and save and write else None)
            raise click.exceptions.Exit(REFUSED) from error
    found = figures(begun.names, results)
    if not run.answered({"seed": seed, "rules": begun.rules, **asdict(found)}) and found.games:
        draw_report(found, seed)
        point_to_replay(begun.names[files[0] if files else 0], save)
    raise click.exceptions.Exit(status)


# Every command takes it, but here it can only be a slip for --games.
for option in arena.params:
    if isinstance(option, click.Option) and option.name == "game_id":
        option.hidden = True


def _three_bots(words: Sequence[str]) -> tuple[str, ...]:
    if len(words) != 3:
        example = "parcellus arena --local bot.py house:easy house:easy"
        raise WrongUsage(f"The arena takes three bots, not {len(words)}. One may be named twice, as in `{example}`.")
    try:
        return tuple(map(read_spec, words))
    except BotNotLoaded as error:
        raise WrongUsage(str(error)) from error


@contextmanager
def _offering_local() -> Iterator[None]:
    try:
        yield
    except NotReached as error:
        raise NotReached(f"{error} With --local the arena needs no server.") from error


def _on_server(stack: ExitStack, wanted: _Wanted, run: Invocation, signup_code: str | None, creator: int) -> _Begun:
    from parcellus_client.arena.entrants import load_entrants, signed_up
    from parcellus_client.arena.games import Venue, play
    from parcellus_client.arena.schedule import decks_needed, fixtures

    entrants = load_entrants(wanted.specs)
    rules = {**run.guest.rules(wanted.preset).raw["rules"], **wanted.changes}
    # A bad target is the server's to refuse.
    deals = decks_needed(rules["target"] if isinstance(rules["target"], int) else 0)
    accounts = stack.enter_context(signed_up(run.url, entrants, signup_code, tell))
    venue = Venue(run.url, entrants, accounts, wanted.preset, wanted.changes or None, wanted.keep_records)
    ends = stack.enter_context(closing(play(venue, fixtures(wanted.seed, wanted.groups, deals, creator), tell)))
    return _Begun([entrant.name for entrant in entrants], rules, (match.played(game) for match, game in ends))


def _here(stack: ExitStack, wanted: _Wanted, jobs: int | None, move_limit: float) -> _Begun:
    from parcellus_client.arena.entrants import load_entrants
    from parcellus_client.arena.local import Plan, find_bots
    from parcellus_client.arena.pool import cores, play_locally

    try:
        rules = engine.new_game(wanted.preset, wanted.changes).view(0)["rules"]
    except ValueError as error:
        raise WrongUsage(f"Cannot play by those rules: {error}.") from error
    bots = find_bots(wanted.specs)
    # They are loaded here too, so that a file with a fault gets one line before any process is started.
    names = [entrant.name for entrant in load_entrants(wanted.specs)]
    plan = Plan(names, bots, rules, wanted.seed, wanted.keep_records)
    games = play_locally(plan, wanted.groups, jobs or cores(), move_limit, tell)
    return _Begun(names, rules, stack.enter_context(closing(games)))


def _gather(
    games: Iterator["Played"], total: int, seed: int, write: Callable[[Json], None] | None
) -> tuple[list["Result"], int]:
    """The results, and the exit status. Raises `ArenaStopped`."""
    results = []
    try:
        with click.progressbar(games, total, hidden=not is_terminal(sys.stderr), show_pos=True, file=sys.stderr) as bar:
            for played in bar:
                results.append(played.result)
                if write and played.record:
                    write({"seed": seed, **played.record})
    except KeyboardInterrupt:
        tell("Stopped early.")
        return results, INTERRUPTED
    return results, 0


def _report_stop(error: "ArenaStopped", seed: int, saving: tuple[Path, Callable[[Json], None]] | None) -> None:
    """A game in which a bot failed is kept: after the games that are being saved, or else in a file of its own."""
    for line in str(error).splitlines():
        tell(line)
    kept = None
    if error.unfinished and error.unfinished.record:
        with suppress(OSError, WrongUsage):
            path, write = saving or _temporary_file()
            write({"seed": seed, **error.unfinished.record})
            kept = path
    point_to_failure(error.unfinished, seed, kept)


def _temporary_file() -> tuple[Path, Callable[[Json], None]]:
    with tempfile.NamedTemporaryFile(prefix="parcellus-failed-", suffix=".jsonl", delete=False) as file:
        path = Path(file.name)
    return path, _lines_to(path)


def _lines_to(path: Path) -> Callable[[Json], None]:
    """The file is emptied only for the first record, so a run that cannot start keeps the last one's."""
    mode = "w"

    def put(text: str, mode: str) -> None:
        try:
            with path.open(mode, encoding="utf-8") as file:
                file.write(text)
        except OSError as error:
            raise WrongUsage(f"Cannot write {path}: {error.strerror}.") from error

    def write(record: Json) -> None:
        nonlocal mode
        put(json.dumps(record) + "\n", mode)
        mode = "a"

    put("", "a")
    return write


COMMANDS = (arena,)
