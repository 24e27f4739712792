"""Whose language a mail is in, and changing it by reply."""

import re

import pytest

from parcellus_service.mail.replies.handler import receive
from parcellus_service.players.mailboxes import mailbox_of
from parcellus_service.players.player import owner_of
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
    top = "".join(mail.text.split("\n\n")[:5])
    assert "“English”" in top and "„Deutsch“" in top and "«русский»" not in mail.text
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


@ON_SQLITE
@pytest.mark.parametrize("to", ["table", "club"])
@pytest.mark.parametrize("typed", ["Да, внучек, конечно сыграю!", "нет", "стоп"])
def test_a_newcomers_answer_in_another_language_counts_and_shows_theirs(club, post, reply, to, typed):
    invite(speak(club.join("ann", "human", "ann@example.org"), "de"), to)
    answer = next(mail for mail in reply(post(NEW)[0], typed) if mail.to == NEW)
    assert language(answer) == "ru" and "внучек" not in answer.text
    with club.store.read() as tx:
        owner, stopped = owner_of(tx, NEW), mailbox_of(tx, NEW).stopped
    assert (owner is not None, stopped) == (typed.startswith("Да"), typed == "стоп")
    assert owner is None or (owner.language, owner.name.split()[0]) == ("ru", "Parcellus")


@ON_SQLITE
@pytest.mark.parametrize("to", ["table", "club"])
def test_a_newcomer_who_is_not_understood_is_offered_the_others_and_keeps_their_choice(club, post, reply, to):
    invite(club.join("ann", "human", "ann@example.org"), to)
    (answer,) = reply(post(NEW)[0], "Это что такое")
    assert "«русский»" in answer.text.partition("\n-- ")[0]
    (again,) = reply(answer, "auf Deutsch bitte")
    assert language(reply(again, "да")[0]) == language(newcomer(club, post)) == "de"


@ON_SQLITE
@pytest.mark.parametrize(("browser", "code"), [("ru-RU,en;q=0.5", "ru"), ("fr,*;q=0.1", "de")])
@pytest.mark.parametrize("to", ["table", "club"])
def test_a_newcomers_link_follows_their_browser(club, post, to, browser, code):
    invite(speak(club.join("ann", "human", "ann@example.org"), "de"), to)
    path = re.search(r"^https?://[^/]+(/\S+)$", post(NEW)[0].text, re.MULTILINE)[1]
    page = club.app.test_client().get(path, headers={"Accept-Language": browser}, follow_redirects=True)
    assert f'<html lang="{code}"' in page.text


@ON_SQLITE
@pytest.mark.parametrize("typed", ["Я уезжаю на дачу на две недели", "дама треф\nЗавтра уезжаю на дачу"])
def test_talk_of_being_away_gets_a_pointer(turn, reply, typed):
    speak(turn[0][1], "ru")
    assert any(offer.startswith("отпуск") for mail in reply(turn[2], typed) for offer in offers(mail))


@ON_SQLITE
def test_the_turn_has_an_example_in_words_that_works(turn, reply):
    trio, game, mail = turn
    (again,) = reply(mail, "русский")
    assert "«дама треф»" in again.text
    reply(again, "дама треф")
    assert "QC" in [event.get("card") for event in trio[1].events(game)]
