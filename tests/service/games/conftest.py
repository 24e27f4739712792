from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from tests.support.live import eventually

_WAITING = text("SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()")


@pytest.fixture
def overlap(club, monkeypatch):
    """The first stops before `step`, until the second is waiting for a lock or is done. Returns both results."""
    # As on two nodes, which share no lane.
    club.store.chores_lane = SimpleNamespace(turn=nullcontext)

    def run(first, module, step, second):
        real, started = getattr(module, step), []

        def second_has_got_as_far_as_it_can():
            with club.store.read() as tx:
                return started[0].done() or tx.execute(_WAITING).first()

        def after_the_second_has_started(*arguments, **options):
            monkeypatch.setattr(module, step, real)
            started.append(pool.submit(second))
            eventually(second_has_got_as_far_as_it_can)
            return real(*arguments, **options)

        monkeypatch.setattr(module, step, after_the_second_has_started)
        with ThreadPoolExecutor() as pool:
            return tuple(getattr(it, "status", it) for it in (first(), started[0].result()))

    return run
