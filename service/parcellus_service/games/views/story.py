"""A game told in sentences, from what one seat has seen."""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import func, select

from parcellus_engine.rules.event_view import Facts
from parcellus_engine.rules.phrases import counted, listing
from parcellus_engine.rules.state import SEATS

from ...storage.store import Transaction
from ...storage.tables import events
from ..store.card_table import CardTable
from .history import events_seen

_ABANDONED = {
    "declined": "The game is off.",
    "expired": "The game is off: its seats were not all taken within 7 days.",
    "called_off": "The game was called off by the player who started it.",
    "resigned": "The game is off.",
    "idle": "The game is off: nobody has moved for 90 days.",
}


@dataclass(frozen=True, slots=True)
class Voice:
    """How a channel writes the two things in a sentence that need its care."""

    name: Callable[[str], str] = str
    card: Callable[[str], str] = str


PLAIN = Voice()


@dataclass(frozen=True, slots=True)
class Line:
    seq: int
    deal: int
    type: str
    text: str


def story(
    tx: Transaction, table: CardTable, seat: int, after: int, limit: int | None = None, voice: Voice = PLAIN
) -> list[Line]:
    dealt_before = select(func.count()).where(
        events.c.game_id == table.id, events.c.seq <= after, events.c.type == "cards_dealt"
    )
    deal: int = tx.execute(dealt_before).scalar_one()
    names = ["you" if other == seat else voice.name(seat_name(table, other)) for other in SEATS]
    lines = []
    for facts in events_seen(tx, table, seat, after, limit):
        deal += facts["type"] == "cards_dealt"
        lines.append(Line(facts["seq"], deal, facts["type"], _sentence(facts, seat, names, voice)))
    return lines


def seat_name(table: CardTable, seat: int) -> str:
    """A name that tells the seat from the other two, even when one house bot holds both."""
    name = table.name_at(seat)
    if name is None:
        return f"Seat {seat}"
    return f"{name} (seat {seat})" if [table.name_at(other) for other in SEATS].count(name) > 1 else name


def _sentence(facts: Facts, me: int, names: list[str], voice: Voice) -> str:
    def who(seat: int) -> str:
        return "You" if seat == me else names[seat]

    def cards(key: str) -> str:
        return listing([voice.card(card) for card in facts[key]])

    match facts:
        case {"type": "game_created", "rules": {"target": target}}:
            return f"{who(0)} started a {'practice ' * facts['practice']}game to {counted(target, 'point')}."
        case {"type": "accepted" | "declined" as answer, "seat": seat}:
            return f"{who(seat)} {answer} the invitation."
        case {"type": "cards_dealt", "number": number, "dealer": dealer}:
            return f"Deal {number}: {names[dealer]} dealt. You got {cards('hand')}."
        case {"type": "cards_given", "seat": seat}:
            return f"{who(seat)} gave {cards('cards') if 'cards' in facts else 'three cards'}."
        case {"type": "cards_received"}:
            return f"You received {cards('cards')}."
        case {"type": "card_turned_up", "seat": seat, "card": card}:
            return f"{who(seat)} turned up {voice.card(card)}."
        case {"type": "card_played", "seat": seat, "card": card}:
            return f"{who(seat)} played {voice.card(card)}."
        case {"type": "passed", "seat": seat}:
            return f"{who(seat)} passed."
        case {"type": "parcel_taken", "seat": seat, "points": points}:
            size = counted(len(facts["cards"]), "card")
            return f"{who(seat)} took the parcel of {size}, for {counted(points, 'point')}."
        case {"type": "bonus_paid", "bonus": bonus}:
            paid = listing([f"{bonus[seat]} to {names[seat]}" for seat in SEATS if bonus[seat]])
            return f"The deal ended with a bonus of {paid}."
        case {"type": "game_won", "seat": seat, "scores": scores}:
            return f"{who(seat)} won the game with {counted(scores[seat], 'point')}."
        case {"type": "joined", "seat": seat}:
            return f"{who(seat)} joined the game."
        case {"type": "timed_out", "seat": seat}:
            return f"{who(seat)} ran out of time, so the stand-in made the next move."
        case {"type": "stand_in_seated", "seat": seat}:
            return f"{who(seat)} missed two turns in a row, and the stand-in took over."
        case {"type": "returned" | "resigned" as change, "seat": seat}:
            return f"{who(seat)} {change}."
        case {"type": "game_abandoned", "reason": reason}:
            return _ABANDONED[reason]
    raise ValueError(f"no words for the event {facts['type']}")
