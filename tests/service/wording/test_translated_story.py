"""The story and the guide come wholly from the catalogue."""

from typing import get_args

import pytest

from parcellus_engine.rules.event_view import event_view
from parcellus_engine.rules.events import Event, GameAbandoned
from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.state import Setup
from parcellus_service.players.names import FORMER_PLAYER
from parcellus_service.wording.guide import guide
from parcellus_service.wording.seats import seat_names
from parcellus_service.wording.story import Audience, tell
from tests.service.wording.examples import examples, variants_worded_alike
from tests.service.wording.made_up import bare_english

pytestmark = pytest.mark.usefixtures("translated")

GIVEN = {"seat": [1], "dealer": [1], "seats": [()], Rules: [Rules()], Setup: [Setup(0, ())]}
# Seat 0 starts the game, and seat 1 does everything else.
VIEWERS = (0, 1, 2, None)


@pytest.mark.parametrize("kind", get_args(Event))
def test_every_event_is_told_to_every_viewer(kind):
    for event in examples(kind, GIVEN):
        for seat in VIEWERS:
            words = tell(event_view(event, seat), Audience(seat, ["Аня", "Боря", "Вера"]))
            assert "⟦" in words
            assert bare_english(words) == [], words


def test_each_reason_for_abandoning_a_game_has_its_words():
    told = [(event, tell(event_view(event, None), Audience(None, []))) for event in examples(GameAbandoned, {})]
    # The event before has said which of these it was.
    assert variants_worded_alike(GameAbandoned, told) == [{"declined", "resigned"}]


def test_the_guide_has_words_for_every_option():
    for rules in examples(Rules, {}):
        for section in guide(rules):
            assert bare_english(" ".join((section.title, *section.paragraphs))) == []


@pytest.mark.parametrize("names", [[None, "Аня", FORMER_PLAYER], ["Аня", FORMER_PLAYER, FORMER_PLAYER]])
def test_seats_are_named_in_the_language(names):
    for seat in VIEWERS:
        assert bare_english(" ".join(seat_names(names, seen_from=seat))) == []
