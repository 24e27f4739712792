"""Whose language a mail is in, and changing it by reply."""

import pytest

from parcellus_service.mail.replies.handler import receive
from tests.service.mail.speakers import in_charset, offers, speak

ON_SQLITE = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
NEW = "new@example.org"


def language(mail):
    assert f'<html lang="{mail.message["Content-Language"]}">' in mail.html
    return mail.message["Content-Language"]


def invite(host, to):
    if to == "table":
        host.start(NEW, "house:easy")
    else:
        path = f"/v1/clubs/{host.post('/v1/clubs', {'name': 'Chess'}).ok['id']}"
        assert host.post(f"{path}/invitations", {"addresses": [NEW]}).ok


def newcomer(club, post):
    club.stranger.post("/v1/logins", {"email": NEW})
    return post(NEW)[-1]


@ON_SQLITE
@pytest.mark.parametrize("to", ["table", "club"])
def test_a_newcomer_has_the_inviters_language_and_a_cyrillic_name(club, post, to):
    invite(speak(club.join("ann", "human", "ann@example.org"), "ru"), to)
    (mail,) = post(NEW)
    assert (language(mail), offers(mail)) == ("ru", ["да", "нет"])
    assert "“language en”" in mail.text and "language de" in mail.text and "language ru" not in mail.text
    receive(club.store, in_charset(mail, "да", "cp1251", "Ольга Петрова"))
    post()
    login = newcomer(club, post)
    assert language(login) == "ru" and "Ольга" in login.text and login.code


@pytest.mark.parametrize("to", ["table", "club"])
def test_someone_who_is_invited_can_choose_another_before_answering(club, post, reply, to):
    invite(club.join("ann", "human", "ann@example.org"), to)
    (again,) = reply(post(NEW)[0], "language de")
    assert (language(again), offers(again)) == ("de", ["ja", "nein"])
    assert language(reply(again, "ja")[0]) == language(newcomer(club, post)) == "de"


@ON_SQLITE
@pytest.mark.parametrize("to", ["table", "club"])
def test_a_player_is_invited_in_their_own(club, post, to):
    speak(club.join("Neu", "human", NEW), "de")
    invite(speak(club.join("ann", "human", "ann@example.org"), "ru"), to)
    assert language(post(NEW)[0]) == "de"


@ON_SQLITE
@pytest.mark.parametrize(("typed", "code", "queen"), [("язык русский", "ru", "Д♣"), ("sprache deutsch", "de", "D♣")])
def test_the_open_turn_comes_again_in_the_new_language(turn, reply, typed, code, queen):
    trio, game, mail = turn
    (again,) = reply(mail, typed)
    assert language(again) == trio[1].get("/v1/me").ok["language"] == code
    assert offers(again)[0] == queen and f"<b>{queen}</b>" in again.html
    reply(again, queen)
    assert "QC" in [event.get("card") for event in trio[1].events(game)]


@ON_SQLITE
def test_an_unknown_language_is_refused_by_naming_those_that_exist(turn, reply):
    (answer,) = reply(turn[2], "language Elvish")
    assert all(name in answer.text for name in ("Elvish", "English", "Deutsch", "Русский"))
    assert turn[0][1].get("/v1/me").ok["language"] == "en"


@ON_SQLITE
def test_a_mail_from_before_a_change_is_answered_in_its_own_words(turn, reply):
    trio, game, mail = turn
    (russian,) = reply(mail, "language ru")
    speak(trio[1], "de")
    assert language(reply(russian, "дама треф")[0]) == "de"
    assert "QC" in [event.get("card") for event in trio[1].events(game)]


@ON_SQLITE
def test_a_refusal_is_in_the_senders_language(turn, reply):
    speak(turn[0][1], "ru")
    (answer,) = reply(turn[2], "KH")
    callout = answer.text.split("\n\n")[2]
    assert "К♥" in callout and not any(letter.isascii() and letter.isalpha() for letter in callout)
