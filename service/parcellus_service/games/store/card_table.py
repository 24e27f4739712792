"""A table: one game's snapshot together with the people who sit at it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import bindparam, select

from parcellus_engine.bots import PREFIX
from parcellus_engine.rules.cards import Cards
from parcellus_engine.rules.state import Game

from ...players.mailboxes import mailbox_of
from ...players.player import PLAYER_COLUMNS, Player
from ...ratings.history import RatingChange, changes_in
from ...refusals.games import GameDamaged, NoSuchGame
from ...storage.driver.prepared import Prepared
from ...storage.driver.undecoded import Undecoded
from ...storage.models import GameRow, PlayerRow, SeatRow, ShareRow
from ...storage.rows import columns_for, from_row
from ...storage.store import Transaction
from ..clocks.allowance import UNTOUCHED, Allowance, limits_absence
from ..clocks.deadlines import TurnClock
from ..invite_tokens import invite_url
from ..watch_tokens import link_to_watch
from .snapshots import game_from_log, read_snapshot

SNAPSHOT = Undecoded(GameRow.snapshot).label("snapshot")
_BESIDE_LOG = ("rematch", "title", "last_message", "rematch_of", "waits_until", "finished_at", "restore_marks")
_OF_TABLE = (SeatRow.game_id, SeatRow.created_at, SNAPSHOT, *(getattr(GameRow, it) for it in _BESIDE_LOG))
_OF_CHAIR = (
    *columns_for(TurnClock, SeatRow),
    SeatRow.standing_order,
    SeatRow.order_takes,
    SeatRow.at_table_at,
    SeatRow.last_move,
    SeatRow.misses,
    SeatRow.invited,
    SeatRow.invited_as,
    SeatRow.hidden,
    SeatRow.quiet,
    SeatRow.away_spent,
    SeatRow.held_until,
)
_ROWS = (
    select(*_OF_TABLE, ShareRow.secret, ShareRow.number, *_OF_CHAIR, *PLAYER_COLUMNS)
    .join_from(GameRow, SeatRow, SeatRow.game_id == GameRow.id)
    .outerjoin(PlayerRow, PlayerRow.id == SeatRow.player_id)
    .outerjoin(ShareRow, (ShareRow.game_id == GameRow.id) & ShareRow.made_by.is_not(None))
    .order_by(SeatRow.game_id, SeatRow.seat)
)
_ONE = Prepared(_ROWS.where(GameRow.id == bindparam("id")))
_MANY = _ROWS.where(GameRow.id.in_(bindparam("ids", expanding=True)))
_TRY_LOCK = Prepared(select(GameRow.id).where(GameRow.id == bindparam("id")).with_for_update(skip_locked=True))
_LOCK = Prepared(select(GameRow.id).where(GameRow.id == bindparam("id")).with_for_update())


@dataclass(frozen=True, slots=True)
class Chair:
    """What is known of a seat beside the log."""

    player: Player | None
    clock: TurnClock | None = None
    # The seq of the last action that the player chose. The log does not tell those from automatic passes.
    last_move: int = 0
    # Deadlines missed since then.
    misses: int = 0
    # The standing order. Empty is to pass until the parcel is taken.
    order: Cards | None = None
    # The order passes whenever that takes the parcel.
    order_takes: bool = False
    # When the player last acted here by page, command or API. None after a move by mail.
    at_table_at: datetime | None = None
    # The address that the seat is offered to, until it is accepted.
    invited: str | None = None
    # That address or the player's name, as the creator typed it.
    invited_as: str | None = None
    # That address has bounced or stopped our mail. It is looked up only while the table waits.
    undelivered: bool = False
    # Its invitation is from a muted player. Ask `CardTable.hides`.
    hidden: bool = False
    # Its invitation was past a daily limit. The creator is `told` so, unless that would show whose an address is.
    quiet: Literal["told", "untold"] | None = None
    # Only for a game that limits absences. Ask `CardTable.absence_left` and `held_until`.
    allowance: Allowance = UNTOUCHED

    @property
    def replies_from(self) -> str | None:
        """The one address whose reply tokens act for this seat."""
        if self.player is None:
            return self.invited
        return None if self.player.blocked else self.player.confirmed_key

    def without_order(self) -> "Chair":
        return replace(self, order=None, order_takes=False)


@dataclass(frozen=True, slots=True)
class CardTable:
    id: str
    created_at: datetime
    game: Game
    chairs: tuple[Chair, ...]
    as_of: datetime
    rematch: str | None = None
    title: str | None = None
    last_message: int = 0
    rematch_of: str | None = None
    waits_until: datetime | None = None
    finished_at: datetime | None = None
    restore_marks: str | None = None
    # While its link has a seat to give. Only the creator may be shown it.
    invite_url: str | None = None
    # While the game is shared. Only those who have taken their seat may be shown it.
    watch_url: str | None = None
    # By seat, once a rated game is over.
    rating_changes: tuple[RatingChange | None, ...] = (None, None, None)

    def absence_left(self, seat: int) -> timedelta | None:
        """For how much longer absences may hold this seat's clocks, beyond any hold now. None if there is no limit."""
        return self.chairs[seat].allowance.left if limits_absence(self.game) else None

    def held_until(self, seat: int) -> datetime | None:
        """Until when its player's absence holds a turn that is open now. None with no absence, or none left."""
        chair = self.chairs[seat]
        away_until = chair.player.away_at(self.as_of) if chair.player and self.game.status == "playing" else None
        return chair.allowance.reach(self.as_of, away_until) if limits_absence(self.game) else away_until

    def has_declined(self, seat: int) -> bool:
        """A decline that ended the game is not marked on its seat, but it is the only move that leaves one untaken."""
        sitter = self.game.seats[seat]
        return sitter.declined or (not sitter.accepted and self.chairs[seat].last_move > 0)

    def hides(self, seat: int) -> bool:
        """Whether the game is kept from whoever is invited to this seat. The others see an unanswered invitation."""
        return self.chairs[seat].hidden and not self.game.seats[seat].accepted

    def is_quiet(self, seat: int) -> bool:
        """Whether this seat gets no mail, push or webhook."""
        chair = self.chairs[seat]
        return (chair.hidden or chair.quiet is not None) and not self.game.seats[seat].accepted

    def find_seat(self, player_id: str) -> int | None:
        seat = self.seat_kept_for(player_id)
        return None if seat is None or self.hides(seat) else seat

    def seat_kept_for(self, player_id: str) -> int | None:
        """Even one that is hidden from them."""
        for seat, chair in enumerate(self.chairs):
            if chair.player and chair.player.id == player_id:
                return seat
        return None

    def seat_of(self, player_id: str) -> int:
        """For acting in the game. To look at it, ask `viewer_at`."""
        if (seat := self.find_seat(player_id)) is None:
            raise NoSuchGame
        return seat

    def name_at(self, seat: int) -> str | None:
        player, house = self.known_player(seat), self.game.seats[seat].house
        return PREFIX + house if house else player.name if player else None

    def known_player(self, seat: int) -> Player | None:
        """The player as the others may know them: nobody, while the seat is empty or only offered to an address."""
        sitter = self.game.seats[seat]
        return self.chairs[seat].player if sitter.player and not sitter.declined else None

    def address_for(self, seat: int) -> str | None:
        """Where this seat's mail goes. An invitation is the only kind that an unconfirmed address may get."""
        if self.is_quiet(seat):
            return None
        chair, invited = self.chairs[seat], self.game.status == "waiting" and self.game.turns[seat] is not None
        if chair.player is None:
            return chair.invited if invited else None
        return (
            chair.player.email
            if invited and not chair.player.email_confirmed and chair.player.notify_email
            else chair.player.mail_to
        )


