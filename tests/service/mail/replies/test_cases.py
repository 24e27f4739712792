"""Every case in cases/, from the message to the game."""

import pytest

from tests.service.mail.replies.phrases import CASES, phrases_in, rows_in
from tests.service.mail.replies.trying import position

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("phrase", phrases_in(CASES / "phrases.tsv"), ids=lambda it: f"{it.turn}: {it.typed}")
def test_a_phrase(phrase):
    with position(phrase.turn) as at:
        outcome, talk = at.type(phrase.typed)
    assert outcome in phrase.outcomes
    assert phrase.allows(talk), talk


@pytest.mark.parametrize("case", rows_in(CASES / "layouts.tsv"), ids=lambda it: it["file"])
def test_a_layout(case):
    with position("play") as at:
        outcome, talk = at.send(*at.filled((CASES / "layouts" / case["file"]).read_text(encoding="utf-8")))
    assert outcome in case["outcome"].split("|")
    assert talk == ""
