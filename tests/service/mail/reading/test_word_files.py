"""Every language's word file is well formed, and no language overwrites another."""

import re
from dataclasses import replace
from typing import get_args

import pytest

from parcellus_engine.rules.actions import Give, Play
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.prompt import GiveThree
from parcellus_service.mail.reading import books
from parcellus_service.mail.reading.books import Book, book_codes, book_of, phrases_of
from parcellus_service.mail.reading.commands import ClubKeyword, Keyword, SetLanguage, TypedMove
from parcellus_service.mail.reading.language import Language
from parcellus_service.mail.reading.marks import MARKER
from parcellus_service.mail.reading.merging import merged
from parcellus_service.wording.catalogues import language_codes, language_of
from parcellus_service.wording.language import _, speaking
from tests.service.mail.reading.replies import KC, NO_TURN, OURS, PLAY, nothing, read

RANKS = {card[:-1] for card in DECK}
KEYS = {
    "ranks": RANKS | {"?"},
    "plural_ranks": RANKS,
    "suits": set("CDHS"),
    "colours": {"red", "black"},
    "codes": set(DECK),
    "rival_codes": set(DECK),
    "keywords": set(get_args(Keyword)),
    "member_keywords": set(get_args(ClubKeyword)),
    "club_keywords": set(get_args(ClubKeyword)),
}
NAMED_IN_CODE = {
    "choosing",
    "always",
    "play",
    "give",
    "yes_or_no",
    "invitation",
    "anywhere",
    "everywhere",
    "quotes",
    "endings",
}
SETTINGS = {"rules", "letters", "names", "slips", "patterns", "clashes"}


def test_each_language_has_a_file():
    assert set(book_codes()) == set(language_codes())


@pytest.mark.parametrize("code", book_codes())
def test_a_file_has_only_lists_that_are_read_and_all_in_good_notation(code):
    source = "".join(path.read_text() for path in books._FOLDER.parent.rglob("*.py"))
    known, book = set(re.findall(r"""["'](\w+)["']""", source)), book_of(code)
    for section, lists in book.sections.items():
        if section in KEYS:
            assert {value for key in lists for value in key.split("|")} <= KEYS[section]
        elif section in ("numbers", "units"):
            assert all(map(str.isdecimal, lists))
        elif section != "declensions":
            assert section in NAMED_IN_CODE | SETTINGS
            assert set(lists) <= known, section
        for name in lists.keys() - {"smiles"} if section not in SETTINGS | {"declensions"} else ():
            phrases = phrases_of(book, section, name, ())
            assert phrases and not {"(", ")"} & {key for phrase in phrases for key in phrase}, name
            assert set(re.findall(r"\(([A-Z]+)\)", lists[name])) <= set(book.section("declensions")), name


@pytest.mark.parametrize("code", book_codes())
def test_a_file_has_the_first_line_of_its_mail(code):
    with speaking(language_of(code)):
        assert book_of(code).entries("quotes", "marker") == [_(MARKER)]


def test_a_word_that_two_languages_read_differently_keeps_both_meanings_or_none():
    one = Book({"ranks": {"Q": "x"}, "keywords": {"stop": "halt", "help": "aid"}})
    other = Book({"ranks": {"K": "x"}, "keywords": {"status": "halt"}})
    values = merged(Language, (one, other), (), ()).values
    assert (values["ranks"], values["keywords"]) == ({"x": "Q|K"}, {"aid": "help"})


def test_a_letter_with_two_meanings_is_played_only_if_the_hand_settles_it():
    russian = replace(PLAY, languages=("ru", "en"))
    assert read("T♠", russian) == TypedMove(Play("AS"))
    assert nothing(read("T♠", replace(russian, hand=(*PLAY.hand, "10S"))))
    hand = ("9C", "10C", "KD", "9H", "AH", "AS")
    german = replace(NO_TURN, languages=("de", "en"), asked=GiveThree(hand, 1, "left"), hand=hand)
    assert read("Herz 9, Pik Ass, KD", german) == TypedMove(Give(("9H", "AS", "KD")))
    assert nothing(read("Herz 9, Pik Ass, KD", replace(german, hand=(*hand, "QC"))))


def test_a_word_for_both_a_pass_and_sitting_out_does_neither_on_a_turn_in_a_season():
    season = replace(PLAY, languages=("de", "en"), in_season=True)
    assert nothing(read("aussetzen", season))
    assert read("Saison aussetzen", season).word == read("aussetzen", replace(season, asked=None)).word == "sit_out"


@pytest.mark.parametrize("typed", ["language ru", "язык ru", "Sprache: ru"])
def test_any_languages_word_sets_the_language(typed):
    assert read(typed) == read(typed, replace(NO_TURN, in_club=True)) == SetLanguage("ru")


@pytest.mark.parametrize(
    "heading",
    [
        "пн, 4 янв. 2027 г. в 10:02, {}:",
        "----------------\nКому: sam@example.org\nТема: Ваш ход\n\n04.01.2027, 10:02, {}:",
        "Понедельник, 4 января 2027, 10:02 +03:00 от {}:",
        "4 янв. 2027 г., в 10:02, {} написал(а):",
        "От: {}\nОтправлено: 4 января 2027 г. 10:02\nКому: Сэм\nКопия: Боб\nТема: Ваш ход",
        "Am Mo., 4. Jan. 2027 um 10:02 Uhr schrieb {}:",
        "Gesendet: Montag, 04. Januar 2027 um 10:02 Uhr\nVon: {}\nAn: sam@example.org\nBetreff: Du bist dran",
        "-----Ursprüngliche Nachricht-----\nVon: {}\nGesendet: Montag, 4. Januar 2027 10:02\nAn: Sam",
    ],
)
def test_nothing_under_a_heading_that_names_someone_else_is_read(heading):
    assert read(f"KC\n\n{heading.format('Bob <bob@example.org>')}\nQC", PLAY) == KC
    assert read(f"{heading.format(f'Parcellus <{OURS}>')}\n> QC\n\nKC", PLAY) == KC
