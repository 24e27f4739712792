"""Commands that look at games."""

import contextlib
import time

import click

from parcellus_client.cli.bounces import warn_of_bounces
from parcellus_client.cli.command_kinds import Command, game_argument
from parcellus_client.cli.commands.playing.game_list import answered_in_full, on_shelf
from parcellus_client.cli.interactive.waiting import LONGEST_POLL, POLL_PAUSE
from parcellus_client.cli.invocation import Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.output import drawing, wording
from parcellus_client.cli.output.presenting import present
from parcellus_client.cli.pick_game import choose_game
from parcellus_client.cli.terminal import say, styled
from parcellus_client.errors import ParcellusError

FOR_EVER = 10**9


@click.command(cls=Command)
@click.option(
    "--wait",
    type=click.IntRange(0, FOR_EVER),
    is_flag=False,
    flag_value=FOR_EVER,
    metavar="[SECONDS]",
    help="If there is none, wait for one.",
)
@pass_invocation
def turns(run: Invocation, wait: int | None) -> None:
    """Show the games that wait for you."""
    end = time.monotonic() + (wait or 0)
    page = run.client.turns(wait=min(wait or 0, LONGEST_POLL), limit=100)
    while not page and (left := round(end - time.monotonic())) > 0:
        time.sleep(POLL_PAUSE)
        page = run.client.turns(wait=min(left, LONGEST_POLL), limit=100)
    if answered_in_full(run, page):
        return
    for number, game in enumerate(page):
        if number:
            say()
        present(run, game, command=run.hint(game.id, exact=True) if len(page) > 1 else None)
    # The turns are shown, so the command has succeeded even if this fails.
    with contextlib.suppress(ParcellusError):
        stalled = on_shelf(run, "stalled")
        if page and stalled:
            say()
        for game in stalled:
            say(styled(wording.summary(game), bold=True))
            say(f"`{run.hint(game.id, exact=True)}{'back' if game.paused else 'show'}` goes on with it.")
        if not page and not stalled:
            say("No game waits for you.")
    warn_of_bounces(run)


@click.command(cls=Command)
@game_argument
@pass_invocation
def show(run: Invocation) -> None:
    """Show the table, and what happened since your last move."""
    present(run, choose_game(run))


@click.command(cls=Command)
@game_argument
@click.option("--preset", metavar="NAME", help="The set of rules: standard or shields.")
@pass_invocation
def rules(run: Invocation, preset: str | None) -> None:
    """Teach the game, or the rules of one of your games."""
    if preset and run.game_id:
        raise WrongUsage("A game has its own rules. Give a game or --preset, not both.")
    book = run.client.game_rules(run.game_id) if run.game_id else run.guest.rules(preset)
    if not run.answered(book.raw):
        drawing.draw_rules(book)


COMMANDS = (turns, show, rules)
