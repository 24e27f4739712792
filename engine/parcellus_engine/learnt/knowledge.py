"""All that one seat knows at a choice, as whole numbers. A set of cards is a mask of 24 bits."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, get_args

from ..rules.cards import DECK, JACK_OF_HEARTS, RANK, Card
from ..rules.event_view import Facts
from ..rules.options import Bonus, Climb, Rules
from ..rules.parcel import fitting
from ..rules.scoring import merit
from ..rules.view import View, pass_takes

# Six bits to a suit, from nine to ace, and the black suits first.
CARDS = tuple(sorted(DECK, key=lambda card: ("CSDH".index(card[-1]), RANK[card])))
BIT = {card: 1 << place for place, card in enumerate(CARDS)}
JACK = BIT[JACK_OF_HEARTS]
# The four nines. Shifted by a rank, it is the four cards of that rank.
NINES = 0o01010101


class Knowledge(NamedTuple):
    """Seats are counted from me: 1 is my left, and 2 my right. Training puts an array in each field."""

    giving: int
    hand: int
    gave: int
    received: int
    seen: int
    # The place of the top card in `CARDS`. While giving, all that is about the parcel is 0.
    top: int
    fits: int
    size: int
    has_jack: int
    top_by: int
    passed: tuple[int, ...]
    pass_takes: int
    reserve: int
    held: tuple[int, ...]
    played: tuple[int, ...]
    # The cards that a seat would have played in this deal if it had held them, and were as plain as `medium`.
    withheld: tuple[int, ...]
    # How often in this game it has shown that it is not.
    surprises: tuple[int, ...]
    merits: tuple[int, ...]
    needs: tuple[int, ...]
    number: int
    dealer: int
    gives_right: int
    next_higher: int
    bonus: int
    empty_passes: int
    alternate: int
    end_of_deal: int


def mask(cards: Iterable[Card]) -> int:
    return sum(BIT[card] for card in cards)


@cache
def fits_on(climb: Climb, top: Card) -> int:
    return mask(fitting(Rules(climb=climb), top, DECK))


def knowledge(seen: View, events: Sequence[Facts]) -> Knowledge:
    """For a seat whose turn it is to give or play. `events` reach back at least to the start of the deal."""
    deal, me, rules = seen.deal, seen.seat, seen.rules
    if deal is None or me is None:
        raise ValueError("only a seat in a deal has anything to choose")
    seats, giving = (me, (me + 1) % 3, (me + 2) % 3), deal.phase == "giving"
    played, withheld, surprises = _conduct(rules, events)
    return Knowledge(
        giving=giving,
        hand=mask(seen.hand),
        gave=mask(seen.gave),
        received=mask(seen.received),
        seen=mask(deal.seen),
        top=0 if giving else CARDS.index(deal.parcel[-1]),
        fits=0 if giving else fits_on(rules.climb, deal.parcel[-1]),
        size=len(deal.parcel),
        has_jack=JACK_OF_HEARTS in deal.parcel,
        top_by=0 if deal.top_by is None else seats.index(deal.top_by),
        passed=tuple(seat in deal.passed for seat in seats),
        pass_takes=pass_takes(seen),
        reserve=deal.reserve,
        # Who has given already says nothing about their cards.
        held=tuple(0 if giving else seen.cards_held[seat] for seat in seats),
        played=tuple(played[seat] for seat in seats),
        withheld=tuple(withheld[seat] for seat in seats),
        surprises=tuple(surprises[seat] for seat in seats),
        merits=tuple(merit(rules, seen.taken[seat]) for seat in seats),
        needs=tuple(rules.target - seen.scores[seat] for seat in seats),
        number=deal.number,
        dealer=seats.index(deal.dealer),
        gives_right=deal.gives_to == "right",
        next_higher=rules.climb == "next_higher",
        bonus=get_args(Bonus).index(rules.bonus),
        empty_passes=rules.empty_hand == "passes",
        alternate=rules.giving == "alternate",
        end_of_deal=rules.finish == "end_of_deal",
    )


def picking(known: Knowledge, cards: int) -> Knowledge:
    """A gift is chosen a card at a time. This is the knowledge once these cards are set aside."""
    return known._replace(hand=known.hand & ~cards, gave=known.gave | cards)


def _conduct(rules: Rules, events: Sequence[Facts]) -> tuple[list[int], list[int], list[int]]:
    played, withheld, surprises = [0, 0, 0], [0, 0, 0], [0, 0, 0]
    fits, top_by = 0, None
    for event, following in zip(events, [*events[1:], {}], strict=False):
        match event["type"]:
            case "cards_dealt":
                played, withheld = [0, 0, 0], [0, 0, 0]
            case "card_turned_up":
                fits, top_by = fits_on(rules.climb, event["card"]), event["seat"]
            case "card_played":
                seat, card = event["seat"], event["card"]
                surprises[seat] += bool(BIT[card] & withheld[seat]) or top_by == seat
                played[seat] |= BIT[card]
                withheld[seat] |= fits & NINES * ((1 << RANK[card]) - 1)
                fits, top_by = fits_on(rules.climb, card), seat
            case "passed" if (following.get("type"), following.get("seat")) != ("parcel_taken", event["seat"]):
                withheld[event["seat"]] |= fits
    return played, withheld, surprises
