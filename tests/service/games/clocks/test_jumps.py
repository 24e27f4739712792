from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import count

import pytest
from sqlalchemy import func, insert, select

from parcellus_engine.rules.view import legal_actions
from parcellus_service import limits
from parcellus_service.api import routing
from parcellus_service.games.clocks import shifts, timekeeper
from parcellus_service.games.clocks.heartbeat import date_is_settled
from parcellus_service.games.clocks.timekeeper import Timekeeper
from parcellus_service.games.play.house_moves import make_house_moves
from parcellus_service.lanes import Lane
from parcellus_service.notices.line import Line
from parcellus_service.server import sweeping
from parcellus_service.server.sweeping import Sweeper
from parcellus_service.storage.models import SentMailRow, TallyRow
from parcellus_service.storage.quotas import spend, tally
from parcellus_service.storage.store import Store
from tests.service.games.clocks.post import DAY, HOUR, deadline, go_away, seconds_left, timed_out
from tests.service.games.clocks.post import outage as jump

ON_SQLITE = pytest.mark.parametrize("database", [{}], ids=["sqlite"])


@ON_SQLITE
def test_a_clock_set_back_locks_no_client_out(club, monkeypatch):
    monkeypatch.setattr(routing, "REQUESTS_OF_TOKEN", replace(limits.REQUESTS_OF_TOKEN, burst=2))
    ann = club.join("ann")
    assert ann.get("/v1/me").ok
    club.clock.advance(hours=-1)
    assert [ann.get("/v1/me").status for _ in range(2)] == [200, 429]
    club.clock.advance(seconds=1)
    assert ann.get("/v1/me").ok


@pytest.mark.parametrize(("hours", "stopped"), [(-1, False), (72, False), (-72, True), (24 * 400, True)])
def test_a_jump_that_is_corrected_leaves_deadlines_as_they_would_have_been(club, hours, stopped, caplog):
    ann, bo, _ = trio = club.trio()
    before, waiting = club.playing(trio, turn_seconds=DAY), ann.start("open", "open")
    club.wait(hours=5)
    expected = deadline(bo, before), club.clock.now + timedelta(days=7, hours=-5)
    caplog.clear()
    jump(club, hours=hours)
    assert seconds_left(bo, before) == 19 * HOUR
    meanwhile = club.playing(trio, turn_seconds=DAY)
    club.wait(minutes=10)
    if stopped:
        club.timekeeper = Timekeeper(club.store)
    jump(club, hours=-hours)
    waits_until = datetime.fromisoformat(ann.game(waiting)["waits_until"])
    for found, wanted in zip((deadline(bo, before), waits_until), expected, strict=True):
        assert abs(found - wanted) < timedelta(seconds=1)
    assert (seconds_left(bo, meanwhile), timed_out(bo, before), timed_out(bo, meanwhile)) == (DAY - 600, [], [])
    assert ("set forward" in caplog.text, "set back" in caplog.text) == (True, True)


@pytest.mark.parametrize("days", [2, 20])
def test_an_absence_ends_on_its_date_whatever_the_clock_did(club, days):
    _, bo, _ = trio = club.trio()
    game_id = club.playing(trio, turn_seconds=DAY)
    go_away(bo, days=10)
    jump(club, days=days)
    jump(club, days=-days)
    assert seconds_left(bo, game_id) == 11 * DAY


@pytest.mark.parametrize("hours", [3, -3])
def test_a_turn_that_opens_before_the_jump_is_noticed_has_its_whole_time(club, hours):
    ann, bo, _ = trio = club.trio()
    club.clock.advance(hours=hours)
    game_id, waiting = club.playing(trio, turn_seconds=DAY), ann.start("open", "open")
    club.timekeeper.tick()
    assert seconds_left(bo, game_id) == DAY
    club.wait(days=7, minutes=-1)
    assert ann.game(waiting)["status"] == "waiting"


