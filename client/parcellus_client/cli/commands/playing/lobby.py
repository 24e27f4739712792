"""Commands that start a game, find one, and see to one that has not begun."""

import json
import re
from collections.abc import Sequence
from typing import Any, BinaryIO

import click

from parcellus_client.cli import seating
from parcellus_client.cli.command_kinds import Command, game_argument, yes_option
from parcellus_client.cli.invocation import Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.output import wording
from parcellus_client.cli.output.presenting import present
from parcellus_client.cli.pick_game import choose_own_waiting
from parcellus_client.cli.terminal import say
from parcellus_client.cli.times import length_in_words, read_turn_time
from parcellus_client.errors import Refused
from parcellus_client.game import Game

SHORT_TARGET = 12

short_option = click.option("--short", is_flag=True, help=f"A game to {SHORT_TARGET} points.")
rated_option = click.option("--rated", is_flag=True, help="Let the result change the players' ratings.")
preset_option = click.option("--preset", metavar="NAME", help="The set of rules: standard or shields.")
rule_option = click.option(
    "--rule", "settings", multiple=True, metavar="OPTION=VALUE", help="One option, laid over the preset."
)


def read_rules(settings: Sequence[str]) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for setting in settings:
        option, equals, value = setting.partition("=")
        if not equals:
            raise WrongUsage(f"--rule takes OPTION=VALUE, such as target=20, and not {setting!r}.")
        rules[option.strip().replace("-", "_")] = int(value) if re.fullmatch(r"-?[0-9]{1,18}", value) else value
    return rules


def rules_meant(settings: Sequence[str], short: bool) -> dict[str, Any]:
    rules = read_rules(settings)
    if short and rules.setdefault("target", SHORT_TARGET) != SHORT_TARGET:
        raise WrongUsage(f"--short sets the target to {SHORT_TARGET}. Give it or --rule target=..., not both.")
    return rules


def _no_constant(word: str) -> None:
    raise ValueError(f"{word} is not a JSON number")


@click.command(cls=Command)
@click.argument("opponents", nargs=2, metavar="A B")
@rated_option
@short_option
@preset_option
@rule_option
@click.option("--turn-time", "--turn-seconds", metavar="TIME", help="Time for a turn: 90s, 10m, 36h, 3d or none.")
@click.option("--setup", type=click.File("rb"), help="A JSON file that fixes the deals, for practice.")
@click.option("--title", metavar="TEXT", help="A name for the game, of up to 60 characters.")
@click.option("--note", metavar="TEXT", help="Your first message, shown in the invitations.")
@click.option(
    "--on-decline",
    type=click.Choice(["reopen", "abandon"]),
    help="What a no does: reopen leaves the seat for you to fill, and abandon ends the game. "
    "By default reopen at a terminal, and abandon in a script.",
)
@pass_invocation
def new(
    run: Invocation,
    opponents: tuple[str, str],
    rated: bool,
    short: bool,
    preset: str | None,
    settings: tuple[str, ...],
    turn_time: str | None,
    setup: BinaryIO | None,
    title: str | None,
    note: str | None,
    on_decline: str | None,
) -> None:
    """Start a game against two opponents.

    Each is link for a link that you send to a friend, a player's name, an e-mail address, house:easy, house:medium,
    house:hard, house:master, or open for a seat that anyone may take.

    easy, medium, hard and master are the house bots too, unless a player has that name. In a script, write invite:link
    and house:easy, since a player may be called link or easy. player:NAME is always the player.
    """
    rules = rules_meant(settings, short)
    extras: dict[str, Any] = {} if turn_time is None else {"turn_seconds": read_turn_time(turn_time)}
    if setup:
        try:
            extras["setup"] = json.load(setup, parse_constant=_no_constant)
        except (ValueError, RecursionError) as error:
            raise WrongUsage(f"--setup: the file is not JSON ({error}).") from error
    extras |= {"preset": preset, "rules": rules or None, "title": title, "note": note, "rated": rated}
    present(run, seating.offering(run, opponents, lambda meant: _create(run, meant, on_decline, extras)))
    if turn_time and not run.as_json and (length := length_in_words(turn_time)):
        say(f"Each turn has {length}.")


def _create(run: Invocation, opponents: list[str], on_decline: str | None, extras: dict[str, Any]) -> Game:
    if on_decline is None and run.has_person:
        try:
            return run.client.create_game(opponents, on_decline="reopen", **extras)
        except Refused as error:
            # An older server does not know the field.
            if "on_decline" not in error.errors:
                raise
    return run.client.create_game(opponents, on_decline=on_decline, **extras)


@click.command(cls=Command)
@click.option("--limit", type=int, metavar="N", help="At most this many.")
@click.option("--cursor", metavar="CURSOR", help="Go on from an earlier list.")
@pass_invocation
def lobby(run: Invocation, limit: int | None, cursor: str | None) -> None:
    """List the games with an open seat."""
    page = run.client.lobby(limit=limit, cursor=cursor)
    if run.answered(page.raw):
        return
    mine = {game.id: game for game in run.client.all_games("waiting")} if page else {}
    for game in page:
        say(wording.offer(game, mine.get(game.id)))
    if not page and (cursor or page.next):
        say("No game on this page still has an open seat.")
    elif not page:
        say(f"No game has an open seat. Try `{run.program}new open open`.")
    elif any(game.id not in mine or mine[game.id].can_sit_again for game in page):
        say(f"`{run.program}join ID` takes a seat{' in a game that you are not in' if mine else ''}.")
    else:
        say("You are in every game listed.")
    if page.next is not None:
        say(f"For more games, add --cursor {page.next}")


@click.command("call-off", cls=Command)
@game_argument
@pass_invocation
def call_off(run: Invocation) -> None:
    """Call off a game of yours that has not begun."""
    present(run, run.client.call_off(choose_own_waiting(run).id))


@click.command(cls=Command)
@click.argument("opponent", required=False)
@click.option("--seat", type=int, metavar="N", help="Only this seat: 1 or 2.")
@yes_option
@pass_invocation
def fill(run: Invocation, opponent: str | None, seat: int | None, yes: bool) -> None:
    """Give a seat in your game that is not taken to someone else.

    OPPONENT is anything that `new` takes, and house:medium by default. Here easy, medium and hard are always the house
    bots, and player:easy is a player of that name. master is the house bot too, unless in a script a player has that
    name. With no --seat, a house bot takes every seat that is not taken.
    """
    game = choose_own_waiting(run)
    present(run, seating.fill(run, game, opponent, seat, ask=not yes), after=game.seq)


COMMANDS = (new, lobby, call_off, fill)
