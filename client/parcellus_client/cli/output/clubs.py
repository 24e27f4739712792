"""A club on a terminal."""

from parcellus_client.cli.output.grid import draw_grid
from parcellus_client.cli.output.wording import counted, player_name, quoted
from parcellus_client.cli.terminal import say, styled
from parcellus_client.cli.times import local_time
from parcellus_client.club import Club, ClubPreview

CONSENT = (
    "By joining, you agree to be seated in the club's seasons, rated ones too, without being asked each time. "
    "You can sit a season out, or leave."
)


def club_line(club: Club) -> str:
    organiser = "you organise it" if club.is_mine else f"organised by {player_name(club.organiser)}"
    return f"{club.id}  {quoted(club.name)}  ({counted(len(club.members), 'member')}; {organiser})"


def club_invitation(club: ClubPreview) -> str:
    members = counted(club.member_count, "member")
    return f"{player_name(club.organiser)} invites you to the club {quoted(club.name)}, which has {members}."


def draw_club(club: Club) -> None:
    say(styled(f"Club {quoted(club.name)} ({club.id})", bold=True, fg="cyan"))
    rows = [[player_name(name), _note(club, name)] for name in club.members]
    draw_grid([counted(len(rows), "member"), ""], rows, to_left=(0, 1))
    if club.invitations:
        say()
        draw_invitations(club)
    if club.invite_url:
        say()
        draw_link(club)


def _note(club: Club, name: str) -> str:
    notes = {"organiser": name == club.organiser, "sits out the next season": name in club.sitting_out}
    return ", ".join(note for note, holds in notes.items() if holds)


def draw_invitations(club: Club) -> None:
    rows = [[it.to, it.state, local_time(it.expires_at, "%Y-%m-%d")] for it in club.invitations or ()]
    draw_grid(["invited", "state", "until"], rows, to_left=(0, 1, 2))


def draw_link(club: Club) -> None:
    say(f"Whoever has this link can join {quoted(club.name)}, in a browser or with `parcellus join LINK`:")
    say()
    say("    ", styled(club.invite_url or "", bold=True, fg="cyan"))