@ON_SQLITE
def test_a_jump_in_the_middle_of_a_tick_turns_no_reminder_into_a_timeout(club, monkeypatch):
    _, bo, _ = trio = club.trio()
    due, other = club.playing(trio, turn_seconds=HOUR), club.playing(trio, turn_seconds=DAY)
    club.wait(minutes=48, seconds=-1)
    monkeypatch.setattr(timekeeper, "is_shifting", lambda tx: club.clock.advance(days=3))
    club.wait(seconds=2)
    assert timed_out(bo, due) == timed_out(bo, other) == []


def test_going_away_before_an_outage_is_given_back_costs_no_time(club, monkeypatch):
    _, bo, _ = trio = club.trio()
    game_id = club.playing(trio, turn_seconds=DAY)
    go_away(bo, hours=1)
    club.wait(hours=2)
    monkeypatch.setattr(timekeeper, "_BATCH", 0)
    jump(club, days=3)
    go_away(bo, days=1)
    assert seconds_left(bo, game_id) == 2 * DAY


def test_a_burst_of_timeouts_and_a_sweep_rest_after_each_piece(club, monkeypatch):
    ann, rests, ticks = club.join("ann"), [], count()
    for module in (timekeeper, sweeping):
        monkeypatch.setattr(module, "Lane", lambda: Lane(lambda: next(ticks) / 1000, rests.append))
    for _ in range(4):
        ann.start("house:easy", "house:easy", turn_seconds=1)
    club.clock.advance(seconds=2)
    club.timekeeper.tick()
    assert len(rests) >= 3
    with club.store.write() as tx:
        tx.execute(insert(TallyRow), [{"what": "old", "item": str(it), "until": tx.now} for it in range(2000)])
    rests.clear()
    Sweeper(club.store).sweep()
    assert (len(rests) > 20, [row for row in club.stored()["tallies"] if "'old'" in row]) == (True, [])


def test_a_deadline_that_was_mailed_by_the_wrong_clock_is_mailed_again(club, post, trio):
    post.playing(trio, turn_seconds=DAY)
    post.wait(hours=1)
    jump(club, days=3)
    game_id = post.playing(trio, turn_seconds=DAY)
    jump(club, days=-3)
    (mail,) = post.wait(seconds=1)
    assert f"{deadline(trio[1], game_id).day} {deadline(trio[1], game_id):%b, %H:%M}" in " ".join(mail.text.split())
    assert [notice.game_id for notice in club.notices("clock_set_back")] == [game_id]


def test_holds_leases_quotas_codes_and_the_house_wait_no_longer_than_they_would_have(open_club):
    club = open_club(PARCELLUS_MAIL_HOLD="300")
    ann = club.join("ann", email="ann@example.org", confirmed=False)
    code, leased = club.code_for("ann@example.org"), Line(club.store).claim()
    club.playing([club.join(name, email=f"{name}@example.org") for name in ("bo", "cy", "di")])
    game_id = ann.start("house:hard", "house:easy")
    with club.store.write() as tx:
        spend(tx, "tries", 1, timedelta(minutes=30))
    jump(club, hours=-5)
    club.clock.advance(milliseconds=100)

    seq = ann.game(game_id)["seq"]
    make_house_moves(club.store, lambda level, seen, events: legal_actions(seen)[0])
    assert ann.game(game_id)["seq"] > seq
    waits = {
        it.id: (it.kind, round((it.due_at - club.clock.now).total_seconds())) for it in club.notices() if it.due_at
    }
    assert (waits[leased.id], max(waits.values())) == (("confirm_code", 10), ("turn", 300))
    for minutes, counted in ((29, 1), (2, 0)):
        club.clock.advance(minutes=minutes)
        with club.store.read() as tx:
            assert tally(tx, "tries") == counted
    assert ann.post("/v1/me/email/confirm", {"code": code}).status == 422


@ON_SQLITE
def test_the_pause_for_a_dead_mail_server_is_no_longer_for_a_clock_set_back(club, post, trio, smtp):
    smtp.stop()
    post.playing(trio)
    smtp.start()
    jump(club, hours=-1)
    post.wait(seconds=15)
    assert [mail.to for mail in smtp.mails if "Your turn" in mail.subject] == ["bo@example.org"]


