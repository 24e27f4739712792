import math

import pytest

from parcellus_service.storage.ids import ALPHABET

ADDRESS = "ann@example.org"
WRONG = (422, "wrong_code")


@pytest.fixture
def ann(club):
    return club.join("ann", email=ADDRESS)


def login_code(club):
    assert club.stranger.post("/v1/logins", {"email": ADDRESS}).status == 202
    return club.code_for(ADDRESS)


def trade(club, code):
    return club.stranger.post("/v1/tokens", {"code": code})


def test_a_code_has_at_least_60_bits_and_is_not_stored(club, ann):
    codes = []
    for _ in range(20):
        club.clock.advance(hours=2)  # An address gets only so many at a time.
        codes.append(login_code(club))
    places = list(zip(*(code.replace("-", "") for code in codes), strict=True))
    assert sum(len(set(place)) > 4 for place in places) * math.log2(len(ALPHABET)) >= 60
    stored = str(club.stored())
    assert not any(code in stored or code.replace("-", "") in stored for code in codes)


def test_a_code_works_once_however_it_is_typed(club, ann):
    code = login_code(club)
    assert trade(club, f" Code: {code.upper().replace('-', ' ')} ").status == 201
    assert trade(club, code).refusal == WRONG


def test_a_code_lasts_30_minutes(club, ann):
    first, second = login_code(club), login_code(club)
    club.clock.advance(minutes=29, seconds=59)
    assert trade(club, first).status == 201
    club.clock.advance(seconds=1)
    assert trade(club, second).refusal == WRONG


def test_a_confirmation_code_never_logs_in(club):
    ann = club.join("ann", email=ADDRESS, confirmed=False)
    code = club.code_for(ADDRESS)
    assert trade(club, code).refusal == WRONG
    assert ann.post("/v1/me/email/confirm", {"code": code}).ok["email_confirmed"]
    assert ann.post("/v1/me/email/confirm", {"code": code}).refusal == WRONG


def test_a_login_code_dies_with_its_address(club, ann):
    code = login_code(club)
    assert ann.patch("/v1/me", {"email": None}).ok
    assert trade(club, code).refusal == WRONG
