"""What is passed on to the other players, and what never is."""

from dataclasses import replace

import pytest

from parcellus_service.mail.reading.commands import Reading, Word
from tests.service.mail.reading.replies import KC, LETTER, OURS, PLAY, SUBJECT, TURNS, WROTE, marked, reading


@pytest.mark.parametrize(
    ("typed", "talk"),
    [
        ("Hi both,\nLovely day.\nKC\nSee you at 10 on Sunday!\nLove, Sam", "Lovely day. See you at 10 on Sunday!"),
        ("Hi all, sorry for the delay. I'll play KC - good luck! Cheers, Sam", "sorry for the delay. good luck!"),
        ("KC\nWhat a game\nMum", "What a game"),
        ("KC\nWhat a game\n\nToodle pip,\nSam", "What a game"),
        ("KC\n\nHead of Sales\nwe make things happen", ""),
        ("thanks!", ""),
    ],
)
def test_talk_is_what_is_left(typed, talk):
    found = reading(typed, PLAY)
    assert (found.talk, found.unclear) == (talk, None)


@pytest.mark.parametrize(
    "line",
    [
        "I still have a nine",
        "too many hearts here",
        "ring me on 0161 555 0100",
        "come to 14 Mill Lane",
        "see https://example.org/x",
        "you said what a lovely day for it and I agree with every word of that",
    ],
)
def test_what_could_leak_is_kept_back_and_the_sender_is_told(line):
    assert reading(f"KC\n{line}", PLAY) == Reading(KC, kept_back=line)


def test_no_link_or_token_of_ours_is_shown_as_the_players_words():
    assert reading("KC\nmy code is 0123456789abcdefghjk", PLAY) == Reading(KC, kept_back="my code is …")
    assert reading("KC? https://parcellus.test/t/abc", PLAY).unclear.words == "KC? …"


def test_our_link_in_an_unmarked_quote_is_not_typed():
    heading = f"{'_' * 32}\nFrom: Parcellus <{OURS}>\nSent: 04 January 2027 10:02\nTo: Sam\nSubject: {SUBJECT}\n"
    quote = LETTER.replace("The table: ", "The table:\n")
    assert reading(f"KC\n\n{heading}\n{quote}", PLAY) == Reading(KC)


def test_words_for_the_server_are_not_talk():
    assert reading("only kidding, unmute ann").unclear.doubt == "may_request"
    assert reading("KC\nok then, unmute Bob for me would you", PLAY).talk == ""
    assert reading("Sorry, I did not mean it, please start the emails again") == Reading(Word("start"))
    assert reading("back\nzone Europe/London").unclear.doubt == "two_requests"


def test_talk_ends_at_the_first_quote():
    assert reading(f"KC\n\n{WROTE}\n{marked()}\nWhat a game", PLAY) == Reading(KC, kept_back="What a game")


def test_say_passes_on_cards_but_no_secret():
    assert reading("say I have the AS\nKC", PLAY) == Reading(KC, talk="I have the AS", said="I have the AS")
    assert reading("say hello\nKC or QC\nWhat a game", PLAY).talk == "hello"
    for secret in ("parcellus.test/t/x", "0123456789ABCDEFGHJK"):
        assert reading(f"say {secret}", PLAY) == Reading(kept_back="…")


def test_among_strangers_only_say_talks():
    found = reading("KC\nWhat a game\nsay good luck", replace(PLAY, strangers=True))
    assert found == Reading(KC, talk="good luck", said="good luck", kept_back="What a game")


def test_long_talk_is_cut_at_a_word():
    found = reading("KC\n" + "what fun " * 100, PLAY)
    assert 490 < len(found.talk) <= 500 and found.talk.endswith(("what", "fun")) and found.kept_back


@pytest.mark.parametrize("words", ["Good luck all!", "Good luck to you both", "Have fun, all. Hope you're both well!"])
def test_good_wishes_in_the_line_of_a_gift_are_passed_on(words):
    found = reading(f"I'll give QC KC JD. {words}", TURNS["give"])
    assert found.command and (found.talk, found.kept_back) == (words, "")


@pytest.mark.parametrize("words", ["Good luck with all that", "Good luck, all tiny", "Good luck all! They're rubbish"])
def test_but_not_what_may_describe_it(words):
    found = reading(f"I'll give QC KC JD. {words}", TURNS["give"])
    assert found.talk == ""
