from collections import Counter
from contextlib import suppress

import pytest
from sqlalchemy import insert, select, update

from parcellus_engine.rules.view import legal_actions
from parcellus_service.games.play.house_moves import make_house_moves
from parcellus_service.games.play.house_queue import HouseQueue
from parcellus_service.games.store import audit
from tests.support.tables import seats
from tests.support.work import counting_sqlite_instructions


def against_hard(member, games=1):
    """Each has one turn that waits for the house."""
    return {member.start("house:hard", "house:easy"): member.name for _ in range(games)}


def served(queue, owners, turns):
    return [owners[queue.claim()[0]] for _ in range(turns)]


@pytest.mark.parametrize("greedy_kind", ["bot", "human"])
def test_a_person_is_answered_before_the_many_games_of_another_player(club, greedy_kind):
    against_hard(club.join("greedy", kind=greedy_kind), 12)
    ann, games, thoughts = club.join("ann", kind="human"), [], []

    def choose(level, seen, events):
        thoughts.append(seen)
        if len(thoughts) == 2:
            games.append(ann.start("house:hard", "house:hard"))
        elif games and ann.game(games[0])["to_act"] == [0]:
            raise SystemExit
        return legal_actions(seen)[0]

    with suppress(SystemExit):
        make_house_moves(club.store, choose)
    # Two before she came, her own two, one of the other's before each at most, and the one that found hers made.
    assert len(thoughts) <= 7


def test_people_take_turns_and_leave_bots_one_move_in_four(club):
    owners = {}
    for name, kind, games in (("rob", "bot", 6), ("bit", "bot", 2), ("ann", "human", 8), ("bo", "human", 3)):
        owners |= against_hard(club.join(name, kind=kind), games)
    queue = HouseQueue(club.store)
    assert Counter(served(queue, owners, 8)) == {"ann": 3, "bo": 3, "rob": 1, "bit": 1}
    assert Counter(served(queue, owners, 11)) == {"ann": 5, "rob": 5, "bit": 1}
    assert queue.claim() is None


def test_a_players_own_turns_go_oldest_first_and_no_two_nodes_get_the_same(club):
    games = list(against_hard(club.join("ann"), 4))
    nodes = HouseQueue(club.store), HouseQueue(club.store)
    assert [node.claim()[0] for node in nodes * 2] == games
    assert [node.claim() for node in nodes] == [None, None]


def test_a_turn_is_charged_to_whoever_moved_last_and_not_to_one_who_was_only_seated(club):
    greedy, ann = club.join("greedy"), club.join("ann", kind="human", auto_accept=True)
    bo = club.join("bo", kind="human", auto_accept=False)
    owners = {greedy.start("ann", "house:hard"): "greedy" for _ in range(3)}
    owners |= {(accepted := greedy.start("bo", "house:hard")): "bo", **against_hard(ann)}
    assert bo.act(accepted, "accept").ok
    assert sorted(served(HouseQueue(club.store), owners, 2)) == ["ann", "bo"]


def test_a_turn_whose_row_was_made_again_from_the_log_is_still_served(club):
    (game,) = against_hard(club.join("ann"))
    with club.store.write() as tx:
        tx.execute(update(seats).values(turn=None, think_at=None))
    audit.rebuild(club.store, game)
    assert (HouseQueue(club.store).claim(), audit.verify(club.store, game)) == ((game, 1), None)


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_claim_costs_the_same_with_thousands_waiting(club):
    against_hard(club.join("ann"), 4)
    with club.store.read() as tx:
        row = tx.execute(select(seats).where(seats.c.think_at.is_not(None))).mappings().first()

    def cost():
        queue = HouseQueue(club.store)
        with counting_sqlite_instructions() as counted:
            assert all((queue.next_due(), queue.claim(), queue.claim()))
        return counted[0]

    few = cost()
    with club.store.write() as tx:
        tx.execute(insert(seats), [{**row, "game_id": str(number)} for number in range(2000)])
    assert cost() < 1.5 * few
