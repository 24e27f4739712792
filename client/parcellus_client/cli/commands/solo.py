"""From nothing to a seat against two house bots, in one command."""

import getpass

import click

from parcellus_client.cli import config, terminal
from parcellus_client.cli.commands.account import keep_login, signup_code_option
from parcellus_client.cli.commands.lobby import SHORT_TARGET, short_option
from parcellus_client.cli.interactive.table import refuse_json, sit_down
from parcellus_client.cli.invocation import Command, Invocation, pass_invocation, token_in_environment
from parcellus_client.cli.output.wording import player_name
from parcellus_client.cli.terminal import prose, say, styled
from parcellus_client.errors import Refused
from parcellus_client.game import Game
from parcellus_client.player import Player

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
    player = _known_player(run)
    say()
    say("  ", *terminal.card_row(("9C", "JH", "AS", "10D")), styled("  P A R C E L L U S", bold=True))
    say()
    try:
        called = player_name((player or _sign_up(run, name, signup_code)).name)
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


def _known_player(run: Invocation) -> Player | None:
    try:
        return run.client.me()
    except Refused as error:
        # A new player's token would be hidden by the variable in every later command.
        if error.code != "unauthenticated" or token_in_environment():
            raise
        return None


def _sign_up(run: Invocation, name: str | None, signup_code: str | None) -> Player:
    config.check_writable()
    run.guest.token = None
    suggestion = _login_name()
    while True:
        while not name:
            name = terminal.ask(f"What shall we call you? {f'[{suggestion}] ' if suggestion else ''}") or suggestion
        try:
            login = run.guest.sign_up(name, signup_code=signup_code)
        except Refused as error:
            if error.code not in ("name_taken", "invalid", "signup_code_needed"):
                raise
            run.report(error)
            run.context = None  # From here on, what is refused was typed at a prompt and not after an option.
            if error.code == "signup_code_needed" or "signup_code" in error.errors:
                signup_code = terminal.ask("Sign-up code: ") or None
            else:
                name, suggestion = None, "" if name == suggestion else suggestion
        else:
            keep_login(run, login.player, login.token)
            return login.player


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return ""


def _unfinished(run: Invocation, short: bool) -> Game | None:
    for game in run.client.all_games("playing"):
        against_the_house = sum(seat.kind == "house" for seat in game.seats) == len(OPPONENTS)
        if against_the_house and (not short or game.rules.get("target") == SHORT_TARGET):
            return game
    return None


COMMANDS = (solo,)
