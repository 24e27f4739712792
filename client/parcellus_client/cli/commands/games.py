"""Commands that look at games."""

import time

import click

from parcellus_client.cli.interactive.waiting import LONGEST_POLL, POLL_PAUSE
from parcellus_client.cli.invocation import Command, Invocation, WrongUsage, game_argument, pass_invocation
from parcellus_client.cli.output import drawing, wording
from parcellus_client.cli.output.presenting import present
from parcellus_client.cli.pick_game import choose_game
from parcellus_client.cli.terminal import say, styled
from parcellus_client.game import Game
from parcellus_client.page import Page

FOR_EVER = 10**9


def _answered_in_full(run: Invocation, page: Page[Game]) -> bool:
    """With `--json` a list holds whole games, so their turns count as shown."""
    if run.answered(page.raw):
        for game in page:
            run.shown.note(game)
    return run.as_json


@click.command(cls=Command)
@click.option("--status", metavar="STATUS", help="Only waiting, playing, finished or abandoned games.")
@click.option("--limit", type=int, metavar="N", help="At most this many.")
@click.option("--cursor", metavar="CURSOR", help="Go on from an earlier list.")
@pass_invocation
def games(run: Invocation, status: str | None, limit: int | None, cursor: str | None) -> None:
    """List your games, newest first."""
    page = run.client.games(status, limit=limit, cursor=cursor)
    if _answered_in_full(run, page):
        return
    for game in page:
        say(styled(wording.summary(game), bold=game.turn is not None))
    if not page:
        say(f"You have no {status} games." if status else "You have no games. `parcellus new A B` starts one.")
    if page.next is not None:
        say(f"For older games, add --cursor {page.next}")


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
    if _answered_in_full(run, page):
        return
    for number, game in enumerate(page):
        if number:
            say()
        present(run, game, command=f"parcellus --game {game.id} " if len(page) > 1 else None)
    if not page:
        say("No game waits for you.")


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


COMMANDS = (games, turns, show, rules)
