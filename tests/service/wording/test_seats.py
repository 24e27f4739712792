import pytest

from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.wording.seats import seat_names
from tests.service.web.guest import Guest
from tests.support.mailbox import read_maildir


def test_two_of_a_name_go_by_number_or_by_side():
    house = ["ann", "house:easy", "house:easy"]
    assert seat_names(house) == ["ann", "house:easy (seat 1)", "house:easy (seat 2)"]
    assert seat_names(house, seen_from=0) == ["ann", "house:left", "house:right"]
    gone = ["Former player", "bo", "Former player"]
    assert seat_names(gone, seen_from=1) == ["Former player (right)", "bo", "Former player (left)"]


@pytest.mark.parametrize(
    "name", ["You", "you", "YOU.", "Yоu", "Ｙｏｕ", "Seat 2", "seat_2", "Open seat", "invited friend"]
)
def test_a_name_that_could_pass_for_the_reader_or_a_seat_is_marked(name):
    assert seat_names([name, "Youssef", None]) == [f"Player “{name}”", "Youssef", "Seat 2"]


def test_the_loser_is_not_told_that_they_won(club):
    trio = [club.join(name, email=f"p{seat}@example.org") for seat, name in enumerate(["You", "bo", "cy"])]
    game = club.playing(trio, rules={"target": 1})
    for seat in (1, 2, 0):
        assert trio[seat].act(game, "pass").ok
    assert trio[0].game(game)["winner"] == 0
    mail_courier(club.store).send_due()
    mail, browser = read_maildir(club.store.settings.maildir, "p1@example.org")[-1], Guest(club, trio[1])
    story = trio[1].get(f"/v1/games/{game}/story").ok["lines"][-1]["text"]
    for told in (mail.subject, mail.text, story, browser.read(f"/games/{game}"), browser.read("/")):
        told = told.replace("</bdi>", "")
        assert "Player “You” won" in told
        assert "You won" not in told
