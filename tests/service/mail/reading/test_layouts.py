"""Real mail programs' layouts, with a real turn mail as the quote."""

import pytest

from parcellus_engine.rules.actions import Give, Pass
from parcellus_service.mail.reading.commands import TypedMove
from parcellus_service.mail.reading.marks import MARKER
from tests.service.mail.reading.layouts import QUOTED, TYPED, layouts
from tests.service.mail.reading.replies import KC, nothing

COMMANDS = {"KC": KC, "play K♣": KC, "pass": TypedMove(Pass()), "9C 10H JS": TypedMove(Give(("9C", "10H", "JS")))}


@pytest.fixture
def database():
    return {}


@pytest.fixture
def quotes(club, post):
    """A turn mail as text and HTML: whole, and with its marker lost."""
    ann, *others = (club.join(name, "human", f"p{seat}@example.org") for seat, name in enumerate(("ann", "pass", "QD")))
    game = ann.start("pass", "QD")
    for member in others:
        assert member.act(game, "accept").ok
    mail = post("p0@example.org")[-1]
    assert "Your hand" in mail.html
    return [(mail.text, mail.html), (mail.text.replace(MARKER, ""), mail.html.replace(MARKER, ""))]


def test_every_layout_has_a_place_to_type_and_a_quote():
    assert len(layouts()) > 110
    assert [layout.name for layout in layouts() if TYPED not in layout.form or QUOTED not in layout.form] == []


def test_a_blank_reply_plays_nothing(quotes):
    assert [layout.name for layout in layouts() for quote in quotes if not nothing(layout.read("", *quote))] == []


def test_a_move_in_the_quote_is_not_played_even_with_no_marker_and_no_brackets():
    quoting = [layout for layout in layouts() if layout.quotes]
    assert [layout.name for layout in quoting if not nothing(layout.read("", "play QD\n\npass"))] == []


def test_a_typed_command_is_played(quotes):
    every, missed = layouts(), set()
    for layout in every:
        for typed, command in COMMANDS.items():
            for quote in quotes:
                if (reading := layout.read(typed, *quote)) != command:
                    assert nothing(reading), layout.name
                    missed.add(layout.name)
    print(f"{len(every) - len(missed)} of {len(every)} layouts played; missed: {sorted(missed)}")
    assert len(missed) <= 0.03 * len(every)
