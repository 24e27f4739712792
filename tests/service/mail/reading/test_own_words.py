"""What people write who have read no help: a language's name, a counted gift, a greeting, a pet name."""

from dataclasses import replace

import pytest

from parcellus_engine.rules.prompt import GiveThree
from parcellus_service.mail.reading.commands import SetLanguage
from parcellus_service.wording.catalogues import language_codes, name_in_a_sentence
from tests.service.mail.reading.replies import KC, NO_TURN, PLAY, TURNS, nothing, outcome_of, read, reading

GUEST = replace(TURNS["invite"], own_name=None, newcomer=True)
ALL = {"en": ("en",), "ru": ("ru", "en"), "de": ("de", "en")}
WISHES = {
    "ru": ["по-русски", "напиши по-русски", "язык русский пожалуйста", "Language ру", "«русский»."],
    "de": ["auf Deutsch bitte", "Ich verstehe kein Russisch. Bitte auf Deutsch!"],
    "en": ["Sorry, I do not speak German. English please?", "Hi,\nin English please\n\nThanks,\nSam"],
}


@pytest.mark.parametrize("own", ALL)
@pytest.mark.parametrize("code", language_codes())
def test_a_name_or_a_plain_request_chooses_a_language(own, code):
    for typed in (name_in_a_sentence(code), *WISHES.get(code, ())):
        for situation in (GUEST, PLAY, replace(NO_TURN, in_club=True)):
            assert read(typed, replace(situation, languages=ALL[own])) == SetLanguage(code), typed


@pytest.mark.parametrize(
    "typed",
    [
        "my Russian is poor",
        "он говорит по-русски",
        "I don't speak German",
        "не по-русски",
        "Russian?",
        "English, Deutsch",
        "Bob, English please",
        "say English please",
        "I don't speak German, Russian",
    ],
)
def test_talk_of_a_language_changes_none(typed):
    assert not any(isinstance(read(typed, replace(PLAY, languages=it)), SetLanguage) for it in ALL.values())


def test_a_newcomer_may_ask_their_host_by_name():
    assert read("Юрочка, я ничего не понимаю, напиши по-русски", GUEST) == SetLanguage("ru")


@pytest.mark.parametrize(
    "typed", ["+", "j", "да, но не знаю когда", "vielleicht", "Who is this?", "Super", "Jo", "net"]
)
def test_a_guess_at_a_newcomers_language_needs_a_certain_answer_in_it(typed):
    assert reading(typed, GUEST).language is None


def test_a_players_reply_is_not_tried_in_other_languages():
    assert nothing(read("да", TURNS["invite"]))


def giving(code, *hand):
    return replace(NO_TURN, languages=ALL[code], asked=GiveThree(hand, 1, "left"), hand=hand)


@pytest.mark.parametrize(
    ("code", "typed"),
    [("ru", "Отдаю две девятки и вальта."), ("de", "zwei Neunen und den Buben"), ("en", "two nines and the jack")],
)
def test_a_count_that_the_hand_holds_exactly_is_a_gift(code, typed):
    assert outcome_of(read(typed, giving(code, "9S", "JS", "AC", "9H", "QD", "KD"))) == "give 9H 9S JS"
    assert nothing(read(typed, giving(code, "9S", "JS", "9C", "9H", "QD", "KD")))


@pytest.mark.parametrize(
    "typed", ["two diamonds", "give 2 of my diamonds", "one diamond", "give a diamond", "three clubs and the ace"]
)
def test_any_other_count_gives_nothing(typed):
    assert nothing(read(typed, TURNS["give"]))


@pytest.mark.parametrize(
    ("typed", "talk"),
    [("KC\nHello Granny!", "Hello Granny!"), ("KC\nHello Granny", "Hello Granny"), ("KC. Hello Bob!", "Hello Bob!")],
)
def test_a_greeting_under_the_move_is_talk(typed, talk):
    assert (read(typed, PLAY), reading(typed, PLAY).talk) == (KC, talk)


@pytest.mark.parametrize("typed", ["KC\nSplendid Roses", "KC or QC\nSplendid Roses in the garden!"])
def test_talk_that_does_not_go_is_reported(typed):
    assert "Splendid Roses" in reading(typed, PLAY).kept_back


@pytest.mark.parametrize("typed", ["Хожу королём треф, внучек", "Юрочка, хожу королём треф", "KC, Granny"])
def test_a_form_of_address_is_not_talk(typed):
    found = reading(typed, replace(PLAY, languages=ALL["ru"]))
    assert (found.command, found.talk, found.kept_back) == (KC, "", "")
