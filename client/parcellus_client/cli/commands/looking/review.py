"""Commands that ask the server what it thinks of my moves."""

import sys

import click

from parcellus_client.cli.acting import check_seated
from parcellus_client.cli.command_kinds import Command, game_argument
from parcellus_client.cli.invocation import Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.output import wording
from parcellus_client.cli.output.review import draw_hint, draw_review
from parcellus_client.cli.pick_game import choose_for_hint, choose_to_look_back, could_be_id, picked_among_several
from parcellus_client.cli.terminal import is_terminal, say, styled


@click.command(cls=Command)
@game_argument
@pass_invocation
def review(run: Invocation) -> None:
    """Show where you won or lost a game that is over.

    It charts your chance of winning, and lists up to three of your costliest mistakes. GAME is a game of yours on the
    server: by default the last to end after its deal.
    """
    if run.game_id and not could_be_id(run.game_id):
        raise WrongUsage(
            f"Only games on a server are reviewed, and {run.game_id!r:.60} is not a game's id. "
            "`parcellus replay FILE.jsonl` steps through the games of a file."
        )
    game = choose_to_look_back(run)
    check_seated(run, game)
    if game.is_over and is_terminal(sys.stderr):
        say(styled("Asking for the review. The first time, that takes a few seconds.", dim=True), err=True)
    found = run.client.review(game.id)
    if not run.answered(found.raw):
        draw_review(game, found, run.program)


@click.command(cls=Command)
@game_argument
@pass_invocation
def hint(run: Invocation) -> None:
    """Ask for a good move, in an unrated game against house bots alone."""
    game = choose_for_hint(run)
    check_seated(run, game)
    found = run.client.hint(game.id)
    if not run.answered(found.raw):
        if picked_among_several(run):
            say(wording.summary(game))
        draw_hint(found)


COMMANDS = (review, hint)
