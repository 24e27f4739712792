import re

import pytest

from parcellus_service.wording import catalogues
from tests.service.mail.every_letter import every_letter
from tests.service.mail.speakers import OFFER_OF_A_LANGUAGE
from tests.service.wording.made_up import bare_english

# What a program goes by, and the words that players wrote, which stand in quotation marks.
NOT_PROSE = re.compile(r"^Code: .*|^  parcellus .*|http\S+|\[\w{20}\]|\S+@localhost|Europe/Oslo|CET", re.M)
ECHOED = re.compile(r"(?:You wrote|pass this on:|on from you:) “⟧[^⟦]*⟦”")
OTHER_LANGUAGES = re.compile(OFFER_OF_A_LANGUAGE, re.M)


@pytest.mark.slow
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_no_letter_has_bare_english(club, made_up, monkeypatch):
    real = catalogues._loaded
    monkeypatch.setattr(catalogues, "_loaded", lambda code: made_up if code == "ru" else real(code))
    for mail in every_letter(club, ("Аня", "Боря", "Вера"), talk="Привет всем", language="ru"):
        text = OTHER_LANGUAGES.sub("", ECHOED.sub("⟧⟦", NOT_PROSE.sub(" ", f"{mail.subject}\n{mail.text}")))
        said = "That was a fine game last week Good luck with that one Zelda Bodil Elvish English Deutsch"
        assert bare_english(text, said.split()) == [], mail.text
