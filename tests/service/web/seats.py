"""Getting a test to a seat: in a real browser, or by plain requests to the app in this process."""

import re

from parcellus_service.games.seat_tokens import link_for
from tests.support.live import eventually
from tests.support.mailbox import read_maildir

SHORT = {"rules": {"target": 4}}


def sit_down(page, member, game_id, path=""):
    page.context.add_cookies([{"name": "parcellus", "value": member.token, "url": member.club.url}])
    page.goto(f"{member.club.url}/games/{game_id}{path}")
    return page


def mail_to(server, address, subject=""):
    """The newest mail whose subject has those words, once there is one."""

    def arrived():
        return [mail for mail in read_maildir(server.data_dir / "mail", address) if subject in mail.subject.lower()]

    return eventually(arrived)[-1]


def join_by_mail(server, club, name):
    member = club.join(name, email=f"{name}@example.org", confirmed=False)
    assert member.post("/v1/me/email/confirm", {"code": mail_to(server, f"{name}@example.org").code}).ok
    return member


def link_of(club, game_id, seat, address):
    with club.store.write() as tx:
        return "/t/" + link_for(tx, game_id, seat, address).rpartition("/")[2]


class Tab:
    """A logged-in browser with no script."""

    def __init__(self, member, game_id):
        self.member, self.game_id, self.path = member, game_id, f"/games/{game_id}"
        self.client = member.club.app.test_client()
        self.client.set_cookie("parcellus", member.token)

    def get(self, path=""):
        return self.client.get(self.path + path)

    def fields(self):
        return dict(re.findall(r'type="hidden" name="(csrf|turn)" value="([^"]*)"', self.get().text))

    def post(self, **fields):
        return self.client.post(f"{self.path}/move", data={**self.fields(), **fields})
