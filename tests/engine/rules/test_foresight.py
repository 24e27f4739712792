from dataclasses import replace
from itertools import pairwise

import pytest

from parcellus_engine.bots import medium
from parcellus_engine.rules.events import answer_in
from parcellus_engine.rules.foresight import winner_after
from parcellus_engine.rules.view import view
from tests.engine.rules.situations import EVERY_RULES, at_random


@pytest.mark.slow
def test_a_seat_foresees_whether_its_move_ends_the_game_and_who_wins():
    for seed, rules in enumerate(EVERY_RULES):
        for (before, _), (game, events) in pairwise(at_random(replace(rules, target=14), seed, [medium] * 3)):
            seat = events[0].seat
            assert winner_after(view(before, seat), answer_in(events[0], seat)) == game.winner
        assert game.winner is not None
