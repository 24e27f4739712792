from collections import Counter

import pytest

from benchmarks.schedule import is_valid, meetings
from parcellus_service.seasons.schedule.designs import STARTERS


@pytest.mark.parametrize("seats", STARTERS)
def test_a_starter_gives_as_many_rounds_as_can_be_without_a_repeated_pair(seats):
    design = STARTERS[seats][0].developed()
    assert len(design) == (4 if seats == 12 else (seats - 1) // 2)
    assert all(is_valid(range(seats), tables) for tables in design)
    assert set(meetings(range(seats), design).values()) == {1}


def test_the_second_starter_for_twelve_has_every_pair_twice():
    design = STARTERS[12][1].developed()
    assert all(is_valid(range(12), tables) for tables in design)
    assert Counter(meetings(range(12), design).values()) == {2: 66}
