"""The commands under `club` that are for its organiser."""

import click

from parcellus_client.cli.command_kinds import Command, yes_option
from parcellus_client.cli.commands.competing.club_words import club_and_name, club_named, club_option, joined
from parcellus_client.cli.invocation import Invocation, pass_invocation, refusal
from parcellus_client.cli.output.clubs import draw_invitations, draw_link
from parcellus_client.cli.output.wording import player_name, quoted
from parcellus_client.cli.pick_club import choose_club, folded, mind_twins
from parcellus_client.cli.terminal import say
from parcellus_client.cli.typed_addresses import read_addresses
from parcellus_client.club import Club

name_argument = click.argument("words", nargs=-1, required=True, metavar="[CLUB] NAME")


def my_own_club(run: Invocation, typed: str | None) -> Club:
    """Nobody is asked a question about something that they may not do."""
    club = choose_club(run, typed, to_organise=True)
    if not club.is_mine:
        why = f"Only the organiser of {quoted(club.name)} can do that, and that is {player_name(club.organiser)}."
        raise refusal(403, "not_organiser", why)
    return club


def _member(run: Invocation, club: Club, typed: str) -> str:
    for name in sorted(club.members, key=lambda name: name.casefold() != typed.strip().casefold()):
        if folded(name) == folded(typed):
            return name
    with run.advising(not_found=[f"`{run.program}club show {club.id}` lists the members."]):
        raise refusal(404, "not_found", f"No member of {quoted(club.name)} is called {quoted(typed[:60])}.")


@click.command(cls=Command)
@click.argument("words", nargs=-1, required=True, metavar="[CLUB] ADDRESS...")
@club_option
@pass_invocation
def invite(run: Invocation, words: tuple[str, ...], which: str | None) -> None:
    """Invite people by e-mail."""
    first = next((at for at, word in enumerate(words) if "@" in word), 0) if which is None else 0
    club = my_own_club(run, joined(words[:first]) if first else which)
    addresses = read_addresses(words[first:])
    with run.advising(email_not_confirmed=[f"Or send them the link yourself: {run.program}club link {club.id}"]):
        club = run.client.invite_to_club(club.id, addresses)
    if not run.answered(club.raw):
        say(f"The invitations to {quoted(club.name)}:")
        draw_invitations(club)


@click.command(cls=Command)
@click.argument("words", nargs=-1, required=True, metavar="[CLUB] ADDRESS")
@club_option
@pass_invocation
def withdraw(run: Invocation, words: tuple[str, ...], which: str | None) -> None:
    """Withdraw an invitation."""
    which, typed = club_and_name(words, which)
    club = my_own_club(run, which)
    wanted = folded(" ".join(read_addresses([typed])))
    meant = [it for it in club.invitations or () if wanted in (it.id, folded(it.to))]
    if not meant:
        with run.advising(not_found=[f"`{run.program}club show {club.id}` lists those that it has."]):
            raise refusal(404, "not_found", f"{quoted(club.name)} has no invitation to {quoted(typed[:320])}.")
    run.client.withdraw_club_invitation(club.id, meant[0].id)
    if not run.answered({}):
        say(f"The invitation of {meant[0].to} to {quoted(club.name)} is withdrawn.")


@click.command(cls=Command)
@click.argument("words", nargs=-1, metavar="[CLUB]")
@club_option
@click.option("--renew", "--new", is_flag=True, help="End the link, and make another.")
@yes_option
@pass_invocation
def link(run: Invocation, words: tuple[str, ...], which: str | None, renew: bool, yes: bool) -> None:
    """Show the link by which people join, or renew it."""
    club = my_own_club(run, club_named(words, which))
    if renew and not yes:
        run.check_for_good(f"End the link to {quoted(club.name)} for all who have it, and make another?")
    if renew:
        club = run.client.renew_club_link(club.id)
    if not run.answered(club.raw):
        draw_link(club)
        say()
        say("The link before it is ended." if renew else f"`{run.program}club link {club.id} --renew` ends it.")


@click.command(cls=Command)
@name_argument
@club_option
@yes_option
@pass_invocation
def remove(run: Invocation, words: tuple[str, ...], which: str | None, yes: bool) -> None:
    """Remove a member."""
    which, typed = club_and_name(words, which)
    club = my_own_club(run, which)
    name = _member(run, club, typed)
    # The server would take it for leaving, which can delete the club.
    if name == club.organiser:
        raise refusal(409, "is_organiser", f"That is you. To leave, run `{run.program}club leave {club.id}`.")
    if not yes:
        question = f"Remove {player_name(name)} from {quoted(club.name)}?"
        run.check_for_good(f"{question} They can come back only by a newer link or invitation.")
    run.client.remove_from_club(club.id, name)
    if not run.answered({}):
        say(f"{player_name(name)} is removed from {quoted(club.name)}. Any games of theirs that are dealt go on.")


@click.command("hand-on", cls=Command)
@name_argument
@club_option
@yes_option
@pass_invocation
def hand_on(run: Invocation, words: tuple[str, ...], which: str | None, yes: bool) -> None:
    """Make another member the organiser."""
    which, typed = club_and_name(words, which)
    club = my_own_club(run, which)
    name = _member(run, club, typed)
    if not yes and name != club.organiser:
        question = f"Hand {quoted(club.name)} on to {player_name(name)}?"
        run.check_for_good(f"{question} That ends its link, and only they can hand it back.")
    club = run.client.hand_on_club(club.id, name)
    if not run.answered(club.raw):
        say(f"{player_name(club.organiser)} organises {quoted(club.name)}. You are still a member.")


@click.command(cls=Command)
@name_argument
@club_option
@pass_invocation
def rename(run: Invocation, words: tuple[str, ...], which: str | None) -> None:
    """Give a club another name. Put quotes round one that has spaces."""
    which, name = club_and_name(words, which)
    before = my_own_club(run, which)
    mind_twins(run, name, renamed=before.id)
    club = run.client.rename_club(before.id, name)
    if not run.answered(club.raw):
        say(f"{quoted(before.name)} is now called {quoted(club.name)}.")


COMMANDS = (invite, withdraw, link, remove, hand_on, rename)
