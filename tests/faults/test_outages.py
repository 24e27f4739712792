"""Failures of PostgreSQL at exact moments, which the soak meets only by luck."""

import pytest
from sqlalchemy import select, text
from sqlalchemy.exc import OperationalError

from parcellus_service.storage.driver.prepared import Prepared
from tests.faults.cluster import own_postgres
from tests.support.live import eventually
from tests.support.tables import games

GAMES = Prepared(select(games.c.id))
NEW_GAME = {"opponents": ["house:easy", "house:easy"]}
NEXT_STEPS = {
    "a statement": lambda tx: tx.execute(select(games.c.id)),
    "a pipeline": lambda tx: tx.fetch(GAMES, {}),
    "the commit": lambda tx: None,
}


@pytest.fixture(scope="module")
def cluster():
    with own_postgres() as running:
        yield running


@pytest.fixture
def database(cluster):
    cluster.ask("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return {"PARCELLUS_DATABASE_URL": cluster.url}


@pytest.mark.parametrize("step", NEXT_STEPS)
@pytest.mark.parametrize("cause", ["frozen too long", "fast", "immediate"])
def test_a_transaction_that_is_cut_off_counts_as_an_outage_and_leaves_nothing(club, cluster, cause, step):
    ann = club.join("ann")
    with pytest.raises(OperationalError), club.store.write() as tx:
        tx.execute(text("UPDATE players SET name = 'bo'"))
        if cause == "frozen too long":
            tx.execute(text("SET idle_in_transaction_session_timeout = 1"))
            eventually(lambda: not cluster.ask("SELECT pid FROM pg_stat_activity WHERE state LIKE 'idle in%'"))
        else:
            cluster.stop(cause)
            cluster.start()
        NEXT_STEPS[step](tx)
    assert ann.get("/v1/me").ok["name"] == "ann"


def test_a_database_that_only_reads_gives_503_until_it_writes_again(club, cluster):
    """As a standby does during a failover, and a hosted database whose disk is full."""
    ann = club.join("ann")

    def set_read_only(value):
        cluster.ask(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        cluster.ask("SELECT pg_reload_conf()")
        eventually(lambda: cluster.ask("SHOW default_transaction_read_only") == [value])

    set_read_only("on")
    try:
        assert ann.post("/v1/games", NEW_GAME).refusal == (503, "unavailable")
        assert ann.patch("/v1/me", {"auto_pass": True}).refusal == (503, "unavailable")
        assert ann.get("/healthz").refusal == (503, "unavailable")
        assert ann.get("/v1/me").ok
    finally:
        set_read_only("off")
    assert ann.get("/healthz").ok
    assert ann.post("/v1/games", NEW_GAME).ok
