"""Someone at the pages of clubs, and the links that lead there."""

from urllib.parse import urlsplit

from parcellus_service.clubs.tokens import invitation_url
from parcellus_service.storage.ids import new_id
from tests.service.web.guest import Guest

SEASON = {"name": "Зима", "rounds": "2", "length": "short", "preset": "standard", "clock": "86400", "wait": "86400"}


class Visitor(Guest):
    def press(self, path, do=None, **typed):
        """Send a form to `path`, with this browser's guard."""
        return self.post((path, {"csrf": self.form("/login")[1]["csrf"], "do": do}), **typed)

    def status(self, path):
        return self.client.get(path).status_code


def link_to(organiser, club_id):
    return urlsplit(organiser.get(f"/v1/clubs/{club_id}").ok["invite_url"]).path


def invited(organiser, club_id, address):
    """Invites an address, and returns a personal link such as its mail has."""
    assert organiser.post(f"/v1/clubs/{club_id}/invitations", {"addresses": [address]}).ok
    with organiser.club.store.write() as tx:
        return urlsplit(invitation_url(tx, new_id(), club_id, address)).path