def test_a_wrong_date_sweeps_away_nothing_that_a_reply_needs(club, post, trio):
    def fingerprints_after_a_sweep():
        Sweeper(club.store, lambda: date_is_settled(club.store)).sweep()
        with club.store.read() as tx:
            return tx.execute(select(func.count()).select_from(SentMailRow)).scalar_one()

    post.playing(trio, turn_seconds=None)
    club.clock.advance(days=400)
    assert fingerprints_after_a_sweep() == 1
    club.timekeeper.tick()
    assert fingerprints_after_a_sweep() == 1
    club.wait(days=2)
    assert fingerprints_after_a_sweep() == 0


class TwoNodes:
    """The club's own, which serves the players, and another whose clock is `ahead` of it."""

    def __init__(self, club, **ahead):
        self.club, self.ahead = club, timedelta(**ahead)
        self.other = Timekeeper(Store(club.store.engine, club.store.settings, lambda: club.clock() + self.ahead))
        self.run(4)

    def run(self, seconds):
        for _ in range(seconds // 2):
            self.club.clock.advance(seconds=2)
            self.other.tick()
            self.club.timekeeper.tick()


@pytest.mark.slow
@ON_SQLITE
@pytest.mark.parametrize("ahead", [9, -9, 40, -40])
def test_nodes_whose_clocks_differ_leave_deadlines_alone_and_still_time_out(club, ahead, caplog):
    _, bo, _ = trio = club.trio()
    nodes = TwoNodes(club, seconds=ahead)
    game_id = club.playing(trio, turn_seconds=30)
    first = deadline(bo, game_id)
    nodes.run(20)
    assert (deadline(bo, game_id), timed_out(bo, game_id)) == (first, [])
    nodes.run(54)
    assert timed_out(bo, game_id)[0] == 1
    assert caplog.text.count("Correct the wrong one") == (abs(ahead) > 10)


@pytest.mark.slow
@pytest.mark.parametrize("followed", [False, True], ids=["corrected", "followed by the other"])
def test_one_node_that_jumps_forward_times_out_no_turn_of_the_other(club, followed):
    _, bo, _ = trio = club.trio()
    nodes = TwoNodes(club, seconds=0)
    before = club.playing(trio, turn_seconds=1800)
    nodes.ahead = timedelta(days=3)
    nodes.run(4)
    meanwhile = club.playing(trio, turn_seconds=1800)
    nodes.run(20)
    nodes.ahead = timedelta()
    club.clock.advance(days=3 * followed)
    nodes.run(20)
    assert timed_out(bo, before) == timed_out(bo, meanwhile) == []
    assert all(1750 < seconds_left(bo, game_id) < 1790 for game_id in (before, meanwhile))


@pytest.mark.parametrize("hours", [5, -5])
def test_a_shift_that_is_cut_off_goes_on_once_for_each_clock_and_no_clock_runs_out_meanwhile(club, monkeypatch, hours):
    ann = club.join("ann")
    game_ids = [ann.start("house:easy", "house:easy", turn_seconds=600) for _ in range(5)]
    club.wait(seconds=100)
    monkeypatch.setattr(shifts, "GAMES_AT_ONCE", 2)
    monkeypatch.setattr(shifts, "GAMES_SET_BACK_AT_ONCE", 2)
    monkeypatch.setattr(timekeeper, "_BATCH", 1)
    club.clock.advance(hours=hours)
    seen = set()

    def crash(tx):
        shifts.shift_some(tx)
        raise KeyboardInterrupt

    for _ in range(20):
        with monkeypatch.context() as crashing, suppress(KeyboardInterrupt):
            crashing.setattr(timekeeper, "shift_some", crash)
            club.timekeeper.tick()
        club.timekeeper.tick()
        seen.add(sum(seconds_left(ann, game_id) == 500 for game_id in game_ids))
    assert seen - {0} == {2, 4, 5}
    assert [timed_out(ann, game_id) for game_id in game_ids] == [[]] * 5
