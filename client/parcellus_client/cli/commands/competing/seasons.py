"""Commands that start a season, show it, and end it."""

import re
from pathlib import Path
from typing import Any

import click

from parcellus_client.cli import terminal
from parcellus_client.cli.command_kinds import Command, Group, yes_option
from parcellus_client.cli.commands.competing.club_words import club_named, club_option, joined, undo_option
from parcellus_client.cli.commands.competing.organising import my_own_club
from parcellus_client.cli.commands.playing.lobby import (
    preset_option,
    rated_option,
    rule_option,
    rules_meant,
    short_option,
)
from parcellus_client.cli.invocation import Invocation, WrongUsage, pass_invocation
from parcellus_client.cli.output.seasons import draw_heading, draw_season, draw_standings, season_line
from parcellus_client.cli.output.wording import counted, quoted
from parcellus_client.cli.pick_club import choose_season, my_seasons, no_seasons
from parcellus_client.cli.terminal import say
from parcellus_client.cli.times import read_clock, seconds_in_words
from parcellus_client.errors import Refused
from parcellus_client.season import Season

season_argument = click.argument("words", nargs=-1, metavar="[SEASON]")


@click.command(cls=Command)
@click.argument("words", nargs=-1, metavar="[CLUB]")
@club_option
@pass_invocation
def seasons(run: Invocation, words: tuple[str, ...], which: str | None) -> None:
    """List the seasons of your clubs."""
    which = club_named(words, which)
    found = my_seasons(run, which)
    if not run.answered({"seasons": [it.raw for _, it in found], "next": None}):
        for line in [season_line(it, club) for club, it in found] or [no_seasons(run, which)]:
            say(line)


@click.group(cls=Group, invoke_without_command=True)
@click.pass_context
def season(context: click.Context) -> None:
    """Start and follow a club's season.

    SEASON is a season's name, the start of it, or its id. Leave it out for the only one that is running, or the only
    one that there is.
    """
    if context.invoked_subcommand is None:
        context.invoke(seasons, words=())


def _show(run: Invocation, it: Season) -> None:
    if not run.answered(it.raw):
        draw_season(it, run.client.me().id or "", run.program)


@season.command("start")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@click.option("--rounds", type=int, required=True, metavar="N", help="1 to 12. Each player has one game in each.")
@club_option
@click.option(
    "--players",
    "--player",
    multiple=True,
    metavar="NAMES",
    help="Members' names, with commas between. By default all who do not sit this season out.",
)
@click.option("--round-time", metavar="TIME", help="The longest that a round holds up the next: 2w by default.")
@click.option("--turn-time", metavar="TIME", help="Time for a turn: 3d by default.")
@rated_option
@short_option
@preset_option
@rule_option
@yes_option
@pass_invocation
def start(run: Invocation, /, name: tuple[str, ...], rounds: int, which: str | None, yes: bool, **options: Any) -> None:
    """Start a season in a club that you organise. Its first round is dealt at once."""
    players = [part.strip() for word in options["players"] for part in word.split(",") if part.strip()]
    terms = {
        "players": players if options["players"] else None,
        "round_seconds": read_clock("--round-time", options["round_time"]),
        "turn_seconds": read_clock("--turn-time", options["turn_time"]),
        "rules": rules_meant(options["settings"], options["short"]) or None,
        "preset": options["preset"],
        "rated": options["rated"],
    }
    club, called = my_own_club(run, which), " ".join(name)
    if not yes:
        what = f"{quoted(called)} in {quoted(club.name)}, with {counted(rounds, 'round')}"
        what += f" of up to {seconds_in_words(terms['round_seconds'])}" if terms["round_seconds"] else ""
        run.check_with_person(f"Start {what}, {'rated' if terms['rated'] else 'not rated'}? The first is dealt now.")
    started = run.client.start_season(club.id, called, rounds, **terms)
    _show(run, started)
    if not run.as_json and rounds > 1:
        say(f"A round holds up the next for at most {seconds_in_words(started.round_seconds)}.")


