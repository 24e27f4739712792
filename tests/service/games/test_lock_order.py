"""Two requests, of which the second starts while the first holds its locks. Only PostgreSQL lets them overlap."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest
from sqlalchemy import text

from parcellus_service.games import account_changes, joining
from tests.support.live import eventually

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)
JO = "jo@example.net"
_WAITING = text("SELECT 1 FROM pg_locks WHERE NOT granted")


@pytest.fixture
def overlap(club, monkeypatch):
    def run(first, module, step, second):
        real, started = getattr(module, step), []

        def someone_waits():
            with club.store.read() as tx:
                return tx.execute(_WAITING).first()

        def after_the_second_has_started(*arguments):
            started.append(pool.submit(second))
            eventually(someone_waits)
            return real(*arguments)

        monkeypatch.setattr(module, step, after_the_second_has_started)
        with ThreadPoolExecutor() as pool:
            return first().status, started[0].result().status

    return run


def test_joining_a_player_while_a_rematch_is_joined(club, overlap):
    club.join("jo", email=JO)
    guest, bo, _ = club.trio(kind="human")
    old = guest.start("bo", "cy", title="Friday")
    assert guest.post(f"/v1/games/{old}/cancel").ok and guest.post(f"/v1/games/{old}/rematch").ok
    assert club.stranger.post("/v1/logins", {"email": JO}).ok
    join = partial(guest.post, "/v1/tokens", {"code": club.code_for(JO), "join": True})
    assert overlap(join, joining, "_leave_one_seat", partial(bo.post, f"/v1/games/{old}/rematch")) == (201, 201)


def test_confirming_an_address_while_a_game_is_called_off(club, overlap):
    ann, jo = club.join("ann"), club.join("jo", "human", JO)
    cancel = partial(ann.post, f"/v1/games/{ann.start('jo', 'open')}/cancel")
    assert jo.patch("/v1/me", {"email": "new@example.net"}).ok
    confirm = partial(jo.post, "/v1/me/email/confirm", {"code": club.code_for("new@example.net")})
    assert overlap(confirm, account_changes, "mail_open_turns", cancel) == (200, 200)
