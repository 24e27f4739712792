"""The calls of `Client` that are about a club."""

from collections.abc import Iterator, Sequence
from functools import partial

from parcellus_client.address import CLUB_LINK, split_link
from parcellus_client.calls.connection import Connection, given, keyed, segment
from parcellus_client.club import Club, ClubPreview
from parcellus_client.page import Page, every_item, read_page


class ClubCalls(Connection):
    def create_club(self, name: str, *, idempotency_key: str | None = None) -> Club:
        """Make a club, as its organiser. Give a key to make your own repeats safe as well."""
        headers = keyed(idempotency_key)
        return self._request("POST", "/clubs", Club.from_json, body={"name": name}, headers=headers, repeatable=True)

    def clubs(self, *, limit: int | None = None, cursor: str | None = None) -> Page[Club]:
        """A page of my clubs, oldest first."""
        query = given(limit=limit, cursor=cursor)
        return self._request("GET", "/clubs", partial(read_page, Club, "clubs"), query=query)

    def all_clubs(self) -> Iterator[Club]:
        return every_item(lambda cursor: self.clubs(cursor=cursor))

    def club(self, club_id: str) -> Club:
        return self._request("GET", club_path(club_id), Club.from_json)

    def rename_club(self, club_id: str, name: str) -> Club:
        return self._request("PATCH", club_path(club_id), Club.from_json, body={"name": name}, repeatable=True)

    def hand_on_club(self, club_id: str, name: str) -> Club:
        """Make this member the organiser in my place. That ends the club's link."""
        return self._request("PATCH", club_path(club_id), Club.from_json, body={"organiser": name})

    def renew_club_link(self, club_id: str) -> Club:
        """End the club's link, and make another."""
        return self._request("POST", f"{club_path(club_id)}/link", Club.from_json)

    def club_invite(self, link: str) -> ClubPreview:
        """The club that a link, or its token, invites to. It is always this client's server that is asked."""
        return self._request("GET", _invite_path(link), ClubPreview.from_json)

    def join_club(self, link: str) -> Club:
        """Joining is consent to be seated in the club's seasons, rated ones too. A repeat changes nothing."""
        return self._request("POST", f"{_invite_path(link)}/join", Club.from_json, repeatable=True)

    def invite_to_club(self, club_id: str, addresses: Sequence[str]) -> Club:
        """Have these addresses mailed. If one of them is refused, nobody is invited."""
        body = {"addresses": [addresses] if isinstance(addresses, str) else list(addresses)}
        return self._request("POST", f"{club_path(club_id)}/invitations", Club.from_json, body=body)

    def withdraw_club_invitation(self, club_id: str, invitation_id: str) -> None:
        self._request("DELETE", f"{club_path(club_id)}/invitations/{segment(invitation_id)}", dict)

    def remove_from_club(self, club_id: str, name: str) -> None:
        self._request("DELETE", f"{club_path(club_id)}/members/{segment(name)}", dict)

    def leave_club(self, club_id: str) -> None:
        """When its last member leaves, a club is deleted with its seasons."""
        self._request("POST", f"{club_path(club_id)}/leave", dict)

    def sit_out_next_season(self, club_id: str, *, out: bool = True) -> Club:
        """`out=False` takes that back."""
        return self._request("PUT" if out else "DELETE", f"{club_path(club_id)}/sit-out", Club.from_json)


def club_path(club_id: str) -> str:
    return f"/clubs/{segment(club_id)}"


def _invite_path(link: str) -> str:
    # With no token at all, the path would be another route's.
    return f"/club-invites/{segment(split_link(link, CLUB_LINK)[1] or '-')}"
