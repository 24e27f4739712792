"""Commands that show ratings."""

import contextlib

import click

from parcellus_client.cli.command_kinds import Command, also_called
from parcellus_client.cli.invocation import Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.output.chart import MOST_RATINGS
from parcellus_client.cli.output.ratings import draw_leaderboard, draw_player
from parcellus_client.cli.pick_club import unless_older_server
from parcellus_client.cli.seating import LEVELS
from parcellus_client.cli.terminal import say
from parcellus_client.errors import Refused
from parcellus_client.leaderboard import Rating


@click.command(cls=Command)
@click.option("--bots", is_flag=True, help="The bots' board, with the house bots.")
@click.option("--limit", type=int, metavar="N", help="At most this many.")
@click.option("--cursor", metavar="CURSOR", help="Go on from an earlier list.")
@pass_invocation
def leaderboard(run: Invocation, bots: bool, limit: int | None, cursor: str | None) -> None:
    """List those who have played rated games, best first."""
    with contextlib.nullcontext() if cursor else unless_older_server("ratings"):
        page = run.client.leaderboard("bot" if bots else "human", limit=limit, cursor=cursor)
    if run.answered(page.raw):
        return
    if page:
        draw_leaderboard(page.items, run.client.me().id or "", numbered=cursor is None)
    elif cursor or page.next:
        say("Nobody is on this page.")
    else:
        say(f"Nobody is on this leaderboard yet. `{run.program}new A B --rated` starts a rated game.")
    if page.next is not None:
        say(f"For more players, add --cursor {page.next}")


@click.command(cls=Command)
@click.argument("words", nargs=-1, metavar="[NAME]")
@pass_invocation
def player(run: Invocation, words: tuple[str, ...]) -> None:
    """Show a player's rating, by default yours. Also: rating

    It charts their latest rated games, and gives your record against them.
    """
    name = " ".join(words).strip() if words else run.client.me().name
    if not name:
        raise WrongUsage("The player's name is empty.")
    with contextlib.nullcontext() if words else unless_older_server("ratings"):
        row = _look_up(run, name)
    if not run.answered(row.raw):
        draw_player(row, run.client.rating_history(row.name, limit=MOST_RATINGS - 1).items[::-1])


def _look_up(run: Invocation, name: str) -> Rating:
    """As after `new`, easy is the house bot unless a player has that name."""
    try:
        return run.client.rating(name)
    except Refused as error:
        if error.code != "not_found" or name.lower() not in LEVELS:
            raise
        return run.client.rating(f"house:{name.lower()}")


COMMANDS = (leaderboard, player, also_called(player, "rating"))
