"""A table as one viewer sees it. This is the API's GAME, and all that any channel may show."""

from datetime import datetime
from typing import Any, Literal

from msgspec import Struct

from parcellus_engine.rules.cards import Cards
from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.prompt import Prompt, prompt
from parcellus_engine.rules.state import SEATS, OnDecline, Status
from parcellus_engine.rules.view import DealView, View, legal_actions, pass_takes, view
from parcellus_engine.simulation.shapes import ready_to_post

from ...links import without_links
from ...ratings.history import RatingChange
from ..play.turns import turn_id
from ..store.card_table import CardTable
from .viewer import Viewer


class InvitationView(Struct, frozen=True, omit_defaults=True):
    to: str
    state: Literal["sent", "undelivered", "declined"]
    limited: bool = False


class SeatView(Struct, frozen=True):
    seat: int
    name: str | None
    player: str | None
    kind: str | None
    accepted: bool
    score: int
    cards_held: int
    cards_taken: int
    parcels_taken: int
    largest_parcel: int
    stand_in: bool
    resigned: bool
    open: bool
    by_link: bool
    declined: bool
    invitation: InvitationView | None
    away_until: datetime | None
    deadline: datetime | None
    absence_left: int | None
    rating_change: RatingChange | None

    @property
    def known_as(self) -> str | None:
        """Its player's name, or for the creator whom they invited."""
        return self.name or (self.invitation.to if self.invitation else None)


class TurnView(Struct, frozen=True):
    id: str
    deadline: datetime | None
    pass_takes: bool
    actions: list[dict[str, Any]]


class OwnView(Struct, frozen=True):
    seat: int
    hand: Cards
    gave: Cards
    received: Cards
    last_move: int
    order: Cards | None
    order_takes: bool
    turn: TurnView | None


class GameView(Struct, frozen=True):
    id: str
    created_at: datetime
    finished_at: datetime | None
    status: Status
    seq: int
    practice: bool
    rated: bool
    season: str | None
    turn_seconds: int | None
    rules: Rules
    seats: list[SeatView]
    deal: DealView | None
    to_act: tuple[int, ...]
    winner: int | None
    paused: bool
    on_decline: OnDecline
    waits_until: datetime | None
    invite_url: str | None
    rematch: str | None
    rematch_of: str | None
    title: str | None
    last_message: int
    shared: bool
    watch_url: str | None
    you: OwnView | None

    @property
    def own(self) -> OwnView:
        """`you`, where there has to be one."""
        if self.you is None:
            raise ValueError("this view is an onlooker's")
        return self.you

    @property
    def asks_for_rematch(self) -> bool:
        """Whoever is invited later, in another's place, did not play the game before."""
        turn = self.own.turn
        return bool(self.rematch_of and turn and turn.id == turn_id(self.id, self.own.seat, 1))

    @property
    def resigning_ends_it(self) -> bool:
        """Whether no other player is left for the stand-in to play with."""
        return all(seat.kind == "house" or seat.resigned for seat in self.seats if seat.seat != self.own.seat)

    @property
    def names(self) -> list[str | None]:
        return [seat.known_as for seat in self.seats]


def game_view(table: CardTable, viewer: Viewer) -> GameView:
    game, seen = table.game, view(table.game, viewer.seat)
    onlooker = viewer.only_watches
    return GameView(
        id=table.id,
        created_at=table.created_at,
        finished_at=table.finished_at,
        status=game.status,
        seq=game.seq,
        practice=game.setup is not None,
        rated=game.rated,
        season=game.season,
        turn_seconds=game.turn_seconds,
        rules=seen.rules,
        seats=[_seat_view(table, seen, other, viewer) for other in SEATS],
        deal=seen.deal,
        to_act=seen.to_act,
        winner=game.winner,
        paused=game.paused,
        on_decline=game.on_decline,
        waits_until=table.waits_until if game.status == "waiting" else None,
        invite_url=table.invite_url if viewer.seat == 0 else None,
        rematch=None if onlooker else table.rematch,
        rematch_of=None if onlooker else table.rematch_of,
        title=table.title and _title(table, table.title, viewer),
        last_message=0 if viewer.seat is None else table.last_message,
        shared=table.watch_url is not None,
        watch_url=table.watch_url if _is_seated(table, viewer) else None,
        you=None if viewer.seat is None else _own_view(table, seen, viewer.seat),
    )