def load_table(tx: Transaction, game_id: str) -> CardTable:
    rows = tx.fetch(_ONE, {"id": game_id})
    if not rows:
        raise NoSuchGame
    if (table := _table(tx, rows)) is None:
        raise GameDamaged(game_id)
    return table


def load_tables(tx: Transaction, game_ids: Sequence[str]) -> list[CardTable]:
    """In the order asked for, less any that are damaged beyond reading."""
    rows = tx.execute(_MANY, {"ids": game_ids}).mappings().all() if game_ids else []
    found = {rows[start]["game_id"]: _table(tx, rows[start : start + 3]) for start in range(0, len(rows), 3)}
    return [table for game_id in game_ids if (table := found[game_id])]


def try_lock_game(tx: Transaction, game_id: str) -> bool:
    """False if another node is at work on it."""
    return tx.sqlite or bool(tx.fetch(_TRY_LOCK, {"id": game_id}))


def lock_game(tx: Transaction, game_id: str) -> None:
    tx.lock(_LOCK, id=game_id)


def lock_table(tx: Transaction, game_id: str) -> CardTable:
    lock_game(tx, game_id)
    return load_table(tx, game_id)


def with_invite_url(tx: Transaction, table: CardTable) -> CardTable:
    url = invite_url(tx.settings, table.id, link) if (link := table.game.link) else None
    return table if url == table.invite_url else replace(table, invite_url=url)


def _table(tx: Transaction, rows: Sequence[Mapping[Any, Any]]) -> CardTable | None:
    if (game := read_snapshot(rows[0]["snapshot"])) is None:
        remade = game_from_log(tx, rows[0]["game_id"])
        # A move made meanwhile has changed the seats too, and has written a sound snapshot.
        rows = tx.fetch(_ONE, {"id": rows[0]["game_id"]})
        if (game := read_snapshot(rows[0]["snapshot"]) or remade) is None:
            return None
    row, chairs = rows[0], tuple(map(_chair, rows))
    if game.status == "waiting":
        chairs = tuple(replace(it, undelivered=True) if mailbox_of(tx, it.invited).blocked else it for it in chairs)
    beside_log = {name: row[name] for name in _BESIDE_LOG}
    if game.rated and game.over:
        beside_log["rating_changes"] = changes_in(tx, row["game_id"])
    if row["secret"]:
        beside_log["watch_url"] = link_to_watch(tx.settings, row["secret"], row["game_id"], row["number"])
    return with_invite_url(tx, CardTable(row["game_id"], row["created_at"], game, chairs, tx.now, **beside_log))


def _chair(row: Mapping[Any, Any]) -> Chair:
    return Chair(
        player=from_row(Player, row) if row["id"] else None,
        clock=from_row(TurnClock, row) if row["deadline"] else None,
        last_move=row["last_move"],
        misses=row["misses"],
        order=None if row["standing_order"] is None else tuple(row["standing_order"].split()),
        order_takes=bool(row["order_takes"]),
        at_table_at=row["at_table_at"],
        invited=row["invited"],
        invited_as=row["invited_as"],
        hidden=row["hidden"],
        quiet=row["quiet"],
        allowance=UNTOUCHED if row["away_spent"] is None else Allowance.stored(row["away_spent"], row["held_until"]),
    )
