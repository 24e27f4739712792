"""Dealing out the cards of one deal that a seat has not seen."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from ..rules.cards import DECK, Card, Cards, in_order
from ..rules.state import GIFT_SIZE, HAND_SIZE, SEATS, receiver

Told = Mapping[str, Any]


class Layout(NamedTuple):
    """Where every card was. Each tuple of three goes by seat, and a gift that has not been made or seen is empty."""

    dealt: tuple[Cards, ...]
    gifts: tuple[Cards, ...]
    received: tuple[Cards, ...]
    reserve: Cards


def guess_layout(events: Sequence[Told], me: int, rng: Random) -> Layout:
    """`events` are those of one deal, from `cards_dealt` on. Every layout that agrees with them is as likely."""
    shown: list[list[Card]] = [[], [], []]
    reserve: list[Card] = []
    givers, gave, got = [], (), ()
    for event in events:
        match event["type"]:
            case "card_played":
                shown[event["seat"]].append(event["card"])
            case "card_turned_up":
                reserve.append(event["card"])
            case "cards_given":
                givers.append(event["seat"])
                gave = tuple(event["cards"]) if event["seat"] == me else gave
            case "cards_received":
                got = tuple(event["cards"])
    mine = tuple(events[0]["hand"])
    # I give to `after`, who gives to `before`, who gives to me.
    after = receiver(me, events[0]["gives_to"])
    before = receiver(after, events[0]["gives_to"])
    known = {*mine, *got, *reserve, *shown[after], *shown[before]}
    unseen = [card for card in DECK if card not in known]
    rng.shuffle(unseen)

    def filled(cards: list[Card], size: int) -> Cards:
        if len(cards) > size:
            raise ValueError("a seat has played more cards than it held")
        return (*cards, *(unseen.pop() for _ in range(size - len(cards))))

    kept = filled([card for card in shown[after] if card not in gave], HAND_SIZE - GIFT_SIZE)
    # Nothing shows which of these six `before` was dealt, and which it was given.
    six = rng.sample(filled(shown[before], HAND_SIZE), HAND_SIZE)
    passed_on = in_order(six[:GIFT_SIZE])
    to_me = got or in_order(filled([], GIFT_SIZE))
    dealt = {me: mine, after: in_order(kept + passed_on), before: in_order((*six[GIFT_SIZE:], *to_me))}
    gifts = {me: gave, after: passed_on, before: to_me}
    received = {me: to_me, after: gave, before: passed_on}
    return Layout(
        tuple(dealt[seat] for seat in SEATS),
        tuple(gifts[seat] if seat in givers else () for seat in SEATS),
        tuple(received[seat] if got else () for seat in SEATS),
        (*reserve, *unseen),
    )
