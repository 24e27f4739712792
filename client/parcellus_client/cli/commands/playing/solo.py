"""From nothing to a seat against two house bots, in one command."""

import click

from parcellus_client.cli import terminal
from parcellus_client.cli.command_kinds import Command
from parcellus_client.cli.commands.account import signup_code_option
from parcellus_client.cli.commands.playing.lobby import SHORT_TARGET, short_option
from parcellus_client.cli.commands.signing_up import known_player, sign_up_at_prompt
from parcellus_client.cli.interactive.table import refuse_json, sit_down
from parcellus_client.cli.invocation import Invocation, pass_invocation
from parcellus_client.cli.output.wording import player_name
from parcellus_client.cli.terminal import prose, say, styled
from parcellus_client.game import Game

OPPONENTS = ("house:easy", "house:medium")


@click.command(cls=Command)
@short_option
@click.option("--new", "afresh", is_flag=True, help="Start a game even if one is unfinished.")
@click.option("--name", help="The name to sign up with, in place of asking.")
@signup_code_option
@pass_invocation
def solo(run: Invocation, short: bool, afresh: bool, name: str | None, signup_code: str | None) -> None:
    """Play against two house bots, signing up first if need be."""
    refuse_json(run)
    player = known_player(run)
    say()
    say("  ", *terminal.card_row(("9C", "JH", "AS", "10D")), styled("  P A R C E L L U S", bold=True))
    say()
    try:
        called = player_name((player or sign_up_at_prompt(run, name, signup_code)).name)
    except (EOFError, KeyboardInterrupt):
        say()
        return
    greeting = f"Welcome back, {called}." if player else f"Welcome, {called}."
    game = run.client.game(run.game_id) if run.game_id else None if afresh else _unfinished(run, short)
    if game:
        say(f"{greeting} Your game is as you left it.")
    else:
        game = run.client.create_game(OPPONENTS, rules={"target": SHORT_TARGET} if short else None, turn_seconds=None)
        say(f"{greeting} Two house bots will play with you.")
        for section in run.client.game_rules(game.id).sections[:1]:
            for paragraph in section.paragraphs:
                say()
                prose(paragraph, indent="  ")
    say()
    prose("At any turn you can type `help`, `rules` or `quit`.", dim=True)
    if player is None or player.auto_pass:
        prose("When no card of yours fits, you pass without being asked.", dim=True)
    say()
    # Whoever came by `make run` has no `parcellus` on their PATH.
    sit_down(run, game, way_back="Come back the same way to go on.")


def _unfinished(run: Invocation, short: bool) -> Game | None:
    for game in run.client.all_games("playing"):
        against_the_house = sum(seat.kind == "house" for seat in game.seats) == len(OPPONENTS)
        if against_the_house and (not short or game.rules.get("target") == SHORT_TARGET):
            return game
    return None


COMMANDS = (solo,)
