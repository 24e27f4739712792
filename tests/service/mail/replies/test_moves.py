import pytest

from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.mail.reading.marks import MARKER
from parcellus_service.mail.replies import handler
from parcellus_service.mail.replies.handler import MAX_BYTES, Receipt, receive
from tests.support.mailbox import reply_to


def parcel(member, game_id):
    return member.game(game_id)["deal"]["parcel"]


def test_a_turn_mail_asks_for_a_reply_and_carries_its_token_three_times(club, turn):
    _, _, mail = turn
    assert mail.text.splitlines()[0] == MARKER
    assert mail.message["Reply-To"] == f"parcellus+{mail.token}@localhost"
    assert mail.token in mail.id
    assert mail.token in mail.subject
    assert mail.token not in str(club.stored())


@pytest.mark.parametrize(
    "lost",
    [
        {},
        {"To": "parcellus@localhost"},
        {"To": "parcellus@localhost", "In_Reply_To": None},
    ],
)
@pytest.mark.slow
def test_a_reply_plays_the_card_whichever_copy_of_the_token_is_left(turn, reply, lost):
    (ann, _, _), game_id, mail = turn
    reply(mail, "q♣", **lost)
    assert parcel(ann, game_id) == ["JS", "QC"]


def test_only_the_first_mailed_move_of_a_game_is_acknowledged(turn, reply, post):
    (ann, _, cy), game_id, mail = turn
    (answer,) = reply(mail, "QC", sender="elsewhere@example.net")
    assert (answer.to, "You played Q♣" in answer.text) == ("bo@example.org", True)
    assert cy.act(game_id, "pass").ok
    assert ann.act(game_id, "pass").ok
    (second,) = post()
    assert reply(second, "AC") == []
    assert parcel(ann, game_id) == ["JS", "QC", "AC"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("KH", "is red"),
        ("AS", "do not hold"),
        ("TH", "You wrote “TH”"),
        ("should I play QC?", "Did you mean Q♣?"),
        ("", ""),
    ],
)
def test_an_illegal_or_unclear_reply_moves_nothing_and_can_be_put_right(turn, reply, typed, said):
    (ann, _, _), game_id, mail = turn
    (answer,) = reply(mail, typed)
    assert said in answer.text
    assert "Reply “QC”" in answer.text
    assert parcel(ann, game_id) == ["JS"]
    reply(answer, "QC")
    assert parcel(ann, game_id) == ["JS", "QC"]


def test_a_late_reply_is_not_played_on_a_later_turn(turn, reply, post):
    (ann, bo, cy), game_id, old = turn
    for member, action in ((bo, {"card": "QC"}), (cy, {}), (ann, {})):
        assert member.act(game_id, "play" if action else "pass", **action).ok
    (new,) = post()
    (answer,) = reply(old, "AC")
    assert "That turn is over: you played Q♣" in answer.text
    assert (answer.token, parcel(ann, game_id)) == (new.token, ["JS", "QC"])


def test_second_thoughts_in_a_later_mail_are_told_what_was_played(turn, reply):
    (ann, _, _), game_id, mail = turn
    reply(mail, "QC")
    (answer,) = reply(mail, "sorry I meant AC")
    said = " ".join(answer.text.split())
    assert "That turn is over: you played Q♣" in said
    assert ("cannot be taken back" in said, "for certain" in said) == (True, False)
    assert parcel(ann, game_id) == ["JS", "QC"]


def test_a_mail_with_no_turn_cannot_carry_a_move(turn, reply, post):
    (ann, _, cy), game_id, mail = turn
    (acknowledgement,) = reply(mail, "QC")
    assert cy.act(game_id, "pass").ok
    assert ann.act(game_id, "pass").ok
    (answer,) = reply(acknowledgement, "AC")
    assert "not about a turn" in answer.text
    assert parcel(ann, game_id) == ["JS", "QC"]


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["QC", "KH", "status"])
@pytest.mark.parametrize("headers", [{}, {"Message_ID": None}])
def test_the_same_message_twice_gets_one_answer(club, turn, post, typed, headers):
    raw = reply_to(turn[2], typed, **headers)
    assert [receive(club.store, raw), receive(club.store, raw)] == [Receipt.HANDLED] * 2
    assert len(post(to="bo@example.org")) == 1


@pytest.mark.slow
def test_a_seat_gets_ten_answers_a_day(club, turn, reply):
    assert sum(len(reply(turn[2], "status")) for _ in range(12)) == 10
    club.clock.advance(days=1)
    assert len(reply(turn[2], "status")) == 1


def test_help_tells_the_rules_and_name_renames(turn, reply):
    (_, bo, _), _, mail = turn
    assert "the last to" in reply(mail, "help")[0].text
    assert "is taken" in reply(mail, "name Ann")[0].text
    reply(mail, "name Bodil")
    assert bo.get("/v1/me").ok["name"] == "Bodil"


def test_a_false_token_or_a_machine_gets_nothing_and_changes_nothing(club, turn, post):
    mail, before = turn[2], club.stored()
    forged = reply_to(mail, "QC").replace(mail.token.encode(), b"a" * 20)
    assert receive(club.store, forged) is Receipt.NOT_OURS
    assert receive(club.store, reply_to(mail, "QC", Auto_Submitted="auto-replied")) is Receipt.HANDLED
    assert receive(club.store, mail.raw) is Receipt.HANDLED
    assert receive(club.store, reply_to(mail, "QC") + b" " * MAX_BYTES) is Receipt.TOO_LARGE
    assert (club.stored(), post()) == (before, [])


def test_a_message_that_breaks_the_reader_is_kept_for_the_host(club, turn, monkeypatch, caplog):
    raw = reply_to(turn[2], "QC")
    monkeypatch.setattr(handler, "parse", lambda *_: {}[turn[2].token])
    assert receive(club.store, raw) is Receipt.SET_ASIDE
    (kept,) = (club.store.settings.data_dir / "set-aside/new").iterdir()
    assert kept.read_bytes() == raw.replace(b"\r\n", b"\n")
    assert kept.name in caplog.text
    assert turn[2].token not in caplog.text


def test_with_no_route_mail_does_not_ask_for_replies(open_club, smtp):
    club = open_club(**smtp.settings())
    club.playing(club.trio(mail=True))
    mail_courier(club.store).send_due()
    (mail,) = smtp.mails
    assert "reply" not in (mail.text + mail.html).lower()
    assert "parcellus play QC" in mail.text
