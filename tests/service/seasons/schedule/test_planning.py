import sys
from collections import Counter
from contextlib import contextmanager
from math import comb
from random import Random

import pytest

from benchmarks.schedule import excess, house_spread, is_valid, meetings, seat_spreads
from parcellus_service.seasons.schedule.planning import plan


@pytest.mark.slow
def test_every_size_seats_everyone_once_a_round_and_shares_out_the_house():
    for n in range(2, 61):
        players = range(100, 100 + 7 * n, 7)
        for rounds in range(1, 13):
            planned = plan(players, rounds)
            assert len(planned) == rounds
            assert all(is_valid(players, tables) for tables in planned), (n, rounds)
            assert house_spread(players, planned) <= 1, (n, rounds)
            assert excess(players, planned) <= (5 if n <= 25 else 0), (n, rounds)
            assert n == 2 or excess(players, planned, 3) == 0, (n, rounds)


@pytest.mark.parametrize(
    ("n", "rounds", "times"),
    [(9, 4, 1), (9, 8, 2), (9, 12, 3), (8, 4, 1), (12, 11, 2), (14, 7, 1), (15, 7, 1), (21, 10, 1)],
)
def test_everyone_meets_everyone_equally_often_where_a_design_allows(n, rounds, times):
    assert Counter(meetings(range(n), plan(range(n), rounds)).values()) == {times: comb(n, 2)}


@pytest.mark.parametrize(("n", "rounds", "played"), [(9, 8, 4), (15, 12, 7), (18, 12, 8), (21, 12, 10)])
def test_a_season_ended_early_has_no_repeated_pair_while_its_design_lasts(n, rounds, played):
    assert set(meetings(range(n), plan(range(n), rounds)[:played]).values()) == {1}


def test_seats_and_neighbours_vary():
    assert max(seat_spreads(range(30), plan(range(30), 12))) <= 2
    first, second = (tables[0] for tables in plan([1, 2, 3], 2))
    assert first[first.index(1) - 1] != second[second.index(1) - 1]


@pytest.mark.parametrize(("n", "rounds"), [(9, 4), (15, 7), (21, 10), (27, 12)])
def test_the_house_takes_the_place_of_one_who_leaves_a_design(n, rounds):
    past = plan(range(n), rounds)[:2]
    staying = [player for player in range(n) if player != 4]
    rest = plan(staying, rounds - 2, past)
    assert all(is_valid(staying, tables) for tables in rest)
    assert set(meetings(staying, past + rest).values()) == {1}


def test_planning_again_avoids_those_already_met():
    past = plan(range(30), 8)[:4]
    staying = range(5, 30)
    assert set(meetings(staying, past + plan(staying, 4, past)).values()) == {1}


def test_the_house_goes_to_those_who_have_not_had_it():
    past = plan(range(11), 2)
    had = {player for tables in past for table in tables if None in table for player in table}
    (tables,) = plan(range(10), 1, past)
    assert {player for table in tables if None in table for player in table} & had == {None}


@pytest.mark.slow
@pytest.mark.parametrize("n", [3, 4, 6, 9, 14, 24, 60])
def test_people_may_leave_and_come_back_before_every_round(n):
    random = Random(n)
    past = plan(range(n), 6)[:1]
    for left in range(5, 0, -1):
        players = random.sample(range(n), max(2, n - random.randrange(5)))
        rest = plan(players, left, past)
        assert len(rest) == left
        assert all(is_valid(players, tables) for tables in rest)
        past.append(rest[0])


def test_the_same_players_get_the_same_rounds_in_whatever_order_they_are_given():
    assert plan(range(43), 9) == plan(range(42, -1, -1), 9)


@pytest.mark.parametrize(
    ("players", "rounds", "cause"), [([1], 3, "two players"), ([1, 2, 2], 3, "their own"), ([1, 2], -1, "negative")]
)
def test_what_cannot_be_planned_is_refused(players, rounds, cause):
    with pytest.raises(ValueError, match=cause):
        plan(players, rounds)


def test_no_rounds_are_planned_when_none_are_left():
    assert plan(range(9), 0, plan(range(9), 4)) == []


@pytest.mark.slow
@pytest.mark.parametrize(("n", "rounds", "played"), [(60, 12, 0), (58, 6, 6), (37, 12, 0), (25, 12, 0), (6, 5, 0)])
def test_the_work_is_done_in_pieces_of_bounded_size(n, rounds, played):
    past = plan(range(60), 12)[:played]
    lines = [0]  # run outside and inside a piece, by turns

    @contextmanager
    def piece():
        lines.append(0)
        yield
        lines.append(0)

    def count(frame, event, argument):
        lines[-1] += event == "line"
        return count

    tracer = sys.gettrace()
    sys.settrace(count)
    try:
        plan(range(n), rounds, past, piece=piece)
    finally:
        sys.settrace(tracer)
    assert max(lines[::2]) < 30
    assert 5_000 < max(lines[1::2]) < 100_000
    assert sum(lines) < 6_000_000
