from datetime import timedelta

import pytest
from sqlalchemy import update

from parcellus_engine import review as engine
from parcellus_engine.rules.view import legal_actions
from parcellus_service.games.play.house_moves import make_house_moves
from parcellus_service.games.review.queue import LEASE, MOST_ATTEMPTS, ReviewQueue
from parcellus_service.games.review.reviewer import PAUSE_FOR_MOVES, Reviewer
from parcellus_service.games.thinking import process
from parcellus_service.monitoring.status import status_of
from parcellus_service.server.sweeping import Sweeper
from tests.support.reviews import ThinkerAtHand, ask, finished, given_up, review_of, reviewer_of
from tests.support.tables import events

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def asked_for(member, count):
    games = [given_up(member, gift=False) for _ in range(count)]
    assert {ask(member, it).status for it in games} == {202}
    return games


def test_players_take_turns_and_no_two_nodes_get_the_same_review(club):
    greedy, ann = asked_for(club.join("greedy"), 3), asked_for(club.join("ann"), 1)
    with club.store.read() as tx:
        assert status_of(tx).reviews_waiting == 4
    node, other = ReviewQueue(club.store), ReviewQueue(club.store)
    assert {node.claim().game_id, node.claim().game_id} == {greedy[0], *ann}
    assert [other.claim().game_id, node.claim().game_id, other.claim()] == [*greedy[1:], None]


@on_sqlite
def test_a_short_review_passes_the_long_ones_of_a_greedy_player_and_every_piece_is_small(club, monkeypatch):
    greedy, ann, reviewer, judged = club.join("greedy"), club.join("ann"), reviewer_of(club), []
    long = finished(greedy, target=70)
    assert ask(greedy, long).status == 202
    later, judge = asked_for(greedy, 5), engine.judge
    monkeypatch.setattr(engine, "judge", lambda moment: judged[-1].append(moment.chosen.type) or judge(moment))
    monkeypatch.setattr(process, "PLAYS_IN_A_PIECE", 3)

    def work(pieces):
        for _ in range(pieces):
            judged.append([])
            assert reviewer.do_a_piece()

    work(3)
    assert ask(ann, short := given_up(ann)).status == 202
    work(6)
    assert [ask(ann, short).status, ask(greedy, long).status, ask(greedy, later[0]).status] == [200, 202, 202]
    assert (max(map(len, judged)), max(it.count("give") for it in judged)) == (3, 1)


@on_sqlite
def test_reviews_pause_for_as_long_as_moves_wait_but_are_not_starved(club):
    ann, thinker, pauses = club.join("ann"), ThinkerAtHand(), []
    assert ask(ann, game_id := finished(ann)).status == 202
    ann.start("house:master", "house:easy")

    def sleep(seconds):
        pauses.append(seconds == PAUSE_FOR_MOVES)
        if len(pauses) == 2:
            make_house_moves(club.store, lambda level, seen, events: legal_actions(seen)[0])

    Reviewer(club.store, thinker, sleep).review_due()
    assert (pauses[:3], sum(pauses), ask(ann, game_id).status) == ([True, True, False], 2, 200)


def test_a_review_whose_node_stops_is_finished_by_another_and_only_by_it(club):
    ann = club.join("ann")
    assert ask(ann, game_id := given_up(ann)).status == 202
    stalled, other = ReviewQueue(club.store), reviewer_of(club)
    claim = stalled.claim()
    assert not other.do_a_piece()
    club.clock.now += LEASE
    assert other.do_a_piece()
    assert not stalled.keep(claim)
    stalled.finish(claim, [], "stale")
    assert ask(ann, game_id).status == 202
    other.review_due()
    assert len(ask(ann, game_id).ok["decisions"]) == 1


@on_sqlite
def test_a_slow_review_keeps_its_lease(club):
    ann, reviewer = club.join("ann"), reviewer_of(club)
    assert ask(ann, game_id := given_up(ann)).status == 202
    while reviewer.do_a_piece():
        club.clock.now += LEASE * 0.6
        assert ReviewQueue(club.store).claim() is None
    assert ask(ann, game_id).status == 200


@on_sqlite
@pytest.mark.parametrize("pieces", [1, 2])
def test_a_review_begins_again_if_the_thinking_process_is_replaced(club, pieces):
    ann, thinker = club.join("ann"), ThinkerAtHand()
    whole, reviewer = review_of(ann, finished(ann)), reviewer_of(club, thinker)
    assert ask(ann, game_id := finished(ann)).status == 202
    assert all(reviewer.do_a_piece() for _ in range(pieces))
    thinker.mind = process.Mind()
    reviewer.review_due()
    assert ask(ann, game_id).json == whole


def test_a_review_that_fails_blocks_nobody_is_given_up_and_may_be_asked_for_a_day_later(club, caplog):
    ann, reviewer = club.join("ann"), reviewer_of(club)
    broken, sound = asked_for(ann, 2)
    with club.store.write() as tx:
        tx.execute(update(events).filter_by(game_id=broken, seq=1).values(data="{"))
    for _ in range(MOST_ATTEMPTS):
        assert ask(ann, broken).status == 202
        reviewer.review_due()
        assert ask(ann, sound).status == 200
        club.clock.now += LEASE
    assert (ask(ann, broken).refusal, reviewer.do_a_piece()) == ((500, "internal"), False)
    assert f"review of game {broken} failed, and is given up" in caplog.text
    club.clock.advance(days=1)
    Sweeper(club.store).sweep()
    assert (ask(ann, broken).status, ask(ann, sound).status) == (202, 200)


@on_sqlite
def test_a_review_that_keeps_bringing_its_node_down_is_given_up(club):
    (game_id,) = asked_for(ann := club.join("ann"), 1)
    for _ in range(MOST_ATTEMPTS):
        assert ReviewQueue(club.store).claim()
        club.clock.now += LEASE
    assert (ReviewQueue(club.store).claim(), ask(ann, game_id).status) == (None, 500)


def test_a_review_does_not_wait_for_a_clock_that_was_set_back(club):
    (game_id,) = asked_for(ann := club.join("ann"), 1)
    club.clock.now -= timedelta(hours=3)
    for _ in range(3):
        club.timekeeper.tick()
        club.clock.advance(seconds=20)
    reviewer_of(club).review_due()
    assert ask(ann, game_id).status == 200
