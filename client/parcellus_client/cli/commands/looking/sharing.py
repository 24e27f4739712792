"""Commands that share a game, and that watch one: by its link with no account, or as a member of its club."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import click

from parcellus_client.address import split_link
from parcellus_client.cli import terminal
from parcellus_client.cli.command_kinds import Command, game_argument
from parcellus_client.cli.interactive.waiting import LONGEST_POLL, POLL_PAUSE
from parcellus_client.cli.invocation import Invocation, pass_invocation, refusal
from parcellus_client.cli.links import server_of_link
from parcellus_client.cli.output import drawing
from parcellus_client.cli.output.presenting import RECENT
from parcellus_client.cli.pick_game import choose_to_share, choose_to_unshare
from parcellus_client.cli.terminal import prose, say, styled
from parcellus_client.game import Game
from parcellus_client.kit.retry import Patience
from parcellus_client.page import Page
from parcellus_client.story import StoryLine

# A link's token alone is much longer.
_GAME_ID = re.compile("[0-9a-z]{10}")
# Enough to ride out a restart.
PATIENCE_SECONDS = 120


@click.command(cls=Command)
@game_argument
@click.option("--end", is_flag=True, help="End the link, whoever made it.")
@pass_invocation
def share(run: Invocation, end: bool) -> None:
    """Get a link with which anyone can watch a game."""
    if "/watch/" in (run.game_id or ""):
        raise refusal(404, "not_found", "`share` takes a game's id. To open that link, run `parcellus watch LINK`.")
    if end:
        _end(run, choose_to_unshare(run))
        return
    game = choose_to_share(run)
    url = run.client.share(game.id)
    if not run.answered({"url": url}):
        shows = "sees every card that was dealt" if game.is_over else "sees no hand until it is over, and then all"
        prose(f"Anyone who has this link can watch game {game.id}, and {shows}:")
        say()
        say("    ", styled(url, bold=True, fg="cyan"))
        say()
        say("They open it in a browser, or run `parcellus watch LINK`. It gives no seat and no talk.")
        say(f"`{run.hint(game.id, exact=True)}share --end` ends it.")


def _end(run: Invocation, game: Game) -> None:
    run.client.end_share(game.id)
    if not run.answered({}):
        say(f"The link to game {game.id} is ended." if game.shared else f"Game {game.id} is not shared.")


@dataclass(frozen=True)
class _Source:
    """Where a game and its story are read: by a link, or as a member of its club."""

    game: Callable[..., Game]
    story: Callable[..., Page[StoryLine]]


@click.command(cls=Command)
@click.argument("link", metavar="LINK|GAME")
@click.option("--once", is_flag=True, help="Show the game as it stands, and do not wait for moves.")
@pass_invocation
def watch(run: Invocation, link: str, once: bool) -> None:
    """Follow a shared game by its link, or a season's game by its id.

    A link needs no account.
    """
    source = _source(run, link)
    game = source.game()
    if run.answered(game.raw):
        return
    _tell(source, game, max(1, game.seq - RECENT))
    say()
    _draw(run, game)
    if not (once or game.is_over):
        say(styled("The moves will appear here. Ctrl-C stops watching.", dim=True))
        _follow(run, source, game)


def _source(run: Invocation, link: str) -> _Source:
    if _GAME_ID.fullmatch(link) and run.token:
        run.bare_game_id = link
        return _Source(partial(run.client.game, link), partial(run.client.story, link))
    server, token = split_link(link, "watch")
    if "://" in link and "/watch/" not in link:
        raise refusal(404, "not_found", "That is not a link to watch a game: those have /watch/ in them.")
    if server and not run.given_url:
        run.url = server_of_link(server)
    return _Source(partial(run.guest.shared_game, token), partial(run.guest.shared_story, token))


def _draw(run: Invocation, game: Game) -> None:
    """A game that is watched by its id may be one of mine."""
    command = run.hint(game.id, exact=True) if game.you else ""
    drawing.draw_table(game, command=command, exact=command)
    if game.you:
        run.shown.note(game)


def _follow(run: Invocation, source: _Source, game: Game) -> None:
    """The table is drawn again whenever a score changes."""
    patiently = Patience(terminal.complain, seconds=PATIENCE_SECONDS)
    while not game.is_over and terminal.is_read():
        newer = patiently(partial(_next_moves, source, game.seq))
        if newer.seq == game.seq:
            time.sleep(POLL_PAUSE)
        elif _footing(newer) != _footing(game):
            say()
            _draw(run, newer)
            say()
        game = newer


def _next_moves(source: _Source, told: int) -> Game:
    game = source.game(after=told, wait=LONGEST_POLL)
    _tell(source, game, told)
    return game


def _tell(source: _Source, game: Game, after: int) -> None:
    if after < game.seq:
        drawing.draw_story(game, [it for it in source.story(after=after) if it.seq <= game.seq])


def _footing(game: Game) -> tuple[object, ...]:
    return game.status, game.paused, game.turn and game.turn.id, [seat.score for seat in game.seats]


COMMANDS = (share, watch)
