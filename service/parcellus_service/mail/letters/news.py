"""What has happened since a seat's own last move, in few lines: a parcel that is over takes one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from parcellus_engine.rules.cards import Card, Cards
from parcellus_engine.rules.event_view import Facts
from parcellus_engine.rules.parcel import fitting

from ...games.store.card_table import CardTable
from ...games.views.game_view import GameView
from ...games.views.history import events_seen
from ...games.views.seating import actors
from ...games.views.viewer import Viewer
from ...storage.store import Transaction
from ...wording import _, ngettext
from ...wording.formats import all_of
from ...wording.story import Audience, tell
from .letter import shown

MOST_LINES = 10
# Far more than fill those lines.
_MOST_EVENTS = 200
_IN_A_PARCEL = ("card_turned_up", "card_played", "passed")


@dataclass(frozen=True, slots=True)
class _Then:
    """How things stood for the reader at an event. `hand` and `top` are known only in the parcel that is open."""

    stand_in: bool
    parcel_is_over: bool = False
    hand: Cards = ()
    top: Card | None = None


def news_for(tx: Transaction, table: CardTable, game: GameView, names: Sequence[str]) -> list[str]:
    viewer, moved = Viewer(game.own.seat), game.own.last_move
    audience = Audience(viewer.seat, names, shown, actors(tx, table, viewer))
    own = [tell(facts, audience) for facts in events_seen(tx, table, viewer, moved - 1, 1)] if moved else []
    events = events_seen(tx, table, viewer, max(moved, game.seq - _MOST_EVENTS))
    lines = list(_lines(events, game, audience))
    if len(own) + len(lines) > MOST_LINES:
        lines = [_("Some moves are left out here."), *lines[len(own) + 1 - MOST_LINES :]]
    return own + lines


def _lines(events: list[Facts], game: GameView, to: Audience) -> Iterator[str]:
    played_for_me: list[Card] = []
    for facts, then in zip(events, _states(events, game), strict=True):
        kind, mine = facts["type"], facts.get("seat") == to.seat
        if kind == "parcel_taken":
            yield " ".join([_taken(facts, to), *([_played_for_me(played_for_me, to)] if played_for_me else [])])
            played_for_me = []
        elif kind in _IN_A_PARCEL and then.parcel_is_over:
            played_for_me += [facts["card"]] if mine and kind == "card_played" else []
        elif mine and kind in ("card_played", "passed", "cards_given"):
            yield _made_for_me(facts, then, game, to)
        elif kind == "cards_dealt":
            # The letter shows the hand as it is now.
            yield tell({name: value for name, value in facts.items() if name != "hand"}, to)
        elif kind != "cards_given" and not (kind == "timed_out" and then.parcel_is_over):
            yield tell(facts, to)


def _states(events: list[Facts], game: GameView) -> list[_Then]:
    """Worked out backwards from the seat's own view, since the log does not mark a move as automatic."""
    me, parcel = game.own.seat, list(game.deal.parcel if game.deal else ())
    then, states = _Then(game.seats[me].stand_in, hand=game.own.hand), list[_Then]()
    for facts in reversed(events):
        kind, mine = facts["type"], facts.get("seat") == me
        if kind == "parcel_taken":
            then = replace(then, parcel_is_over=True)
        elif mine and kind in ("stand_in_seated", "resigned", "returned"):
            then = replace(then, stand_in=kind == "returned")
        elif mine and kind == "timed_out" and states:
            states[-1] = replace(states[-1], stand_in=True)
        elif kind == "card_played" and not then.parcel_is_over:
            parcel.pop()
            then = replace(then, hand=(*then.hand, facts["card"])) if mine else then
        states.append(replace(then, top=parcel[-1] if parcel else None))
    return states[::-1]


def _made_for_me(facts: Facts, then: _Then, game: GameView, to: Audience) -> str:
    """A move of the reader's seat that came after their own last one."""
    if facts["type"] == "cards_given":
        return _("The stand-in gave {cards} for you.", cards=to.cards(facts["cards"]))
    if facts["type"] == "card_played":
        card = to.card(facts["card"])
        if then.stand_in:
            return _("The stand-in played {card} for you.", card=card)
        return _("Your order played {card} for you.", card=card)
    if then.stand_in:
        return _("The stand-in passed for you.")
    if then.top and not fitting(game.rules, then.top, then.hand):
        return _("Nothing of yours fitted on {card}, so you passed automatically.", card=to.card(then.top))
    return _("Your order passed for you.")


def _taken(facts: Facts, to: Audience) -> str:
    cards, points = " ".join(map(to.card, facts["cards"])), facts["points"]
    if facts["seat"] == to.seat:
        return ngettext("You took {cards} for {n} point.", "You took {cards} for {n} points.", points, cards=cards)
    return ngettext(
        "{name} took {cards} for {n} point.",
        "{name} took {cards} for {n} points.",
        points,
        name=to.names[facts["seat"]],
        cards=cards,
    )


def _played_for_me(cards: list[Card], to: Audience) -> str:
    return ngettext(
        "Of these, {cards} was played for you.",
        "Of these, {cards} were played for you.",
        len(cards),
        cards=all_of(map(to.card, cards)),
    )
