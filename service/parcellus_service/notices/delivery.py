"""Sending the notices that are due through a channel, and trying again when that fails."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime, timedelta

from ..refusals.games import GameDamaged
from ..steady import SteadyClock
from ..storage.store import Store
from . import claims
from .claims import Notice
from .failures import Deferred, Postponed, Refused, Unconfirmed, Unreachable, whereabouts
from .line import Line
from .rests import Rests

# Returns False for a notice that has lost its point. Raises one of `failures` if it cannot be sent.
Send = Callable[[Notice], bool]
# Entered once for each batch.
Channel = Callable[[], AbstractContextManager[Send]]

FIRST_WAIT = timedelta(seconds=1)
LONGEST_WAIT = timedelta(minutes=10)
LONGEST_PAUSE = timedelta(minutes=2)
WAIT_FOR_MENDING = timedelta(hours=1)
PATIENCE = timedelta(days=5)

log = logging.getLogger(__name__)


class Outage:
    """How long a channel has been down. One notice tries a dead channel for all."""

    def __init__(self, store: Store) -> None:
        self._store, self._steady = store, SteadyClock(store.clock)
        self.since: datetime | None = None
        self._paused_until: datetime | None = None
        self._held_back: str | None = None

    def paused_until(self) -> datetime | None:
        until = self._paused_until
        return self._steady.by_its_clock(until) if until and self._steady() < until else None

    def heed_the_host(self) -> None:
        """`notices --retry` ends a pause, by making the notice that met the trouble due."""
        if self._held_back and self.paused_until() and claims.is_due(self._store, self._held_back):
            self._paused_until = None

    def attempt(self, send: Send, notice: Notice) -> bool:
        """Like `attempt`, and a failure of the channel pauses it."""
        try:
            sent = attempt(self._store, send, notice)
        except Unreachable as failure:
            self._pause(notice, failure)
            return False
        # One that was under way when the pause began does not show that the trouble is over.
        if sent and self.since and not self.paused_until():
            log.info("Notices are going out again.")
            self.since = None
        return sent

    def forget(self) -> None:
        """When nothing is left to try the channel with."""
        self.since = None

    def _pause(self, notice: Notice, failure: Unreachable) -> None:
        """The pause grows with the outage, so a short one ends promptly."""
        now = self._steady()
        self.since = self.since or now
        wait = max(min((now - self.since) / 5, LONGEST_PAUSE), FIRST_WAIT, failure.not_for)
        self._paused_until = max(now + wait, self._paused_until or now)
        until, self._held_back = self._steady.by_its_clock(self._paused_until), None
        # Giving up on a turn's notice would start its clock, for a fault that is ours. It ends with its turn.
        _retry(self._store, notice, until, str(failure), may_give_up=notice.turn is None)
        self._held_back = notice.id


class Courier:
    """Sends mail one at a time, in the caller's thread."""

    def __init__(self, store: Store, channel: Channel) -> None:
        self._store, self._channel = store, channel
        self._line, self._outage, self._rests = Line(store), Outage(store), Rests(store, "mail")

    def send_due(self) -> datetime | None:
        """Send all that is due by the store's clock. Returns when there will next be something to try."""
        self._outage.heed_the_host()
        with self._channel() as send:
            while not self._store.wakeups.closed:
                if until := self._outage.paused_until():
                    return until
                self._line.admit()
                if (notice := self._line.claim()) is None:
                    break
                self._outage.attempt(send, notice)
                self._rests.after(notice)
        self._outage.forget()
        return self._line.next_due()


def attempt(store: Store, send: Send, notice: Notice) -> bool:
    """Try a claimed notice once, and note the result. Returns whether it was sent. Lets `Unreachable` through."""
    try:
        with claims.holding(store, notice):
            sent = send(notice)
    except Unreachable:
        raise
    except Unconfirmed as doubt:
        log.warning("%s may not have arrived: %s", _label(notice), doubt)
        claims.close(store, notice, "sent", str(doubt))
    except Refused as failure:
        log.warning("%s was refused for good: %s", _label(notice), failure)
        claims.close(store, notice, "refused", str(failure))
    except GameDamaged:
        _retry(store, notice, store.clock() + WAIT_FOR_MENDING, "its game is damaged")
    except Exception as failure:
        wait = min(FIRST_WAIT * 2 ** min(notice.attempts - 1, 20), LONGEST_WAIT)
        if isinstance(failure, Postponed):
            claims.put_back(store, notice, store.clock() + wait, str(failure))
        elif isinstance(failure, Deferred):
            _retry(store, notice, store.clock() + max(wait, failure.not_for), str(failure))
        else:
            _retry(store, notice, store.clock() + wait, whereabouts(failure))
    else:
        claims.close(store, notice, "sent" if sent else "dropped")
        return sent
    return False


def _retry(store: Store, notice: Notice, at: datetime, reason: str, may_give_up: bool = True) -> None:
    now = store.clock()
    if may_give_up and now - notice.created_at >= PATIENCE:
        log.error("%s is set aside after %d days: %s", _label(notice), PATIENCE.days, reason)
        claims.close(store, notice, "set_aside", reason)
    else:
        log.warning("%s will be tried again in %.0f s: %s", _label(notice), (at - now).total_seconds(), reason)
        claims.put_back(store, notice, at, reason)


def _label(notice: Notice) -> str:
    return f"Notice {notice.id} ({notice.kind})"
