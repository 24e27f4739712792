"""Commands for a club's members. `organising.py` adds the organiser's."""

import click

from parcellus_client.cli.command_kinds import Command, Group, yes_option
from parcellus_client.cli.commands.competing import organising
from parcellus_client.cli.commands.competing.club_words import club_named, club_option, undo_option
from parcellus_client.cli.commands.playing import join
from parcellus_client.cli.invocation import Invocation, pass_invocation, refusal
from parcellus_client.cli.output.clubs import club_line, draw_club
from parcellus_client.cli.output.seasons import season_line
from parcellus_client.cli.output.wording import quoted
from parcellus_client.cli.pick_club import NO_CLUBS, choose_club, mind_twins, my_clubs
from parcellus_client.cli.terminal import say

RECENT_SEASONS = 3


@click.command(cls=Command)
@pass_invocation
def clubs(run: Invocation) -> None:
    """List your clubs."""
    found = my_clubs(run)
    if not run.answered({"clubs": [it.raw for it in found], "next": None}):
        for line in [club_line(it) for it in found] or [NO_CLUBS]:
            say(line)


@click.group(cls=Group, invoke_without_command=True)
@click.pass_context
def club(context: click.Context) -> None:
    """Make, join and run a club, whose members play seasons.

    CLUB is a club's name, the start of it, or its id. Leave it out if you have just one.
    """
    if context.invoked_subcommand is None:
        context.invoke(clubs)


@club.command("new")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
@pass_invocation
def new_club(run: Invocation, name: tuple[str, ...]) -> None:
    """Make a club, as its organiser."""
    mind_twins(run, " ".join(name))
    made = run.client.create_club(" ".join(name))
    if not run.answered(made.raw):
        draw_club(made)
        say()
        say(f"`{run.program}club invite ADDRESS` invites by mail.")
        say(f"With three players, `{run.program}season start NAME --rounds N` starts a season.")


@club.command("show")
@click.argument("words", nargs=-1, metavar="[CLUB]")
@club_option
@pass_invocation
def show_club(run: Invocation, words: tuple[str, ...], which: str | None) -> None:
    """Show a club's members and latest seasons."""
    it = choose_club(run, club_named(words, which))
    if run.answered(it.raw):
        return
    draw_club(it)
    if latest := run.client.seasons(it.id, limit=RECENT_SEASONS):
        say()
        say("Latest seasons:")
    for season in latest:
        say(f"  {season_line(season, it)}")


@club.command("join")
@click.argument("link")
@join.name_option
@join.email_option
@pass_invocation
def join_club(run: Invocation, link: str, name: str | None, email: str | None) -> None:
    """Join a club by its link, signing up if need be.

    By joining, you agree to be seated in its seasons, rated ones too.
    """
    join.join_club(run, link, name, email)


@club.command("sit-out")
@click.argument("words", nargs=-1, metavar="[CLUB]")
@club_option
@undo_option
@pass_invocation
def sit_out(run: Invocation, words: tuple[str, ...], which: str | None, undo: bool) -> None:
    """Sit out the club's next season."""
    it = run.client.sit_out_next_season(choose_club(run, club_named(words, which)).id, out=not undo)
    if run.answered(it.raw):
        return
    if undo:
        say(f"You can be seated in the next season of {quoted(it.name)}.")
    else:
        say(f"You sit out the next season of {quoted(it.name)}. The same command with --undo takes that back.")
    for latest in run.client.seasons(it.id, limit=1):
        if not latest.is_over and (mine := run.client.season(latest.id).you).plays and mine.sits_out == undo:
            command = f"{run.program}season sit-out {latest.id}{' --undo' if undo else ''}"
            say(f"{quoted(latest.name)} is running. To do the same for its remaining rounds: {command}")


@club.command("leave")
@click.argument("words", nargs=-1, metavar="[CLUB]")
@club_option
@yes_option
@pass_invocation
def leave_club(run: Invocation, words: tuple[str, ...], which: str | None, yes: bool) -> None:
    """Leave a club. If you are its last member, it is deleted with its seasons."""
    it = choose_club(run, club_named(words, which))
    called, alone = quoted(it.name), len(it.members) == 1
    if it.is_mine and not alone:
        raise refusal(409, "is_organiser", f"You organise {called}. First run `{run.program}club hand-on NAME`.")
    if not yes and alone:
        run.check_for_good(f"You are the last member of {called}. Leave, and delete it with its seasons?")
    elif not yes:
        run.check_for_good(f"Leave {called}? You can come back only by its link or an invitation.")
    run.client.leave_club(it.id)
    if run.answered({}):
        return
    if alone:
        say(f"You have left {called} as its last member, so it is deleted with its seasons.")
        say("Any games of yours that are dealt go on.")
    else:
        say(f"You have left {called}. Any games of yours that are dealt go on.")


for command in organising.COMMANDS:
    club.add_command(command)

COMMANDS = (clubs, club)
