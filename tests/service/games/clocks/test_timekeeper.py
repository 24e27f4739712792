import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from sqlalchemy import event, select, text

from parcellus_engine.rules.actions import Pass
from parcellus_service.games.clocks.timekeeper import Timekeeper
from parcellus_service.games.store.audit import rebuild, verify
from parcellus_service.games.store.card_table import lock_table
from parcellus_service.games.submit import Move, submit
from tests.service.games.clocks.post import DAY, go_away, outage, timed_out
from tests.support.live import eventually
from tests.support.tables import seats


def test_rebuild_keeps_extended_deadlines_orders_and_misses(club, post, trio):
    ann, bo, cy = trio
    game_id = post.playing(trio, turn_seconds=DAY)

    def seen():
        with club.store.read() as tx:
            return [member.game(game_id) for member in trio], tx.execute(select(seats).order_by("seat")).all()

    for step in (
        lambda: post.wait(hours=20),
        lambda: outage(club, days=2),
        lambda: post.wait(hours=5),
        lambda: cy.act(game_id, "pass", then=["AS"]).ok,
        lambda: go_away(ann, days=9),
    ):
        step()
        before = seen()
        assert verify(club.store, game_id) is None
        rebuild(club.store, game_id)
        assert seen() == before
    assert (cy.game(game_id)["you"]["order"], timed_out(bo, game_id), before[1][1].misses) == (["AS"], [1], 1)


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM games WHERE id = :id",
        "UPDATE seats SET turn = 1 WHERE game_id = :id AND seat = 1",
    ],
)
@pytest.mark.slow
def test_a_damaged_game_blocks_no_other_clock_and_sends_no_flood(club, post, trio, damage, caplog):
    damaged, sound = post.playing(trio, turn_seconds=3600), post.playing(trio, turn_seconds=3600)
    with club.store.write() as tx:
        tx.execute(text(damage), {"id": damaged})
    moments = iter(range(20))
    club.wait(lambda: next(moments), seconds=3601)
    assert timed_out(trio[0], sound) == [1]
    assert [notice.game_id for notice in club.notices("reminder")] == [sound]
    assert damaged in caplog.text


def test_a_move_that_races_its_deadline_has_exactly_one_outcome(club):
    _, bo, _ = trio = club.trio()
    other_node, start = Timekeeper(club.store), Barrier(3)
    other_node.tick()

    def at_once(work):
        start.wait()
        return work()

    with ThreadPoolExecutor(3) as pool:
        for _ in range(10):
            game_id = club.playing(trio, turn_seconds=1)
            seq, action = bo.game(game_id)["seq"], {"type": "pass", "turn": bo.turn(game_id)["id"]}
            club.clock.advance(seconds=1)
            racers = [lambda: bo.send(game_id, action), club.timekeeper.tick, other_node.tick]  # noqa: B023
            answer, _, _ = pool.map(at_once, racers)
            logged = [event["type"] for event in bo.events(game_id) if event["seq"] > seq]
            assert (answer.status, logged) in [(200, ["passed"]), (409, ["timed_out", "card_played"])]
            assert verify(club.store, game_id) is None


def plans_of(club, work):
    """The plans of the queries on `seats` and `games` that `work` really makes, but for those by a game's id."""
    engine, made = club.store.engine, []

    def note(connection, cursor, sql, parameters, context, many):
        if sql.startswith("SELECT") and ("FROM seats" in sql or "FROM games" in sql) and "snapshot" not in sql:
            made.append((sql, parameters))

    event.listen(engine, "before_cursor_execute", note)
    work()
    event.remove(engine, "before_cursor_execute", note)
    explain = "EXPLAIN QUERY PLAN " if club.store.sqlite else "EXPLAIN "
    with engine.connect() as connection:
        return "\n".join(row[-1] for sql, values in made for row in connection.exec_driver_sql(explain + sql, values))


def test_what_is_due_the_lobby_and_my_turns_are_found_by_index(club):
    _, bo, _ = trio = club.trio()
    game_id = club.playing(trio, turn_seconds=1)
    # Enough finished games and open turns that a planner has a real choice.
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000) "
    later = "CASE WHEN i % 4 = 0 THEN 4000000000000000 + i END"
    with club.store.write() as tx:
        tx.execute(text(f"{numbers}INSERT INTO games (id, snapshot, expires_at) SELECT 'g' || i, '', {later} FROM n"))
        tx.execute(
            text(
                f"{numbers}INSERT INTO seats (game_id, seat, created_at, status, player_id, turn, due_at, last_move) "
                f"SELECT 'g' || i, seat, i, status, player_id, CASE WHEN seat = 0 AND i % 4 = 0 THEN 1 END, {later}, 0 "
                "FROM n, seats WHERE game_id = :id"
            ),
            {"id": game_id},
        )
        if not club.store.sqlite:
            tx.execute(text("ANALYZE seats, games"))
    club.clock.advance(seconds=2)
    for work, indexes in (
        (club.timekeeper.tick, ["ix_seats_due", "ix_games_expiry"] * 2),
        # Either index of open seats may serve a bot, who sees them all.
        (lambda: bo.get("/v1/lobby").ok, ["ix_seats_open|ix_seats_ladder"]),
        (lambda: bo.get("/v1/lobby?ladder=false").ok, ["ix_seats_ladder"]),
        (lambda: bo.get("/v1/turns").ok, ["ix_seats_turns"]),
    ):
        plans = plans_of(club, work)
        reads = [line for line in plans.splitlines() if " seats" in line or " games" in line]
        assert all(len(re.findall(index, plans)) >= indexes.count(index) for index in indexes), plans
        assert not [line for line in reads if "Seq Scan" in line or ("SCAN" in line and "INDEX" not in line)], plans


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_giving_time_back_waits_for_a_move_instead_of_deadlocking_with_it(club):
    game_id = club.playing(trio := club.trio())
    club.clock.advance(hours=1)

    def someone_waits_for_me(tx):
        blocked = "SELECT count(*) FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
        return tx.execute(text(blocked)).scalar_one()

    with ThreadPoolExecutor(1) as pool:
        with club.store.write() as tx:
            table = lock_table(tx, game_id)
            tick = pool.submit(club.timekeeper.tick)
            eventually(lambda: someone_waits_for_me(tx))
            submit(tx, table, 1, Move(table.game.turns[1], Pass()))
        tick.result()
    assert trio[2].turn(game_id)
