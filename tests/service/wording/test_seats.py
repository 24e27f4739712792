import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.wording.cutting import width
from parcellus_service.wording.seats import seat_names, short_names
from tests.service.web.guest import Guest
from tests.support.mailbox import read_maildir


def test_two_of_a_name_go_by_number_or_by_side():
    house = ["ann", "house:easy", "house:easy"]
    assert seat_names(house) == ["ann", "house:easy (seat 1)", "house:easy (seat 2)"]
    assert seat_names(house, seen_from=0) == ["ann", "Left bot", "Right bot"]
    assert seat_names(["house:hard", "bo", "house:hard"], seen_from=0) == ["Hard bot", "bo", "Right bot"]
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


@pytest.mark.parametrize("name", ["Easy bot", "left_BOT", "HardBot", "Medium b0t", "Еasy bot", "Right bot 2 and more"])
def test_a_player_does_not_pass_for_a_house_bot(name):
    names = seat_names([name, "counting bot", "house:easy"], seen_from=0)
    assert names == [f"Player “{name}”", "counting bot", "Easy bot"]


def test_pages_and_mail_label_the_house_while_the_api_names_it(club):
    ann, bo = club.join("ann"), club.join("bo", email="bo@example.org")
    browser, waiting = Guest(club, ann), ann.start("house:easy", "open")
    link = ann.game(ann.start("house:easy", "invite:link"))["invite_url"]
    over = ann.start("house:easy", "house:medium")
    assert ann.send(over, {"type": "resign"}).ok
    pages = [browser.read(path) for path in ("/", "/lobby", "/new", f"/games/{waiting}", f"/games/{over}")]
    pages += [browser.read(f"/games/{waiting}/seat?number=1"), browser.read(f"/games/{over}/replay")]
    pages += [Guest(club, bo).read(link[link.index("/join/") :])]
    for page in pages:
        assert "Easy bot" in page
        assert "house:" not in re.sub(r'value="house:\w+"', "", page)
    assert ann.game(ann.start("bo", "house:easy"))["seats"][2]["name"] == "house:easy"
    mail_courier(club.store).send_due()
    mail = read_maildir(club.store.settings.maildir, "bo@example.org")[-1]
    assert "Easy bot" in mail.text
    assert "house:easy" not in mail.text


@pytest.mark.parametrize(
    ("names", "most", "short"),
    [
        (["ann", "Medium bot", "Bartholomew Smith"], 10, ["ann", "Medium bot", "Bartholom…"]),
        (
            ["Alexandra Petrovna Ivanova", "Alexandra Petrovna Sidorova", "You"],
            14,
            ["Alexan…Ivanova", "Alexa…Sidorova", "You"],
        ),
        (["tournament_player_01", "tournament_player_02", "bo"], 10, ["tou…yer_01", "tou…yer_02", "bo"]),
        (["山田山田山田太郎", "山田山田山田次郎", "bo"], 11, ["山田山…太郎", "山田山…次郎", "bo"]),
        (["x\u0323\u0301" * 9, "क्षि" * 9, "bo"], 4, ["x\u0323\u0301" * 3 + "…", "क्षि" * 3 + "…", "bo"]),
        (["W" * 20, "W" * 21, "bo"], 8, ["WWWWW…#1", "WWWWW…#2", "bo"]),
    ],
)
def test_a_long_name_keeps_its_start_and_what_tells_it_apart(names, most, short):
    assert short_names(names, most) == short


_NAME = st.text("ab 山", min_size=1, max_size=10).map(lambda end: " ".join(f"Alexandra a{end}".split()))


@given(st.lists(_NAME, min_size=3, max_size=3, unique=True), st.integers(8, 16))
def test_short_names_differ_and_fit(names, most):
    short = short_names(names, most)
    assert len(set(short)) == 3
    assert max(map(width, short)) <= most
