"""Telling what was typed from the quote, the signature and the talk around it."""

import pytest

from parcellus_engine.rules.actions import Play
from parcellus_service.mail.reading.commands import TypedMove
from parcellus_service.mail.reading.marks import MARKER
from tests.service.mail.reading.replies import KC, nothing, text

WROTE = "On Mon, 4 Jan 2027 at 10:02, Parcellus <games@parcellus.test> wrote:"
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
    MARKER,
    MARKER.replace(" ", "\n"),
    "*" + MARKER.upper().replace(" ", "\xa0") + "*",
]


@pytest.mark.parametrize("heading", HEADINGS)
def test_nothing_is_read_in_a_quote_without_marks(heading):
    quote = f"{heading}\n\nplay QD\n\n{WROTE}\n> Your turn\n\nplay 9H\n"
    assert nothing(text(f"\n\n{quote}"))
    assert text(f"KC\n\n{quote}") == KC
    assert text(f"KC\n{quote}") == KC


@pytest.mark.parametrize(
    "body",
    [
        "Hi Ann,\n\nKC\n\nJS",
        "Good morning!\nKC\nAS",
        "Hi KC,\nKC",
        "KC\n\nThanks,\npass",
        "KC\n-- \nplay QD",
        "KC\n\nSent from my iPhone",
        "KC\nNo idea if that was wise.\nPass the salt.\nI hope you lack the AC.",
        "KC\nplay K♣",
        "KC\nIf you have the AC, I am lost.\nNo idea who has the QC.\nWait and see.",
        "What a hand.\nplay KC",
        "Nice one\nplay KC",
        "play\nKC",
        "king of\nclubs",
        f"{WROTE}\n> {MARKER}\n> pass\n\nKC\n\nJS",
        f"Hi,\n\n{WROTE}\n\n> pass\nKC\n> more",
        f"Sent from my iPhone\n\n> {WROTE}\n> pass\n\nKC",
        f"KC\n\n{WROTE}\n> Your turn\n\npass",
    ],
)
def test_the_command_is_found(body):
    assert text(body) == KC


@pytest.mark.parametrize(
    "body",
    [
        "Let me think.\n\nJS",
        "Thanks,\nJS",
        "Cheers\n\nAS",
        "\n\nAnn Lee\nAcme\n\nUnsubscribe",
        "KC\nif Bo passed, otherwise pass",
        "Viele Grüße\nJS",
        "-- \nJS",
        "--\nplay KC",
        "Sent from my iPhone\nJS",
        "Hi play KC\nJS",
        "Whatever happens in this game I will never\nresign.",
        "I don't want to\nplay KC",
        "If Bo has the ace\npass",
        "KC\nactually, QC",
        "KC\nor QC?",
        "TH\npass",
        "KC\nno wait",
        "9C\n10H\nJS",
        "KC\nthen maybe 9C",
        f"Hmm.\n{WROTE}\n> Your turn\nJS",
        f"{WROTE}\n> Your turn\n-- \nJS",
        f"From: Ann\nSubject: Re: Your turn\n\n{WROTE}\n> Your turn\n\nplay QD",
        f"{WROTE}\n\n{WROTE}\n> Your turn\n\nplay QD",
        f"{WROTE}\n{WROTE}\n> Your turn\n\nplay QD",
    ],
)
def test_nothing_is_played(body):
    assert nothing(text(body))


def test_an_order_may_run_onto_a_second_line():
    assert text("KC\nthen 9C") == text("KC then\n9C") == TypedMove(Play("KC"), ("9C",))


@pytest.mark.parametrize("name", ["Jo Smith", '"Smith, Jo"', "Jo B. Smith"])
def test_the_senders_initials_are_no_card_where_a_signature_would_stand(name):
    for body in (f"\n\nJS\n\n{WROTE}\n> Your turn", f"{WROTE}\n> Your turn\n\nJS"):
        assert "initials" in text(body, name=name).why
        assert text(body) == TypedMove(Play("JS"))
    assert text("JS", name=name) == text("\nplay JS", name=name) == TypedMove(Play("JS"))
