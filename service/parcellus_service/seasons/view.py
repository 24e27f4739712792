"""A season as its club's members see it. This is the API's SEASON, and it has no cards in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from msgspec import Struct

from parcellus_engine.bots import PREFIX
from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.state import Status

from ..clubs.club import Club, get_club
from ..storage.store import Store, Transaction
from .dealing import HOUSE_LEVEL
from .entrants import Entrant, entrants_of
from .results import GAMES_A_PIECE, Result, Results, game_ids_at, kept_results, results_in_pieces
from .season import Season, SeasonStatus, season_of_member
from .standings import Standing, standings
from .tables import SeasonTable, tables_of


class SeasonGame(Struct, frozen=True):
    id: str
    players: list[str]
    status: Status
    paused: bool
    scores: tuple[int, ...]
    winner: int | None
    points: list[float] | None
    your_seat: int | None
    places: tuple[int, ...] | None
    resigned: tuple[bool, ...]
    stand_in: tuple[bool, ...]
    dropped: bool
    to_act: tuple[int, ...]


class RoundView(Struct, frozen=True):
    number: int
    games: list[SeasonGame]


class ClubName(Struct, frozen=True):
    id: str
    name: str


class OwnPart(Struct, frozen=True):
    organises: bool
    plays: bool
    sits_out: bool


class SeasonSummary(Struct, frozen=True):
    id: str
    name: str
    status: SeasonStatus
    rated: bool
    round: int
    planned_rounds: int
    created_at: datetime
    finished_at: datetime | None


class SeasonView(SeasonSummary, frozen=True):
    club: ClubName
    rules: Rules
    turn_seconds: int
    round_seconds: int
    next_round_by: datetime | None
    ended_by_organiser: bool
    left: list[str]
    sitting_out: list[str]
    you: OwnPart
    rounds: list[RoundView]
    standings: list[Standing]


@dataclass(frozen=True, slots=True)
class _Parts:
    season: Season
    club: Club
    entrants: dict[int, Entrant]
    tables: list[SeasonTable]
    kept: Results | None


def view_season(store: Store, season_id: str, player_id: str) -> SeasonView:
    """For a member's request. A long season is read in pieces, so call it outside any transaction or lane."""
    with store.snapshot() as tx:
        parts = _parts(tx, season_of_member(tx, season_id, player_id))
    piece, game_ids = partial(store.history_lane.turn, player_id), game_ids_at(parts.tables)
    results = results_in_pieces(store, game_ids, piece) if parts.kept is None else parts.kept
    with store.history_lane.piece(player_id, first=len(game_ids) <= GAMES_A_PIECE):
        return _view(parts, results, player_id)


def summary(it: Season) -> SeasonSummary:
    return SeasonSummary(*_summary_fields(it))


def _summary_fields(it: Season) -> tuple[str, str, SeasonStatus, bool, int, int, datetime, datetime | None]:
    return it.id, it.name, it.status, it.rated, it.round, it.planned_rounds, it.created_at, it.finished_at


def _parts(tx: Transaction, season: Season) -> _Parts:
    # Before the tables, so that every table that is dealt has its result among them.
    kept = kept_results(tx, season.id)
    return _Parts(season, get_club(tx, season.club_id), entrants_of(tx, season), tables_of(tx, season.id), kept)


def _view(parts: _Parts, results: Mapping[str, Result], player_id: str) -> SeasonView:
    season, entrants = parts.season, parts.entrants
    own = [it for it in entrants.values() if it.player_id == player_id]
    absent = [] if season.finished_at else sorted(entrants.values(), key=lambda it: it.name.casefold())
    rounds = [RoundView(number + 1, []) for number in range(season.round)]
    for table in parts.tables:
        if table.game_id and table.round <= season.round:
            rounds[table.round - 1].games.append(_game(parts, table.game_id, table, results[table.game_id], own))
    return SeasonView(
        *_summary_fields(season),
        club=ClubName(parts.club.id, parts.club.name),
        rules=season.rules,
        turn_seconds=season.turn_seconds,
        round_seconds=season.round_seconds,
        next_round_by=season.next_round_by,
        ended_by_organiser=season.ended_by_organiser,
        left=[it.name for it in absent if it.state == "left"],
        sitting_out=[it.name for it in absent if it.state == "sits_out"],
        you=OwnPart(parts.club.organiser_id == player_id, bool(own), any(it.state == "sits_out" for it in own)),
        rounds=rounds,
        standings=standings(entrants, parts.tables, results),
    )


def _game(parts: _Parts, game_id: str, table: SeasonTable, result: Result, own: Sequence[Entrant]) -> SeasonGame:
    entrants, ended = parts.entrants, parts.season.finished_at is not None
    names = [PREFIX + HOUSE_LEVEL if number is None else entrants[number].name for number in table.seats]
    seat = next((table.seats.index(it.number) for it in own if it.number in table.seats), None)
    return SeasonGame(
        id=game_id,
        players=names,
        status=result.status,
        paused=result.paused,
        scores=result.scores,
        winner=result.winner,
        points=result.points,
        your_seat=seat,
        places=result.places,
        resigned=result.resigned,
        stand_in=result.stand_in,
        dropped=ended and result.is_open,
        to_act=() if ended else result.to_act,
    )
