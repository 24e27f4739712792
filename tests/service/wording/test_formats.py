from datetime import UTC, datetime

import pytest

from parcellus_service.wording.formats import dated_moment, padded_moment, short_moment


@pytest.mark.parametrize("month", range(1, 13))
def test_an_english_month_is_cut_to_three_letters(month):
    when = datetime(2030, month, 1, 9, tzinfo=UTC)
    assert short_moment(when, None) == f"{when:%a} 1 {when:%b}, 09:00 UTC"
    assert padded_moment(when, None) == f"{when:%a %d %b, %H:%M %Z}"
    assert dated_moment(when, None) == f"{when:%d %b %Y, %H:%M}"
