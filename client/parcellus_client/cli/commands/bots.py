"""Commands that write and run a bot."""

import shlex
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from parcellus_client.cli.invocation import REFUSED, Group, Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.output.wording import player_name
from parcellus_client.cli.terminal import say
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
@pass_invocation
def run_(run: Invocation, spec: str, until_done: bool) -> None:
    """Play all your games with a function, until Ctrl-C.

    FUNCTION is `choose` by default. Invitations are accepted.
    """
    if run.game_id or run.as_json:
        raise WrongUsage("A bot plays all of its player's games, and takes neither --game nor --json.")
    try:
        choose = load_bot(spec)
    except BotNotLoaded as error:
        raise WrongUsage(str(error)) from error
    me = run.client.me()
    click.get_current_context().with_resource(terminated_like_ctrl_c())
    try:
        tell(f"{spec} plays all the games of {player_name(me.name)} at {run.url}. Ctrl-C stops it.")
        if run_bot(choose, run.client, until_done=until_done, tell=tell):
            raise click.exceptions.Exit(REFUSED)
    except KeyboardInterrupt:
        tell("Stopped. Run it again to go on.")


COMMANDS = (bot,)
