"""The command that sits down at a game."""

import click

from parcellus_client.cli.command_kinds import Command, game_argument
from parcellus_client.cli.interactive.table import refuse_json, sit_down
from parcellus_client.cli.invocation import Invocation, pass_invocation
from parcellus_client.cli.pick_game import choose_game


@click.command(cls=Command)
@game_argument
@pass_invocation
def table(run: Invocation) -> None:
    """Sit down and play a game at a prompt."""
    refuse_json(run)
    game = choose_game(run)
    sit_down(run, game, way_back="To go on: parcellus table {id}")


COMMANDS = (table,)
