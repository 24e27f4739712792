"""The command that lists my games, those that wait for me first."""

import sys

import click

from parcellus_client.cli.bounces import warn_of_bounces
from parcellus_client.cli.command_kinds import Command
from parcellus_client.cli.invocation import Invocation, pass_invocation
from parcellus_client.cli.output import wording
from parcellus_client.cli.terminal import is_terminal, say, styled
from parcellus_client.cli.times import local_time, time_left
from parcellus_client.game import Game
from parcellus_client.page import Page

# Each shelf's heading, and how many of its games a screen gets.
_PUT_AWAY = {"played": ("Over", 10), "unplayed": ("Never began, or not with you", 3)}


def answered_in_full(run: Invocation, page: Page[Game]) -> bool:
    """With `--json` a list holds whole games, so their turns count as shown."""
    if run.answered(page.raw):
        for game in page:
            run.shown.note(game)
    return run.as_json


def on_shelf(
    run: Invocation, shelf: str, status: str | None = None, limit: int | None = None, cursor: str | None = None
) -> Page[Game]:
    """An older server ignores `shelf`, so its list is sorted out here."""
    page = run.client.games(status, shelf=shelf, limit=limit, cursor=cursor)
    return Page(tuple(game for game in page if game.shelf == shelf), page.next, page.raw)


@click.command(cls=Command)
@click.option("--status", metavar="STATUS", help="Only waiting, playing, finished or abandoned games.")
@click.option("--shelf", metavar="SHELF", help="Only running, stalled, played or unplayed games.")
@click.option("--limit", type=int, metavar="N", help="At most this many.")
@click.option("--cursor", metavar="CURSOR", help="Go on from an earlier list.")
@pass_invocation
def games(run: Invocation, status: str | None, shelf: str | None, limit: int | None, cursor: str | None) -> None:
    """List your games."""
    if not run.as_json and (status, shelf, limit, cursor) == (None,) * 4:
        _overview(run)
        warn_of_bounces(run)
        return
    if status == "finished" and not (shelf or run.as_json):
        page = on_shelf(run, "played", status, limit, cursor)
    else:
        page = run.client.games(status, shelf=shelf, limit=limit, cursor=cursor)
    if answered_in_full(run, page):
        return
    for game in page:
        _line(game)
    if not page:
        say(f"You have no {'more ' if cursor else ''}{''.join(f'{it} ' for it in (status, shelf) if it)}games.")
    if page.next is not None:
        say(f"For older games, add --cursor {page.next}")
    warn_of_bounces(run)


def _overview(run: Invocation) -> None:
    on_screen = is_terminal(sys.stdout)
    going = [*run.client.all_games("playing"), *run.client.all_games("waiting")]
    going = [game for game in going if game.shelf != "unplayed"]
    groups = [
        ("Waiting for you", [game for game in going if wording.waits_for_me(game)], ""),
        ("Running", [game for game in going if not wording.waits_for_me(game)], ""),
    ]
    for shelf, (heading, few) in _PUT_AWAY.items():
        page = on_shelf(run, shelf, limit=few if on_screen else None)
        groups.append((heading, list(page), f"--shelf {shelf} --cursor {page.next}" if page.next else ""))
    groups = [group for group in groups if group[1]]
    for at, (heading, listed, more) in enumerate(groups):
        # In a pipe, a line is a game.
        if on_screen:
            if at:
                say()
            say(styled(heading, bold=True, fg="cyan"))
        for game in listed:
            _line(game)
        if more:
            say(f"For older games, add {more}")
    if not groups:
        say("You have no games. `parcellus new link link` starts one, with a link for two friends.")


def _line(game: Game) -> None:
    due = game.turn.deadline if game.turn else game.waits_until if game.shelf != "unplayed" else None
    when = f"ended {local_time(game.finished_at, '%Y-%m-%d')}" if game.finished_at else time_left(due) if due else ""
    say(styled(wording.summary(game, when), bold=wording.waits_for_me(game)))


COMMANDS = (games,)
