from itertools import islice
from random import Random

import pytest

from benchmarks.ratings import after_beating, in_order, rounds
from parcellus_service.ratings.scale import HOUSE, START, Skill, rated


def test_ratings_find_the_order_of_known_strengths():
    played = list(islice(rounds([1000 + 200 * it for it in range(6)], Random(1)), 80))
    assert in_order(played[-1]) == 1
    assert all(it.provisional for it in played[0]) and not any(it.provisional for it in played[-1])


def test_beating_easy_all_day_gains_little():
    assert START.mu < after_beating("house:easy", 1) < after_beating("house:easy", 300) < START.mu + 100


@pytest.mark.parametrize("places", [(1, 2, 3), (1, 1, 3), (1, 2, 2), (1, 1, 1)])
def test_no_winner_falls_and_nobody_rises_by_coming_last(places):
    chance = Random(0)
    for _ in range(50):
        before = [Skill(chance.uniform(800, 2200), chance.uniform(30, 250)) for _ in places]
        for place, was, now in zip(places, before, rated("abc", before, places), strict=True):
            assert place != 1 or now.mu >= was.mu
            assert place != max(places) or now.mu <= was.mu


def test_level_seats_share_and_the_house_stands_still():
    _, second, third = rated("abc", [START] * 3, (1, 2, 3))
    assert [it.mu for it in rated("abc", [START] * 3, (1, 2, 2))[1:]] == pytest.approx([(second.mu + third.mu) / 2] * 2)
    easy = HOUSE["house:easy"]
    assert rated(["a", "house:easy", "house:easy"], [START, easy, easy], (3, 1, 2))[1:] == [easy, easy]
