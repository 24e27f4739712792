"""What a game counts for. A running season reads that from its games, and a finished one keeps how they stood."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext, suppress

import msgspec
from sqlalchemy import select

from parcellus_engine.rules.result import places_by, placings
from parcellus_engine.rules.state import SEATS, Game, Status

from ..games.store.card_table import SNAPSHOT
from ..games.store.snapshots import game_from_log, read_snapshot
from ..storage.models import GameRow, SeasonRow
from ..storage.store import Store, Transaction
from .season import Piece
from .tables import SeasonTable

# About what a move costs.
GAMES_A_PIECE = 40


class Result(msgspec.Struct, frozen=True):
    """How a game stood after the event `seq`. It counts if it has `places`. These are stored, so only add to them."""

    seq: int
    status: Status
    paused: bool
    scores: tuple[int, ...]
    winner: int | None
    places: tuple[int, ...] | None
    resigned: tuple[bool, ...] = (False, False, False)
    stand_in: tuple[bool, ...] = (False, False, False)
    to_act: tuple[int, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.status == "playing" and not self.paused

    @property
    def points(self) -> list[float] | None:
        """2, 1 and 0, shared by those who are level: one for each seat behind, and a half for each other beside."""
        if (places := self.places) is None:
            return None
        return [plain(sum(other > own for other in places) + (places.count(own) - 1) / 2) for own in places]

    def is_won_by(self, seat: int) -> bool:
        return self.places is not None and self.places[seat] == 1 and self.places.count(1) == 1


# Neither its snapshot nor its log can be read. It gives no points, and nothing waits for it.
DAMAGED = Result(0, "abandoned", False, (0, 0, 0), None, None)
Results = dict[str, Result]


def plain(points: float) -> float:
    """So that 2 is not written as 2.0."""
    return int(points) if points == int(points) else points


def result_of(game: Game) -> Result:
    return Result(
        seq=game.seq,
        status=game.status,
        paused=game.paused and not game.over,
        scores=game.scores,
        winner=game.winner,
        places=_places(game),
        resigned=tuple(seat.resigned for seat in game.seats),
        stand_in=tuple(seat.stand_in for seat in game.seats),
        to_act=tuple(seat for seat in SEATS if game.turns[seat] is not None),
    )


def game_ids_at(tables: Sequence[SeasonTable]) -> list[str]:
    return [table.game_id for table in tables if table.game_id]


def current_results(tx: Transaction, game_ids: Sequence[str]) -> Results:
    if not game_ids:
        return {}
    snapshots = dict(tx.execute(select(GameRow.id, SNAPSHOT).where(GameRow.id.in_(game_ids))).all())
    return {game_id: _read(tx, game_id, snapshots.get(game_id, "")) for game_id in game_ids}


def results_in_pieces(store: Store, game_ids: Sequence[str], piece: Piece) -> Results:
    """A short season's do not queue."""
    results: Results = {}
    for start in range(0, len(game_ids), GAMES_A_PIECE):
        with piece() if start else nullcontext(), store.read() as tx:
            results |= current_results(tx, game_ids[start : start + GAMES_A_PIECE])
    return results


def kept_results(tx: Transaction, season_id: str) -> Results | None:
    """None while the season runs."""
    kept = tx.execute(select(SeasonRow.results).where(SeasonRow.id == season_id)).scalar()
    return None if kept is None else msgspec.json.decode(kept, type=Results)


def as_kept(results: Mapping[str, Result]) -> str:
    return msgspec.json.encode(results).decode()


def _read(tx: Transaction, game_id: str, snapshot: str | bytes) -> Result:
    if (game := read_snapshot(snapshot)) is None:
        # It raises if the seats' rows are lost too.
        with suppress(LookupError):
            game = game_from_log(tx, game_id)
    return result_of(game) if game else DAMAGED


def _places(game: Game) -> tuple[int, ...] | None:
    if won := placings(game):
        return tuple(placing.place for placing in won)
    if not (game.over or game.paused):
        return None
    return places_by([(not game.seats[seat].resigned, game.scores[seat]) for seat in SEATS])
