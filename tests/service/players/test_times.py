import pytest


@pytest.mark.parametrize(
    "change",
    [
        {"time_zone": "Mars/Olympus"},
        {"time_zone": "../etc/passwd"},
        {"away_until": "2029-01-01T00:00:00Z"},
        {"away_until": "2030-01-05"},
    ],
)
def test_a_bad_zone_or_date_changes_nothing(club, change):
    ann, before = club.join("ann"), club.stored()
    refused = ann.patch("/v1/me", {**change, "name": "anne"})
    assert (refused.refusal, list(refused.json["errors"]), club.stored()) == ((422, "invalid"), list(change), before)
