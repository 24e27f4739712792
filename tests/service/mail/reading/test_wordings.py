"""Replies as chatty people write them. The cases are model-written and model-labelled."""

from pathlib import Path

import pytest

from tests.service.mail.reading.replies import TURNS, WROTE, marked, outcome_of, reading
from tests.service.mail.replies.phrases import phrases_in


@pytest.mark.slow
def test_every_wording_has_its_outcome_and_its_talk():
    faults = []
    for phrase in phrases_in(Path(__file__).with_name("wordings.tsv")):
        found = reading(f"{phrase.typed}\n\n{WROTE}\n{marked()}", TURNS[phrase.turn])
        if outcome_of(found.command) not in phrase.outcomes or not phrase.allows(found.talk):
            faults.append((phrase.typed, found))
    assert faults == []
