"""Telling which ladder games are held up, and by whom, so that nobody can keep a bot from playing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from parcellus_client.game import Game

STALLED_AFTER = 60.0
# A game of bots takes a few minutes at most. This one is being drawn out, move by move.
DRAWN_OUT_AFTER = 900.0
FIRST_SHUN, LONGEST_SHUN = 600.0, 86400.0


@dataclass(frozen=True)
class _Seen:
    first: float
    seq: int
    moved: float


@dataclass
class HoldUps:
    """Times are the runner's own, since the server's clock may differ. A restart learns all this again."""

    _seen: dict[str, _Seen] = field(default_factory=dict)
    _shunned_until: dict[str, float] = field(default_factory=dict)
    _times: Counter[str] = field(default_factory=Counter)
    _looked_at: float = -inf

    def moving(self, running: Sequence[Game], now: float) -> list[Game]:
        """The games that fill a place. One that the bot itself holds up does, or a broken bot would start ever more."""
        self._seen, self._looked_at = {game.id: self._look(game, now) for game in running}, now
        return [game for game in running if game.turn or game.stood_in_for or not self._is_held_up(game, now)]

    def shun(self, player: str | None, now: float) -> None:
        """For twice as long each time."""
        if player is None:
            return
        if self._shunned_until.get(player, -inf) <= now:
            self._times[player] += 1
        self._shunned_until[player] = now + min(FIRST_SHUN * 2 ** min(self._times[player] - 1, 10), LONGEST_SHUN)

    def shuns(self, game: Game, now: float) -> bool:
        """Whether one of the others at this table has held a game up lately, or would now by being away."""
        others = [seat for seat in game.seats if seat.player and seat is not game.my_seat]
        return any(seat.away_until or self._shunned_until.get(str(seat.player), -inf) > now for seat in others)

    def _look(self, game: Game, now: float) -> _Seen:
        seen = self._seen.get(game.id, _Seen(now, game.seq, now))
        # After an outage, the others have had no chance to move either.
        watched = now - self._looked_at < STALLED_AFTER
        return seen if seen.seq == game.seq and watched else _Seen(seen.first, game.seq, now)

    def _is_held_up(self, game: Game, now: float) -> bool:
        seen, slow = self._seen[game.id], [game.seats[seat].player for seat in game.to_act]
        # More games would not help a house that is behind with its moves.
        if not any(slow) or (now - seen.moved < STALLED_AFTER and now - seen.first < DRAWN_OUT_AFTER):
            return False
        for player in slow:
            self.shun(player, now)
        return True
