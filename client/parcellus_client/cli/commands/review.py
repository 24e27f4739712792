"""Commands that ask the server what it thinks of my moves."""

import sys

import click

from parcellus_client.cli.invocation import Command, Invocation, game_argument, pass_invocation
from parcellus_client.cli.output.review import draw_hint, draw_review
from parcellus_client.cli.pick_game import choose_for_hint, choose_to_look_back
from parcellus_client.cli.terminal import is_terminal, say, styled


@click.command(cls=Command)
@game_argument
@pass_invocation
def review(run: Invocation) -> None:
    """Show where you won or lost a game that is over.

    It charts your chance of winning, and lists your three costliest decisions. GAME is your latest finished game by
    default.
    """
    game = choose_to_look_back(run)
    if game.is_over and is_terminal(sys.stderr):
        say(styled("Asking for the review. The first time, that takes a few seconds.", dim=True), err=True)
    found = run.client.review(game.id)
    if not run.answered(found.raw):
        draw_review(game, found)


@click.command(cls=Command)
@game_argument
@pass_invocation
def hint(run: Invocation) -> None:
    """Ask for a good move, in a game against house bots alone."""
    found = run.client.hint(choose_for_hint(run).id)
    if not run.answered(found.raw):
        draw_hint(found)


COMMANDS = (review, hint)
