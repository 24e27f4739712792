"""The command that measures bots against each other."""

import json
import secrets
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from parcellus_client.answer import Json
from parcellus_client.cli.commands.account import signup_code_option
from parcellus_client.cli.commands.bots import tell, terminated_like_ctrl_c
from parcellus_client.cli.commands.lobby import preset_option, read_rules, rule_option
from parcellus_client.cli.invocation import INTERRUPTED, REFUSED, Command, Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.terminal import is_terminal, pad, say, styled, width
from parcellus_client.kit.loading import BotNotLoaded, split_spec

if TYPE_CHECKING:
    from parcellus_client.arena.figures import Estimate, Figures


@click.command(cls=Command)
@click.argument("specs", nargs=3, metavar="A B C")
@click.option("--games", type=click.IntRange(1, 10**7), default=300, metavar="N", help="Rounded up to sixes: 300.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same decks.")
@preset_option
@rule_option
@click.option("--save", type=click.Path(path_type=Path), metavar="FILE.jsonl", help="Write each game's record.")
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
    signup_code: str | None,
) -> None:
    """Measure three bots against each other, with duplicate deals.

    Each is FILE.py[:FUNCTION], house:easy, house:medium or house:hard. At least one must be a file.
    """
    # Here, since they bring in requests, which would slow every command's start.
    from parcellus_client.arena.entrants import is_house, load_entrants, signed_up
    from parcellus_client.arena.figures import figures
    from parcellus_client.arena.games import ArenaStopped, Venue, play
    from parcellus_client.arena.schedule import GROUP_SIZE, decks_needed, fixtures

    files = [number for number, spec in enumerate(specs) if not is_house(spec)]
    if not files:
        raise WrongUsage("At least one of the three must be a bot file. `parcellus bot new` writes one.")
    if save and save.resolve() in (split_spec(specs[number])[0].resolve() for number in files):
        raise WrongUsage(f"--save would overwrite the bot {save}.")
    changes, groups = read_rules(settings), -(-games // GROUP_SIZE)
    seed = secrets.randbelow(10**6) if seed is None else seed
    results, status = [], 0
    with ExitStack() as stack:
        # What a bot prints must not mix with the report.
        stack.enter_context(redirect_stdout(sys.stderr))
        stack.enter_context(terminated_like_ctrl_c())
        try:
            entrants = load_entrants(specs)
        except BotNotLoaded as error:
            raise WrongUsage(str(error)) from error
        rules = {**run.guest.rules(preset).raw["rules"], **changes}
        # A bad target is the server's to refuse.
        deals = decks_needed(rules["target"] if isinstance(rules["target"], int) else 0)
        accounts = stack.enter_context(signed_up(run.url, entrants, signup_code, tell))
        write = _lines_to(save) if save else None
        if games % GROUP_SIZE:
            tell(f"Playing {groups * GROUP_SIZE} games, so that each set of decks is played in all six seatings.")
        venue = Venue(run.url, entrants, accounts, preset, changes or None, keep_records=save is not None)
        ends = stack.enter_context(closing(play(venue, fixtures(seed, groups, deals, files[0]), tell)))
        hidden = not is_terminal(sys.stderr)
        try:
            with click.progressbar(ends, groups * GROUP_SIZE, hidden=hidden, show_pos=True, file=sys.stderr) as bar:
                for match, game in bar:
                    results.append(match.result(game))
                    if write:
                        write({"seed": seed, **match.record(game)})
        except ArenaStopped as error:
            for line in str(error).splitlines():
                tell(line)
            raise click.exceptions.Exit(REFUSED) from error
        except KeyboardInterrupt:
            tell("Stopped early.")
            status = INTERRUPTED
    found = figures([entrant.name for entrant in entrants], results)
    if not run.answered({"seed": seed, "rules": rules, **asdict(found)}) and found.games:
        _report(found, seed)
    raise click.exceptions.Exit(status)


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


def _report(found: "Figures", seed: int) -> None:
    say(f"{found.games} games: {found.groups} × 6 seatings of the same decks, seed {seed}. 95% intervals in brackets.")
    say()
    cells = max(width(bot.name) for bot in found.bots) + 2
    say(styled(f"{pad('bot', cells)}{'wins':>6}  {'win rate':<26}mean score", dim=True))
    for bot in sorted(found.bots, key=lambda bot: -bot.wins):
        say(f"{pad(bot.name, cells)}{bot.wins:>6}  {_shown(bot.win_rate, '.1%'):<26}{_shown(bot.score, '.1f')}")
    for pair in found.differences:
        say()
        if pair.shown:
            say(styled(f"{pair.first} wins more often than {pair.second}.", bold=True))
        else:
            say(f"A difference in wins between {pair.first} and {pair.second} is not yet shown.")
        say(f"  win rate {_shown(pair.win_rate, '+.1%')}, score {_shown(pair.score, '+.1f')}")


def _shown(estimate: "Estimate", form: str) -> str:
    interval = "too few games" if estimate.low is None else f"{estimate.low:{form}} to {estimate.high:{form}}"
    return f"{estimate.mean:{form}} ({interval})"


COMMANDS = (arena,)
