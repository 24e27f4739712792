import re

import pytest

from parcellus_service.mail.reading.marks import MARKER
from tests.service.mail.every_letter import every_letter
from tests.service.wording.made_up import bare_english

# What a program or the reader goes by, and the words that players type or wrote, which stand in quotation marks.
NOT_PROSE = re.compile(
    rf"{MARKER}|^Code: .*|^  parcellus .*|http\S+|\[\w{{20}}\]|\S+@localhost|“⟧[^⟦]*⟦”|Europe/Oslo|CET", re.M
)


@pytest.mark.slow
def test_no_letter_has_bare_english(club, translated):
    for mail in every_letter(club, ("Аня", "Боря", "Вера"), talk="Привет всем"):
        text = NOT_PROSE.sub(lambda found: "⟧⟦" if found[0].startswith("“") else " ", f"{mail.subject}\n{mail.text}")
        said = "That was a fine game last week Good luck with that one Zelda Bodil Player"
        assert bare_english(text, said.split()) == [], mail.text
