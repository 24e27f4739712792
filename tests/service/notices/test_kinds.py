import json

import pytest
from sqlalchemy import delete, insert

from parcellus_service.games.store.card_table import load_table
from parcellus_service.mail.letters.declaring import LETTERS
from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.notices.kinds import KINDS, NoticeKind
from parcellus_service.players.player import player_named
from tests.support.mailbox import read_maildir
from tests.support.tables import notices

ANSWER = {"title": "Got it", "says": ["You passed."]} | dict.fromkeys(
    ("shows_game", "shows_rules", "failed", "farewell", "seatless"), False
)


def send_row(club, game, kind, details, of_turn=False):
    """The mail for one row to seat 1, written as the first release wrote it."""
    with club.store.write() as tx:
        bo = player_named(tx, "bo")
        turn = load_table(tx, game).game.turns[1] if of_turn else None
        row = {"id": kind, "kind": kind, "details": json.dumps(details), "state": "pending", "attempts": 0}
        place = {"player_id": bo.id, "address": bo.email, "game_id": game, "seat": 1, "turn": turn}
        tx.execute(delete(notices))
        tx.execute(insert(notices), {**row, **place, "created_at": tx.now, "due_at": tx.now})
    mail_courier(club.store).send_due()
    return read_maildir(club.store.settings.maildir, bo.email)


@pytest.mark.parametrize(
    ("kind", "details", "words"),
    [
        ("turn", {}, "Your turn"),
        ("reminder", {}, "Still your turn"),
        ("missed", {"did": "gave 9C, JD and KH"}, "A stand-in gave"),
        ("answer", {"answer": ANSWER, "in_reply_to": "<a@example.org>"}, "You passed."),
        ("webhook_off", {"reason": "it answered 410 Gone"}, "because it answered 410 Gone"),
    ],
)
@pytest.mark.slow
def test_a_row_queued_by_the_first_release_is_sent(club, kind, details, words):
    game = club.playing(club.trio(mail=True))
    (mail,) = send_row(club, game, kind, details, of_turn=not details)
    assert words in mail.text
    assert mail.message["In-Reply-To"] == details.get("in_reply_to")


def test_so_is_its_row_for_a_seat_that_the_stand_in_has_taken(club):
    trio = club.trio(mail=True)
    game = club.playing(trio, turn_seconds=60)
    club.wait(mail_courier(club.store).send_due, seconds=60 * 7)
    assert trio[1].game(game)["seats"][1]["stand_in"]
    mail = send_row(club, game, "stand_in", {"did": "gave 9C, JD and KH"})[-1]
    assert "A stand-in gave 9C, JD and KH for you." in mail.text


def test_a_row_of_an_unknown_kind_waits_and_is_not_lost(club):
    assert send_row(club, club.playing(club.trio(mail=True)), "from_a_newer_node", {}) == []
    assert [notice.state for notice in club.notices()] == ["pending"]


def test_every_kind_that_is_mailed_has_a_letter():
    assert {kind.name for kind in LETTERS} == set(KINDS) - {"test"}


def test_two_kinds_cannot_share_a_name():
    with pytest.raises(TypeError, match="called turn"):
        type("Twin", (NoticeKind,), {"name": "turn"})