@season.command("show")
@season_argument
@club_option
@pass_invocation
def show_season(run: Invocation, words: tuple[str, ...], which: str | None) -> None:
    """Show the standings, and each round's games with their ids."""
    _show(run, run.client.season(choose_season(run, joined(words), which).id))


@season.command()
@season_argument
@club_option
@pass_invocation
def standings(run: Invocation, words: tuple[str, ...], which: str | None) -> None:
    """Show only the standings."""
    it = run.client.season(choose_season(run, joined(words), which).id)
    if not run.answered(it.raw):
        draw_heading(it)
        draw_standings(it, run.client.me().id or "")


@season.command()
@click.argument("words", nargs=-1, metavar="[SEASON] [FILE.csv]")
@club_option
@click.option("--games", is_flag=True, help="A line for each game, in place of the standings.")
@click.option("--output", "-o", metavar="FILE", help="The file to write. With none, or -, it is standard output.")
@click.option("--force", is_flag=True, help="Overwrite the file if it is there.")
@pass_invocation
def export(
    run: Invocation, words: tuple[str, ...], which: str | None, games: bool, output: str | None, force: bool
) -> None:
    """Write the standings or the games as CSV, for a spreadsheet.

    A file called games.csv gets the games, as in the API.
    """
    if output is None and words and (words[-1].lower().endswith(".csv") or words[-1] == "-"):
        words, output = words[:-1], words[-1]
    if output in (None, "-") and run.as_json:
        raise WrongUsage("CSV and --json cannot share the output. Add --output FILE, or use `season show --json`.")
    games = games or Path(output or "").name.lower() == "games.csv"
    like_a_file = output is None and words and re.search(r"\.[a-zA-Z]{3,7}$", words[-1])
    only_csv = "The export is only CSV, which spreadsheets open. End a file's name in .csv, or give it with -o FILE."
    try:
        it = choose_season(run, joined(words), which)
    except Refused as error:
        if like_a_file and error.code == "not_found":
            raise WrongUsage(only_csv) from error
        raise
    content = run.client.games_csv(it.id) if games else run.client.standings_csv(it.id)
    if output is None or output == "-":
        terminal.say_bytes(content)
        return
    try:
        with Path(output).open("wb" if force else "xb") as file:
            file.write(content)
    except FileExistsError as error:
        raise WrongUsage(f"{output} is there already. Name another file, or add --force.") from error
    except OSError as error:
        raise WrongUsage(f"Cannot write {output}: {error.strerror}.") from error
    if not run.answered({"file": output}):
        say(f"The {'games' if games else 'standings'} of {quoted(it.name)} are in {output}.")
        if not games:
            say("With --games, the file has a line for each game instead.")


@season.command("sit-out")
@season_argument
@club_option
@undo_option
@pass_invocation
def sit_out(run: Invocation, words: tuple[str, ...], which: str | None, undo: bool) -> None:
    """Sit out the rounds that are still to come."""
    with run.advising(season_over=[f"For the next season, there is `{run.program}club sit-out`."]):
        it = run.client.sit_out_rounds(choose_season(run, joined(words), which).id, out=not undo)
    if run.answered(it.raw):
        return
    if undo:
        say(f"You have a seat in any further round of {quoted(it.name)}.")
    else:
        say(f"You sit out any further round of {quoted(it.name)}. Your games that are dealt go on, and count.")
        say("The same command with --undo takes that back.")


@season.command()
@season_argument
@club_option
@yes_option
@pass_invocation
def end(run: Invocation, words: tuple[str, ...], which: str | None, yes: bool) -> None:
    """End a season early, for good."""
    it = run.client.season(choose_season(run, joined(words), which).id)
    if not (yes or it.is_over) and it.you.organises:
        run.check_for_good(
            f"End the season {quoted(it.name)} of {quoted(it.club.name)} for good? No more rounds start, and games "
            "that are under way go on but do not count for it."
        )
    _show(run, run.client.end_season(it.id))


COMMANDS = (seasons, season)
