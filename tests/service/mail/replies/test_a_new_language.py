"""A language is a catalogue and the reader's words, and no code."""

import shutil

import pytest

from parcellus_service.mail import languages
from parcellus_service.mail.reading import books
from parcellus_service.wording import catalogues

CATALOGUE = """msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgctxt "letter on a card: king"
msgid "K"
msgstr "H"
"""
WORDS = """[yes_or_no]
yes = "jawel"

[ranks]
K = "heer"

[suits]
C = "klaveren"
"""


@pytest.fixture
def dutch(tmp_path, monkeypatch):
    words = shutil.copytree(books._FOLDER, tmp_path / "reading/words")
    (words / "nl.toml").write_text(WORDS)
    (tmp_path / "nl.po").write_text(CATALOGUE)
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    monkeypatch.setattr(books, "_FOLDER", words)
    monkeypatch.setattr(languages, "files", lambda _package: tmp_path, raising=False)
    for listed in (both := (catalogues.language_codes, books.book_codes)):
        listed.cache_clear()
    yield
    for listed in both:
        listed.cache_clear()


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_two_files_are_enough_to_play_by_mail(club, post, reply, dutch):
    ann, *_others = trio = club.trio(mail=True)
    address = ann.call("PATCH", "/v1/me", {"language": "Nederlands"}).ok["email"]
    game_id = club.playing(trio)
    while not (turn := ann.turn(game_id)) or {"type": "play", "card": "KC"} not in [
        {name: it.get(name) for name in ("type", "card")} for it in turn["actions"]
    ]:
        next(it for it in trio if it.turn(game_id)).act(game_id, "pass")
    mail = post(address)[-1]
    assert "H♣" in mail.text
    reply(mail, "heer klaveren")
    assert [it["card"] for it in ann.events(game_id) if it["type"] == "card_played"] == ["KC"]