def prompt_view(table: CardTable, viewer: Viewer) -> Prompt | None:
    """What the viewer's turn asks, for a channel to draw. GAME has the same turn as a list of actions."""
    return prompt(view(table.game, viewer.seat))


def _is_seated(table: CardTable, viewer: Viewer) -> bool:
    return viewer.seat is not None and table.game.seats[viewer.seat].accepted


def _title(table: CardTable, title: str, viewer: Viewer) -> str | None:
    """Links are only for those who have chosen to sit here."""
    return title if _is_seated(table, viewer) else without_links(title) or None


def _own_view(table: CardTable, seen: View, seat: int) -> OwnView:
    chair, turn = table.chairs[seat], _turn(table, seen, seat)
    return OwnView(seat, seen.hand, seen.gave, seen.received, chair.last_move, chair.order, chair.order_takes, turn)


def _seat_view(table: CardTable, seen: View, seat: int, viewer: Viewer) -> SeatView:
    onlooker, taken = viewer.only_watches, seen.taken[seat]
    # Someone who is only invited cannot end a share, so onlookers are not told who they are.
    nameless = onlooker and not table.game.seats[seat].accepted
    player = None if nameless else table.known_player(seat)
    return SeatView(
        seat=seat,
        name=None if nameless else table.name_at(seat),
        player=player.id if player else None,
        kind=player.kind if player else "house" if table.game.seats[seat].house else None,
        accepted=table.game.seats[seat].accepted,
        score=seen.scores[seat],
        cards_held=seen.cards_held[seat],
        cards_taken=sum(taken),
        parcels_taken=len(taken),
        largest_parcel=max(taken, default=0),
        stand_in=table.game.seats[seat].stand_in,
        resigned=table.game.seats[seat].resigned,
        open=table.game.offers(seat),
        by_link=table.game.seats[seat].link > 0 and not table.game.over,
        declined=table.has_declined(seat),
        invitation=_invitation(table, seat) if viewer.seat == 0 and not table.game.seats[seat].accepted else None,
        away_until=player.away_at(table.as_of) if player and not table.game.over and not onlooker else None,
        # When an invitation's mail goes out, and so its deadline, can tell whether the address was known.
        # A held deadline tells of an absence, and so would leaving out only those: an onlooker gets none.
        deadline=_deadline(table, seat) if table.game.status == "playing" and not onlooker else None,
        absence_left=_absence_left(table, seat) if player and not table.game.over and not onlooker else None,
        rating_change=None if onlooker else table.rating_changes[seat],
    )


def _absence_left(table: CardTable, seat: int) -> int | None:
    left = table.absence_left(seat)
    return None if left is None else int(left.total_seconds())


def _invitation(table: CardTable, seat: int) -> InvitationView | None:
    """Nothing here may depend on whose an address is. That of a player who is invited by name is not looked at."""
    chair = table.chairs[seat]
    named = chair.player if table.game.seats[seat].player else None
    if (to := chair.invited_as or (named.name if named else None)) is None:
        return None
    return InvitationView(
        to,
        "declined" if table.has_declined(seat) else "undelivered" if chair.undelivered else "sent",
        chair.quiet == "told",
    )


def _turn(table: CardTable, seen: View, seat: int) -> TurnView | None:
    number = table.game.turns[seat]
    if number is None:
        return None
    turn = turn_id(table.id, seat, number, table.restore_marks)
    actions = [ready_to_post(action, turn) for action in legal_actions(seen)]
    return TurnView(turn, _deadline(table, seat), pass_takes(seen), actions)


def _deadline(table: CardTable, seat: int) -> datetime | None:
    clock = table.chairs[seat].clock
    return clock.deadline if clock else None
