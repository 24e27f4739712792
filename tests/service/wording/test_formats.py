from datetime import UTC, datetime, timedelta

import pytest

from parcellus_service.wording.formats import dated_moment, padded_moment, short_moment, time_left


@pytest.mark.parametrize("month", range(1, 13))
def test_an_english_month_is_cut_to_three_letters(month):
    when = datetime(2030, month, 1, 9, tzinfo=UTC)
    assert short_moment(when, None) == f"{when:%a} 1 {when:%b}, 09:00 UTC"
    assert padded_moment(when, None) == f"{when:%a %d %b, %H:%M %Z}"
    assert dated_moment(when, None) == f"{when:%d %b %Y, %H:%M}"


@pytest.mark.parametrize(
    ("span", "words"),
    [
        (timedelta(days=2.6), "2 days 14 hours"),
        (timedelta(days=6.9), "6 days"),
        (timedelta(days=1), "1 day"),
        (timedelta(minutes=119), "1 hour 59 minutes"),
        (timedelta(seconds=119), "1 minute"),
        (timedelta(seconds=-5), "0 seconds"),
    ],
)
def test_time_left_is_never_rounded_up(span, words):
    assert time_left(span) == words
