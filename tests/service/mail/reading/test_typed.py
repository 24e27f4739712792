"""Telling what was typed from the quote, the signature and what programs add."""

from dataclasses import replace
from textwrap import fill

import pytest

from parcellus_engine.rules.actions import Pass, Play
from parcellus_service.mail.reading.commands import Reading, TypedMove, Unclear
from parcellus_service.mail.reading.fingerprint import fingerprint_of
from parcellus_service.mail.reading.marks import MARKER
from tests.service.mail.reading.replies import KC, LETTER, PLAY, TURNS, WROTE, marked, nothing, reading, text

BLANK = Reading(unclear=Unclear("blank"))
FORGOTTEN = replace(PLAY, fingerprints=())
HEADINGS = [
    WROTE,
    "On Mon, 4 Jan 2027 at 10:02,\nQD\n<qd@example.org> wrote:",
    "QD\n<qd@example.org> schrieb am Mo., 4. Jan.:",
    "On Monday, Ann <\nmailto:ann@example.org\n> wrote:",
    "Le 4 janvier, Parcellus a écrit\xa0:",
    "2027年1月4日(月) 10:02 Parcellus:",
    "Parcellus 写道：",
    "-----Original Message-----",
    "From:\nQD\nSubject:\npass",
    "*Von:* Parcellus\n*Betreff:* Ihr Zug\npass",
    "Saatja: Parcellus\nTeema: sinu kord\npass",
    "差出人: Parcellus",
]


@pytest.mark.parametrize("heading", HEADINGS)
def test_our_mail_is_not_read_under_any_heading(heading):
    quote = f"{heading.removesuffix(chr(10) + 'pass')}\n\n{LETTER}"
    assert nothing(text(f"\n\n{quote}", PLAY))
    assert text(f"KC\n\n{quote}", PLAY) == text(f"KC\n{quote}", PLAY) == KC


@pytest.mark.parametrize("heading", [*HEADINGS, MARKER, MARKER.replace(" ", "\n"), f"> {MARKER}"])
def test_with_no_fingerprint_nothing_is_read_in_a_quote_without_marks(heading):
    quote = f"{heading}\n\nplay QD\n\n{WROTE}\n> Your turn\n\nplay 9H\n"
    assert nothing(text(f"\n\n{quote}", FORGOTTEN))
    assert text(f"KC\n\n{quote}", FORGOTTEN) == KC


def test_with_no_fingerprint_brackets_do_not_count_and_nothing_is_passed_on():
    assert all(nothing(text(typed, FORGOTTEN)) for typed in ("[K♣]", "(pass)", "play [K♣]", "(stop)", "(away 7d)"))
    assert reading("KC\nHave a lovely day", FORGOTTEN) == Reading(KC, kept_back="Have a lovely day")
    assert reading("say hello", FORGOTTEN).talk == ""


@pytest.mark.parametrize("width", [8, 13, 21, 40])
def test_any_part_of_our_mail_is_known_however_it_is_wrapped(width):
    lines = fill(LETTER, width, break_long_words=False, break_on_hyphens=False).splitlines()
    for start in range(len(lines) - 6):
        assert reading("\n".join(lines[start : start + 6]), PLAY) == BLANK


@pytest.mark.parametrize("typed", ["KC", "K♣", "A♠", "pass", "KC then 9C 10C", "play the queen of clubs"])
def test_an_answer_is_heard_between_any_two_lines_of_ours(typed):
    lines = LETTER.splitlines()
    for at in range(len(lines) + 1):
        assert text("\n".join([*lines[:at], typed, *lines[at:]]), PLAY) == text(typed, PLAY), at
    assert not nothing(text(typed, PLAY))


def test_words_that_we_echo_are_heard_again_but_not_from_the_quote():
    words = "I would like to play the king of clubs"
    letter = f"{MARKER}\nYou wrote “{words}”, but that came too late for us."
    echoing = replace(PLAY, fingerprints=(fingerprint_of("", letter, "", [words]),))
    assert text(f"{words}\n\n{letter}", echoing) == KC
    assert [
        width for width in range(5, 70) if reading(fill(letter, width, break_long_words=False), echoing) != BLANK
    ] == []


@pytest.mark.parametrize(
    "body",
    [
        "Hi Ann,\n\nKC\n\nSR",
        "Hi KC,\nKC",
        "KC\n\nThanks,\npass",
        "KC\n-- \nplay QC",
        "KC\n*--*\nplay QC",
        "KC\n\nSent from my iPhone\nQC",
        "KC\nplay K♣",
        "play\nKC",
        "king of\nclubs",
        "[EXTERNAL] KC",
        f"{WROTE}\n{marked()}\nKC\n\nSam",
        f"Hi,\n\n{WROTE}\n\n> pass\nKC\n> more",
        f"Sent from my iPhone\n\n> {WROTE}\n> pass\n\nKC",
        "KC\n\nOn Monday, Sam <sam@example.org> wrote:\nQC",
        "KC\nThis email is confidential. If you are not the intended recipient, do not read\nor pass it.",
    ],
)
def test_the_command_is_found(body):
    assert reading(body, PLAY) == Reading(KC)


@pytest.mark.parametrize(
    "body",
    [
        "Viele Grüße\nAS",
        "-- \nAS",
        "Sent from my iPhone\nAS",
        "\n\nSam Rivers\nAcme\n\nUnsubscribe",
        "Whatever happens in this game I will never\nresign.",
        "I don't want to\nplay KC",
        "If Bo has the ace\npass",
        f"KC\n\n{WROTE}\n> Your turn\n\npass",
        f"KC\n-- \nSam\n\n{WROTE}\n> Your turn\n\nNo wait, QC",
        f"{WROTE}\n> Your turn\n-- \nAS",
        f"From: Ann\nSubject: Re: Your turn\n\n{WROTE}\n> Your turn\n\nplay QC",
    ],
)
def test_nothing_is_played(body):
    assert nothing(text(body, PLAY))


def test_a_mail_programs_reaction_is_not_typed():
    assert reading("👍\n\nSam Rivers reacted via Gmail", TURNS["invite"]) == BLANK


def test_an_order_may_run_onto_a_second_line():
    assert text("KC\nthen 9C") == text("KC then\n9C") == TypedMove(Play("KC"), ("9C",))


@pytest.mark.parametrize("name", ["Al Smith", '"Smith, Al"', "Al B. Smith", '"Dr Al Smith (Example Ltd)"'])
def test_the_senders_initials_are_no_card_where_a_signature_would_stand(name):
    ace = TypedMove(Play("AS"))
    for body in (f"\n\nAS\n\n{WROTE}\n> Your turn", f"{WROTE}\n> Your turn\n\nAS"):
        assert text(body, PLAY, name=name) == Unclear("signature", "AS", ace)
        assert text(body, PLAY) == ace
    assert text("AS", PLAY, name=name) == text("\nplay AS", PLAY, name=name) == ace
    assert text("pass\nAS", PLAY, name=name) == TypedMove(Pass())
