"""Writing down what happened: the log, its cache and the notices, all in one transaction."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from datetime import datetime

from sqlalchemy import bindparam, insert, update

from parcellus_engine.rules.course import Outcome
from parcellus_engine.rules.events import Declined, SeatOffered, StoodUp
from parcellus_engine.rules.result import placings
from parcellus_engine.rules.state import SEATS, Game

from ...storage.driver.prepared import Prepared
from ...storage.models import GameRow, SeatRow
from ...storage.store import Transaction
from ...storage.wakeups import game_topic
from ..clocks.allowance import UNTOUCHED, limits_absence
from ..clocks.deadlines import CLOCK_COLUMNS, INVITATION_LIFETIME, clock_columns, expiry_columns, start_clock
from ..notify import notify
from ..play.auto_moves import make_auto_moves
from . import deal_index, event_log
from .card_table import CardTable, Chair, with_invite_url
from .ladder_tables import is_ladder_table
from .listing import counts_as, shelf_of
from .rated_results import rate_game
from .season_results import note_season_game
from .snapshots import snapshot_of

_GAME = update(GameRow).where(GameRow.id == bindparam("game"))
_SEAT = update(SeatRow).where(SeatRow.game_id == bindparam("game"), SeatRow.seat == bindparam("number"))
_NEW_GAME = Prepared(insert(GameRow), ["id", "snapshot", "expires_at", "waits_until"])
_SET_LATER = ("rated_as", "away_spent", "held_until")
_NEW_SEAT = Prepared(insert(SeatRow), [it.name for it in SeatRow.__table__.c if it.name not in _SET_LATER])
_SNAPSHOT = Prepared(_GAME, ["snapshot"])
_WAIT = Prepared(_GAME, ["expires_at", "waits_until"])
_END = Prepared(_GAME, ["expires_at", "finished_at"])
_NOT_THINKING = {"think_at": None, "think_for": "", "think_for_human": False}
_MOVES = [*_NOT_THINKING, "last_move", "misses", "standing_order", "order_takes", "at_table_at"]
_STANDING = ["status", "open", "counts_as", "place", "score", "shelf", "shelved_at"]
# Apart, because setting a column costs an index its update even if the value is the same.
_TURN = Prepared(_SEAT, ["turn", *CLOCK_COLUMNS, *_MOVES])
_LISTING = Prepared(_SEAT, [*_STANDING, "ladder", "player_id", "invited", "invited_as", "hidden", "quiet"])
_ALLOWANCE = Prepared(_SEAT, list(UNTOUCHED.columns))


def save_new(tx: Transaction, game_id: str, chairs: tuple[Chair, ...], outcome: Outcome) -> CardTable:
    (game, events), settled = make_auto_moves(outcome, chairs)
    chairs = tuple(_with_clock(tx, game, seat, settled[seat]) for seat in SEATS)
    expiry = expiry_columns(game, tx.now)
    table = CardTable(game_id, tx.now, game, chairs, tx.now, waits_until=expiry["waits_until"])
    event_log.append(tx, game_id, 0, events)
    deal_index.add(tx, game_id, None, events)
    tx.run(_NEW_GAME, {"id": game_id, "snapshot": snapshot_of(game), **expiry})
    key = {"game_id": game_id, "created_at": tx.now}
    tx.run(_NEW_SEAT, *({**key, "seat": seat, **_listing(table, seat), **_turn(table, seat)} for seat in SEATS))
    for seat in SEATS:
        if chairs[seat].allowance is not UNTOUCHED:
            tx.run(_ALLOWANCE, {"game": game_id, "number": seat, **chairs[seat].allowance.columns})
    notify(tx, None, table, events)
    return with_invite_url(tx, table)


def save(tx: Transaction, before: CardTable, outcome: Outcome, changed: Mapping[int, Chair] | None = None) -> CardTable:
    """`before` must have been loaded by `lock_table` in this transaction. `changed` has new chairs, by seat."""
    (game, events), chairs = make_auto_moves(
        outcome, [(changed or {}).get(seat, before.chairs[seat]) for seat in SEATS]
    )
    for seat in SEATS:
        if game.turns[seat] != before.game.turns[seat]:
            chairs[seat] = _with_clock(tx, game, seat, chairs[seat])
    table = replace(
        before, game=game, chairs=tuple(chairs), finished_at=before.finished_at or (tx.now if game.over else None)
    )
    if game.status == "waiting" and any(isinstance(event, Declined | SeatOffered | StoodUp) for event in events):
        table = _wait_afresh(tx, table)

    relisted = game.status != before.game.status or game.seats is not before.game.seats
    for seat in SEATS:
        key = {"game": table.id, "number": seat}
        if table.chairs[seat] is not before.chairs[seat]:
            tx.run(_TURN, {**key, **_turn(table, seat)})
        if table.chairs[seat].allowance is not before.chairs[seat].allowance:
            tx.run(_ALLOWANCE, {**key, **table.chairs[seat].allowance.columns})
        if relisted:
            tx.run(_LISTING, {**key, **_listing(table, seat)})
    if events:
        event_log.append(tx, table.id, before.game.seq, events)
        deal_index.add(tx, table.id, before.game, events)
        tx.run(_SNAPSHOT, {"game": table.id, "snapshot": snapshot_of(game)})
        if game.over:
            tx.run(_END, {"game": table.id, "expires_at": None, "finished_at": tx.now})
        elif game.rated and game.paused and not before.game.paused:
            tx.run(_WAIT, {"game": table.id, **expiry_columns(game, tx.now)})
        if game.season and (game.over or (game.paused and not before.game.paused)):
            note_season_game(tx, table)
        tx.wake(game_topic(table.id))
        notify(tx, before, table, events)
        if game.rated and game.over:
            table = rate_game(tx, table)
    return with_invite_url(tx, table)


def standing_columns(game: Game, seat: int, created_at: datetime, finished_at: datetime | None) -> dict[str, object]:
    """The columns of a seat that follow from the log alone."""
    result = placings(game)
    placing = asdict(result[seat]) if result else {"place": None, "score": None}
    shelved = {"shelf": shelf_of(game, seat), "shelved_at": finished_at or created_at}
    return {"status": game.status, "open": game.offers(seat), "counts_as": counts_as(game), **placing, **shelved}


def _wait_afresh(tx: Transaction, table: CardTable) -> CardTable:
    """A seat has to be filled again, so the table waits its whole time from now, and every invitation with it."""
    tx.run(_WAIT, {"game": table.id, **expiry_columns(table.game, tx.now)})
    until = tx.now + INVITATION_LIFETIME
    chairs = tuple(replace(it, clock=it.clock.extended_to(until)) if it.clock else it for it in table.chairs)
    return replace(table, chairs=chairs, waits_until=until)


def _with_clock(tx: Transaction, game: Game, seat: int, chair: Chair) -> Chair:
    away_until = chair.player.away_until if chair.player else None
    timed = game.turns[seat] is not None and not game.seats[seat].house
    if limits_absence(game):
        allowance = chair.allowance.holding(tx.now, away_until if timed and game.status == "playing" else None)
        chair, away_until = replace(chair, allowance=allowance), allowance.held_until
    return replace(chair, clock=start_clock(game, tx.now, away_until) if timed else None)


def _turn(table: CardTable, seat: int) -> dict[str, object]:
    chair = table.chairs[seat]
    return {
        "turn": table.game.turns[seat],
        **clock_columns(chair.clock),
        **(_thinking(table) if table.game.turns[seat] and table.game.seats[seat].house else _NOT_THINKING),
        "last_move": chair.last_move,
        "misses": chair.misses,
        "standing_order": None if chair.order is None else " ".join(chair.order),
        "order_takes": chair.order_takes,
        "at_table_at": chair.at_table_at,
    }


def _thinking(table: CardTable) -> dict[str, object]:
    """The house's turn is charged to whoever moved last, or else the creator, so nobody can use up another's share."""
    player = max(table.chairs, key=lambda chair: chair.last_move if chair.player else -1).player
    charged = {"think_for": player.id, "think_for_human": player.kind == "human"} if player else {}
    return {**_NOT_THINKING, "think_at": table.as_of, **charged}


def _listing(table: CardTable, seat: int) -> dict[str, object]:
    game, chair = table.game, table.chairs[seat]
    player_id = chair.player.id if chair.player else None
    return {
        **standing_columns(game, seat, table.created_at, table.finished_at),
        "ladder": game.offers(seat) and is_ladder_table(table),
        "player_id": player_id,
        "invited": chair.invited,
        "invited_as": None if game.seats[seat].accepted else chair.invited_as,
        "hidden": table.hides(seat),
        "quiet": None if game.seats[seat].accepted else chair.quiet,
    }
