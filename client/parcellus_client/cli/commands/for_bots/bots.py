"""Commands that write and run a bot."""

import shlex
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from parcellus_client.cli.command_kinds import Group
from parcellus_client.cli.invocation import REFUSED, Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.output.wording import player_name
from parcellus_client.cli.terminal import say
from parcellus_client.durations import DurationError, MissingUnit, read_duration
from parcellus_client.kit.ladder_terms import (
    LONGEST_CLOCK,
    LONGEST_WAIT,
    MOST_AT_ONCE,
    SHORTEST_CLOCK,
    Ladder,
    NoLadder,
    check_admitted,
)
from parcellus_client.kit.loading import BotNotLoaded, load_bot
from parcellus_client.kit.runner import run_bot

STARTER = '''\
import random

from parcellus_client import Action, Game


def choose(game: Game) -> Action:
    """Return one of game.turn.actions. Look at game.you.hand, game.deal.parcel and game.turn.pass_takes."""
    assert game.turn
    return random.choice(game.turn.actions)
'''


def tell(line: str) -> None:
    say(line, err=True)


@contextmanager
def terminated_like_ctrl_c() -> Iterator[None]:
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@click.group(cls=Group)
def bot() -> None:
    """Write a bot, and let it play."""


@bot.command("new")
@click.argument("file", type=click.Path(path_type=Path), default="bot.py")
@pass_invocation
def new_bot(run: Invocation, file: Path) -> None:
    """Write a starter bot to FILE: bot.py by default."""
    try:
        with file.open("x", encoding="utf-8") as starter:
            starter.write(STARTER)
    except FileExistsError as error:
        raise WrongUsage(f"{file} is there already. Name another file.") from error
    except OSError as error:
        raise WrongUsage(f"Cannot write {file}: {error.strerror}.") from error
    if not run.answered({"file": str(file)}):
        say(f"Wrote {file}.")
        say(f"Measure it:   parcellus arena --local {shlex.quote(str(file))} house:easy house:medium")
        say(f"Let it play:  parcellus bot run {shlex.quote(str(file))}")


@bot.command("run")
@click.argument("spec", metavar="FILE.py[:FUNCTION]")
@click.option("--until-done", is_flag=True, help="Stop when no game is left, in place of waiting for more.")
@click.option("--accept-rated", is_flag=True, help="Accept invitations to rated games too.")
@click.option("--ladder", "on_ladder", is_flag=True, help="Keep finding rated games with other bots.")
@click.option("--at-once", type=click.IntRange(1, MOST_AT_ONCE), metavar="N", help="Ladder games at a time: 3.")
@click.option("--games", type=click.IntRange(1), metavar="N", help="Stop after this many new ladder games.")
@click.option("--pace", metavar="TIME", help="The least time between new ladder games: 1m.")
@click.option("--house-after", metavar="TIME", help="How long a ladder seat stays empty: the pace and 30s.")
@click.option("--turn-time", metavar="TIME", help="The clock at its ladder tables, and the least it takes: 5m.")
@pass_invocation
def run_(run: Invocation, /, spec: str, until_done: bool, accept_rated: bool, on_ladder: bool, **flags: Any) -> None:
    """Play all your games with a function, until Ctrl-C.

    FUNCTION is `choose` by default. Invitations are accepted, but those to rated games are declined.
    With --ladder, --until-done finishes the running games and starts no more.
    """
    if run.game_id or run.as_json:
        raise WrongUsage("A bot plays all of its player's games, and takes neither --game nor --json.")
    ladder = _read_ladder(on_ladder, {name: value for name, value in flags.items() if value is not None})
    try:
        choose = load_bot(spec)
    except BotNotLoaded as error:
        raise WrongUsage(str(error)) from error
    me = run.client.me()
    click.get_current_context().with_resource(terminated_like_ctrl_c())
    try:
        if ladder:
            check_admitted(run.client, me)
        tell(f"{spec} plays all the games of {player_name(me.name)} at {run.url}. Ctrl-C stops it.")
        if ladder and until_done and ladder.games is None:
            tell("With --until-done it starts no ladder games. To play a number of them, use --games.")
        if run_bot(choose, run.client, until_done=until_done, ladder=ladder, accept_rated=accept_rated, tell=tell):
            raise click.exceptions.Exit(REFUSED)
    except NoLadder as error:
        tell(str(error))
        raise click.exceptions.Exit(REFUSED) from error
    except KeyboardInterrupt:
        tell("Stopped. Run it again to go on.")


def _read_ladder(on_ladder: bool, flags: dict[str, Any]) -> Ladder | None:
    if not on_ladder:
        if flags:
            raise WrongUsage(f"--{min(flags).replace('_', '-')} is for the ladder. Add --ladder.")
        return None
    for name in flags.keys() & {"pace", "house_after"}:
        flags[name] = _seconds(f"--{name.replace('_', '-')}", flags[name], 0, LONGEST_WAIT, "0s to 24h")
    if "turn_time" in flags:
        flags["turn_seconds"] = _seconds(
            "--turn-time", flags.pop("turn_time"), SHORTEST_CLOCK, LONGEST_CLOCK, "1m to 1h"
        )
    return Ladder(**flags)


def _seconds(flag: str, text: str, least: int, most: int, span: str) -> int:
    try:
        seconds = read_duration(text)
    except MissingUnit as bare:
        seconds = bare.count
    except DurationError:
        seconds = -1
    if not least <= seconds <= most:
        raise WrongUsage(f"{flag} takes a time from {span}, such as 90s or 5m, and not {text[:40]!r}.")
    return seconds


COMMANDS = (bot,)
