"""What has happened since a seat's own last move, in few lines: a parcel that is over takes one."""

from collections.abc import Iterator, Sequence

from parcellus_engine.rules.cards import Card
from parcellus_engine.rules.event_view import Facts

from ...games.store.card_table import CardTable
from ...games.views.game_view import GameView
from ...games.views.history import events_seen
from ...games.views.seating import actors
from ...games.views.steps import Step, steps_seen
from ...games.views.viewer import Viewer
from ...storage.store import Transaction
from ...wording import _, ngettext
from ...wording.cards import with_sign
from ...wording.formats import all_of
from ...wording.steps import tell_step
from ...wording.story import Audience, tell

MOST_LINES = 10
# Far more than fill those lines.
_MOST_EVENTS = 200
_IN_A_PARCEL = ("card_turned_up", "card_played", "passed")


def news_for(tx: Transaction, table: CardTable, game: GameView, names: Sequence[str]) -> list[str]:
    viewer, moved = Viewer(game.own.seat), game.own.last_move
    audience = Audience(viewer.seat, names, with_sign, actors(tx, table, viewer))
    own = [tell(facts, audience) for facts in events_seen(tx, table, viewer, moved - 1, 1)] if moved else []
    steps = steps_seen(tx, table, viewer, max(moved, game.seq - _MOST_EVENTS))
    # No player started a season's game.
    lines = list(_lines([step for step in steps if not (game.season and step.type == "game_created")], audience))
    if len(own) + len(lines) > MOST_LINES:
        lines = [_("Some moves are left out here."), *lines[len(own) + 1 - MOST_LINES :]]
    return own + lines


def _lines(steps: list[Step], to: Audience) -> Iterator[str]:
    played_for_me: list[Card] = []
    last_taken = max((step.seq for step in steps if step.type == "parcel_taken"), default=0)
    for step in steps:
        facts, kind, parcel_is_over = step.facts, step.type, step.seq < last_taken
        if kind == "parcel_taken":
            yield " ".join([_taken(facts, to), *([_played_for_me(played_for_me, to)] if played_for_me else [])])
            played_for_me = []
        elif kind in _IN_A_PARCEL and parcel_is_over:
            played_for_me += [facts["card"]] if step.made_by and kind == "card_played" else []
        elif kind == "cards_dealt":
            # The letter shows the hand as it is now.
            yield tell({name: value for name, value in facts.items() if name != "hand"}, to)
        elif step.made_by or (kind != "cards_given" and not (kind == "timed_out" and parcel_is_over)):
            yield tell_step(step, to)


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
