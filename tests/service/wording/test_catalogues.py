"""Every catalogue is complete and safe to fill in, and `make messages` keeps it so."""

import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import Catalog, Message

import parcellus_service
from parcellus_service.wording.catalogues import FOLDER, language_codes
from parcellus_service.wording.upkeep import read_catalogue, update

WORDS = Path(parcellus_service.__file__).parent / "mail/reading/words"
# The places that hold a duration, which alone can be put in a case.
DURATIONS = {"time", "duration", "age", "left", "wait"}
CASE = re.compile("[1-9]")


def forms(text):
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def places(text, counted):
    found = set()
    for _before, name, spec, conversion in Formatter().parse(text):
        if name is not None:
            found.add((name, "" if name in DURATIONS and CASE.fullmatch(spec) else spec, conversion))
    # A form that serves only one number may spell it out.
    return found - {("n", "", None)} if counted else found


def tags(text):
    return Counter(re.findall("<[^>]*>?", text))


def fault_in(source, message, plurals):
    if message is None or not all(forms(message.string)):
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    if forms(message.id) != forms(source.id):
        return "stale"
    if len(forms(message.string)) != (plurals if source.pluralizable else 1):
        return "plurals"
    english = forms(source.id)
    for form in forms(message.string):
        try:
            if places(form, source.pluralizable) not in [places(it, source.pluralizable) for it in english]:
                return "places"
        except ValueError:
            return "places"
        if tags(form) not in map(tags, english):
            return "markup"
    return None


def faults(path, extracted):
    catalogue, plurals = read_catalogue(path), Catalog(locale=path.stem).num_plurals
    found = [(fault_in(it, catalogue.get(it.id, it.context), plurals), it.id) for it in extracted]
    known = {(it.context, forms(it.id)[0]) for it in extracted}
    held = [*catalogue, *catalogue.obsolete.values()]
    found += [("stale", it.id) for it in held if it.id and (it.context, forms(it.id)[0]) not in known]
    if catalogue.num_plurals != plurals:
        found.append(("plurals", "the header"))
    return [fault for fault in found if fault[0]]


def unpaired(catalogues, words):
    return {"en", *(it.stem for it in catalogues.glob("*.po"))} ^ {it.stem for it in words.glob("*.toml")}


@pytest.mark.slow
@pytest.mark.parametrize("code", language_codes()[1:])
def test_a_catalogue_matches_the_source(code, extracted):
    assert faults(FOLDER / f"{code}.po", extracted) == []


SOURCE = [Message("<b>{name}</b> has {time}."), Message(("{n} card", "{n} cards"))]
GOOD = """msgid ""
msgstr ""
"Language: de\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"
"Content-Type: text/plain; charset=utf-8\\n"

# A note.
msgid "<b>{name}</b> has {time}."
msgstr "In {time:1} ist <b>{name}</b> dran."

msgid "{n} card"
msgid_plural "{n} cards"
msgstr[0] "eine Karte"
msgstr[1] "{n} Karten"
"""


@pytest.mark.parametrize(
    ("right", "wrong", "found"),
    [
        ("", "", set()),
        ("eine Karte", "", {"missing"}),
        ("# A note.", "#, fuzzy", {"fuzzy"}),
        ("# A note.", 'msgid "Old"\nmsgstr "Alt"\n', {"stale"}),
        ("# A note.", '#~ msgid "Old"\n#~ msgstr "Alt"\n', {"stale"}),
        ("{n} cards", "{n} old cards", {"stale"}),
        ("nplurals=2", "nplurals=3", {"missing", "plurals"}),
        ('msgstr[1] "{n} Karten"', "", {"missing"}),
        ("{time:1}", "{zeit}", {"places"}),
        ("{time:1}", "{time:dative}", {"places"}),
        ("{time:1}", "{time", {"places"}),
        ("{name}</b> dran", "{name:1}</b> dran", {"places"}),
        ("</b> dran", " dran", {"markup"}),
    ],
)
def test_each_kind_of_fault_is_found(tmp_path, right, wrong, found):
    (path := tmp_path / "de.po").write_text(GOOD.replace(right, wrong))
    assert {kind for kind, _message in faults(path, SOURCE)} == found


def test_each_language_has_both_its_files():
    assert unpaired(FOLDER, WORDS) == set()


def test_a_file_without_its_fellow_is_found(tmp_path):
    for name in ("en.toml", "fr.po", "it.toml", "es.po", "es.toml"):
        (tmp_path / name).touch()
    assert unpaired(tmp_path, tmp_path) == {"fr", "it"}


def test_an_update_keeps_translations_and_notes_and_drops_what_is_stale(tmp_path):
    (path := tmp_path / "de.po").write_text(GOOD)
    source = [Message("New", locations=[("a.py", 7)]), SOURCE[0]]
    assert update(path, source) == 1
    assert faults(path, source) == [("missing", "New")]
    first = path.read_text()
    assert "# A note." in first
    assert not re.search("a.py|Date", first)
    update(path, reversed(source))
    assert path.read_text() == first


def test_a_new_catalogue_has_its_languages_plurals(tmp_path):
    assert update(path := tmp_path / "pl.po", SOURCE) == 2
    assert read_catalogue(path).get("{n} card").string == ("", "", "")
