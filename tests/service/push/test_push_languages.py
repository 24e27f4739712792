import pytest

from parcellus_service.wording.catalogues import language_codes, language_of
from tests.service.mail.speakers import speak


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_each_is_told_in_the_language_that_they_have_when_it_is_sent(club, phone_of, deliver):
    host, *guests = (club.join(letter * 32, "human") for letter in "𠀀𠀁𠀂")
    phones, codes = [phone_of(guest) for guest in guests], language_codes()[1:3]
    host.start(*(guest.name for guest in guests), title="🂡" * 60)
    for guest, code in zip(guests, codes, strict=True):
        speak(guest, code)
    deliver()
    for phone, code in zip(phones, codes, strict=True):
        invites = language_of(code).messages.gettext("{name} invites you to a game")
        assert "invites" not in invites
        assert phone.titles() == [invites.format(name=host.name)]
