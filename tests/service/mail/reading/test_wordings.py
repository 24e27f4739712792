"""Replies as chatty people write them. The cases are model-written and model-labelled."""

from dataclasses import replace
from pathlib import Path

import pytest

from parcellus_service.mail.reading.books import book_codes
from tests.service.mail.reading.replies import TURNS, WROTE, marked, outcome_of, reading
from tests.service.mail.replies.phrases import phrases_in


@pytest.mark.slow
@pytest.mark.parametrize("code", book_codes())
def test_every_wording_has_its_outcome_and_its_talk(code):
    faults, languages = [], tuple(dict.fromkeys([code, "en"]))
    for phrase in phrases_in(Path(__file__).with_name("wordings.tsv" if code == "en" else f"wordings-{code}.tsv")):
        found = reading(f"{phrase.typed}\n\n{WROTE}\n{marked()}", replace(TURNS[phrase.turn], languages=languages))
        if outcome_of(found.command) not in phrase.outcomes or not phrase.allows(found.talk):
            faults.append((phrase.typed, found))
    assert faults == []
