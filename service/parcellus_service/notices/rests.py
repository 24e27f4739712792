"""No request is served while a notice is written, so while people play, a courier leaves them most of the time."""

import time

from ..storage.store import Store
from .claims import Notice
from .kinds import KINDS, NoticeKind
from .outbox import Channel

PLAY_LASTS_SECONDS = 0.25
# By channel: the seconds of rest after any notice, and within one player's backlog. Bots move by webhook, so those
# are slowed least.
_SECONDS: dict[Channel, tuple[float, float]] = {"mail": (0.02, 0.1), "webhook": (0, 0.025), "push": (0, 0.1)}
_AFTER_COSTLY = 0.05
# Enough to let in the requests that have arrived.
_A_MOMENT = 1e-6


class Rests:
    def __init__(self, store: Store, channel: Channel) -> None:
        self._store, self._channel = store, channel
        self._moves_seen, self._play_ends = store.moves_made, 0.0
        self._last_player: str | None = None

    def after(self, notice: Notice) -> None:
        costly = KINDS.get(notice.kind, NoticeKind).costly
        time.sleep(self.seconds_after(notice.player_id, time.monotonic(), costly=costly))

    def seconds_after(self, player_id: str | None, now: float, *, costly: bool = False) -> float:
        if self._store.moves_made != self._moves_seen:
            self._moves_seen, self._play_ends = self._store.moves_made, now + PLAY_LASTS_SECONDS
        backlog = self._store.settings.rate_limits and player_id is not None and player_id == self._last_player
        self._last_player = player_id
        if now >= self._play_ends:
            return _A_MOMENT
        return max(_SECONDS[self._channel][backlog], _AFTER_COSTLY if costly else _A_MOMENT)
