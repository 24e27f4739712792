"""Who gets which language, from the API and on the pages."""

import re
from html import unescape

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from parcellus_service.wording import catalogues, formats
from parcellus_service.wording.language import speaking
from tests.service.web.guest import Guest, led_to, reason
from tests.service.web.seats import link_of
from tests.support.club import Member

RUSSIAN = {"Accept-Language": "ru-RU,ru;q=0.9,en;q=0.8"}


@pytest.fixture
def database():
    return {}


def language_on(answer):
    return re.search('<html lang="(.*?)"', answer.text)[1]


def switch(guest, path, code):
    """By the link at the foot of the page."""
    link = re.search(f'href="([^"]*)" rel="nofollow" lang="{code}"', guest.client.get(path).text)[1]
    assert language_on(guest.client.get(unescape(link))) == code
    return guest.send(unescape(link), language=code)


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("", "en"),
        ("de-AT", "de"),
        ("xx, RU ; q=0.5, de;q=0.4", "ru"),
        ("de;q=0.5, en-US", "en"),
        ("ru, de", "ru"),
        ("ru;q=0", "en"),
        ("*", "en"),
        ("en;q=0, *;q=0.1", "de"),
        ("ru;q=x,;;,\0,../de,de;q=0.1", "de"),
        pytest.param("ru," + "x," * 100_000, "ru", id="huge"),
    ],
)
def test_the_best_accepted_language(header, code):
    assert catalogues.best_accepted(header) == code


def test_a_language_is_set_by_code_or_name(club):
    ann = club.join("ann")
    for typed, code in {"RU": "ru", "de-DE": "de", " русский": "ru", "German": "de", "английский": "en"}.items():
        assert ann.call("PATCH", "/v1/me", {"language": typed}).ok["language"] == code
    refused = club.app.test_client().post("/v1/players", json={"name": "bo", "language": "Klingon"})
    assert "English (en), Deutsch (de) or Русский (ru)" in refused.json["errors"]["language"][0]


def test_a_new_player_has_the_language_of_the_request_unless_they_name_one(club):
    for name, more, code in (("ann", {}, "ru"), ("bo", {"language": "de"}, "de")):
        made = Member(club).call("POST", "/v1/players", {"name": name, **more}, RUSSIAN)
        assert made.ok["player"]["language"] == code


def test_the_api_follows_the_header_alone(club):
    client, token = club.app.test_client(), {"Authorization": f"Bearer {club.join('ann', language='de').token}"}
    russian, plain = (client.get("/v1/games/none", headers=token | more) for more in (RUSSIAN, {}))
    assert (russian.headers["Content-Language"], russian.headers["Vary"]) == ("ru", "Accept-Language")
    assert russian.json["code"] == plain.json["code"]
    assert re.search("[а-я]", russian.json["detail"])
    assert plain.json["detail"].startswith("You")
    assert not {"Content-Language", "Vary"} & set(plain.headers.keys())


def test_a_visitor_switches_and_signs_up_in_that_language(club):
    guest = Guest(club)
    assert language_on(guest.client.get("/rules", headers=RUSSIAN)) == "ru"
    assert language_on(guest.client.get("/rules")) == "en"
    assert led_to(switch(guest, "/rules", "de")) == "/rules"
    assert language_on(guest.client.get("/lost", headers={**RUSSIAN, "Accept": "text/html"})) == "de"
    guest.send("/", name="Gast")
    assert guest.me["language"] == "de"


def test_pages_follow_the_player_and_not_the_browser(club):
    guest = Guest(club, club.join("ann"))
    assert language_on(guest.client.get("/", headers=RUSSIAN)) == "en"
    switch(guest, "/", "de")
    assert guest.me["language"] == "de"
    guest.send("/settings", "language", language="ru")
    assert language_on(guest.client.get("/settings")) == "ru"
    assert "Deutsch" in reason(guest.send("/language", language="xx"), "language")
    manifest = re.search('rel="manifest" href="(.*?)"', guest.read("/"))[1]
    assert Guest(club).client.get(manifest).json["lang"] == "ru"


def test_a_mailed_link_follows_its_player_until_this_browser_chooses(club):
    ann, *_others = trio = club.trio(mail=True)
    game_id = club.playing(trio)
    ann.call("PATCH", "/v1/me", {"language": "de"})
    guest, link = Guest(club), link_of(club, game_id, 0, ann.get("/v1/me").ok["email"])
    page = guest.client.get(link, headers=RUSSIAN)
    assert (language_on(page), page.headers.get("Set-Cookie")) == ("de", None)
    assert led_to(switch(guest, link, "ru")) == link
    assert language_on(guest.client.get(link)) == "ru"
    assert ann.get("/v1/me").ok["language"] == "de"
    ann.call("PATCH", "/v1/me", {"language": "en"})
    assert language_on(guest.client.get(link)) == "en"


def test_a_newcomer_reads_the_inviters_language(club):
    ann = club.join("ann", email="ann@example.org", language="ru")
    game_id = ann.start("new@example.org", "house:easy")
    assert language_on(Guest(club).client.get(link_of(club, game_id, 1, "new@example.org"))) == "ru"


@pytest.fixture
def with_french(tmp_path, monkeypatch):
    french = Catalog(locale="fr", fuzzy=False)
    for rank, name, letter in zip("JQK", ("jack", "queen", "king"), "VDR", strict=True):
        french.add(rank, letter, context=f"letter on a card: {name}")
    french.add("Rules", "Règles")
    cases = "duration in other cases: form 1|form 2"
    french.add(("{n} day", "{n} days"), ("{n} jour|{n} journée", *["{n} jours|{n} journées"] * 2), context=cases)
    with (tmp_path / "fr.po").open("wb") as file:
        write_po(file, french)
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    catalogues.language_codes.cache_clear()
    yield
    catalogues.language_codes.cache_clear()


def test_another_language_needs_no_code(club, with_french):
    ann, *_others = trio = club.trio()
    game_id, guest = club.playing(trio), Guest(club, ann)
    assert ann.call("PATCH", "/v1/me", {"language": "Français"}).ok["language"] == "fr"
    club.play_out(trio, game_id)
    page = guest.read(f"/games/{game_id}")
    assert "Règles" in page
    assert {"V", "D", "R"} & set(re.findall('class="chip [^>]*>(.*?)<', page))
    sheet = guest.read(re.search('href="(/faces.css.*?)"', page)[1])
    deck = guest.read(re.search(r'url\("(.*?)"', sheet)[1])
    assert re.findall(">([^<]*)</text>", deck) == ["9", "10", "V", "D", "R", "A"]
    story = ann.call("GET", f"/v1/games/{game_id}/story", headers={"Accept-Language": "fr-CA"}).ok
    assert re.search("[VDR][♣♦♥♠]", str(story))


def test_a_sentence_can_put_a_duration_in_a_case(with_french):
    with speaking(catalogues.language_of("fr")):
        time = formats.exactly(3 * 86400)
        assert (f"{time:1}", f"{time:2}", f"{time}") == ("3 jours", "3 journées", str(time))


def test_a_language_that_was_taken_away_is_english(club, request):
    guest = Guest(club, club.join("ann", language="ru"))
    request.getfixturevalue("with_french")
    assert language_on(guest.client.get("/")) == "en"
