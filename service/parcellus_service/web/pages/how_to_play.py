"""The rules page. Its pictures are worked out by the rules themselves, for the options at hand."""

from dataclasses import dataclass

from flask import Blueprint, render_template, request

from parcellus_engine.rules.cards import DECK, RANK, Card, Cards, worth
from parcellus_engine.rules.options import PRESETS, Rules
from parcellus_engine.rules.parcel import fitting, next_to_move, taker

from ...games.watching import look_on
from ...quoting import quoted
from ...refusals.channels import BadRequest
from ...wording import _
from ...wording.advice import advice
from ...wording.formats import one_of
from ...wording.guide import guide_by_topic
from ..session import store
from ..table.seat_access import TABLE_RULE, SeatKey, open_seat, with_seat_key
from ..table.watching import WATCH_RULE, watch_links

# Seat 0 turns up the first card, and the moves go round from there. None is a pass.
_MOVES = {
    "any_higher": ("10D", "JH", None, "KD", "AH", "9D", None, None, None),
    "next_higher": ("JH", "QD", None, "KD", "AH", "9D", None, None, None),
}

blueprint = Blueprint("how_to_play", __name__)


@dataclass(frozen=True, slots=True)
class WorkedParcel:
    moves: list[tuple[int, Card | None]]
    cards: Cards
    taker: int
    points: int


def worked_parcel(rules: Rules) -> WorkedParcel:
    moves: list[tuple[int, Card | None]] = []
    passed: list[int] = []
    seat = top_by = 0
    for card in _MOVES[rules.climb]:
        moves.append((seat, card))
        top_by, passed = (seat, []) if card else (top_by, [*passed, seat])
        seat = next_to_move(seat, (1, 1, 1), passed) or 0
    cards = tuple(card for _seat, card in moves if card)
    return WorkedParcel(moves, cards, taker(rules, top_by, passed), worth(cards))


@blueprint.get("/rules")
def rules_page() -> str:
    preset = request.args.get("preset", "standard")
    if preset not in PRESETS:
        name, presets = quoted(preset), one_of(PRESETS)
        raise BadRequest(_("There are no rules called {name}. Ask for {presets}.", name=name, presets=presets))
    return render_rules(PRESETS[preset], preset=preset)


@blueprint.get(f"{TABLE_RULE}/rules")
@with_seat_key
def rules_of_game(seat_key: SeatKey) -> str:
    with store().read() as tx:
        rules = open_seat(tx, seat_key).game.rules
    return render_rules(rules, table_url=seat_key.url())


@blueprint.get(f"{WATCH_RULE}/rules")
def rules_of_shared_game(token: str) -> str:
    rules = look_on(store(), token, lambda _tx, table: table.game.rules)
    return render_rules(rules, table_url=watch_links(token)["table"])


def render_rules(rules: Rules, preset: str | None = None, table_url: str | None = None) -> str:
    fits = {top: sorted(fitting(rules, top, DECK), key=RANK.__getitem__) for top in ("JS", "AH")}
    parts = {"sections": guide_by_topic(rules), "worked": worked_parcel(rules), "fits": fits, "advice": advice(rules)}
    return render_template("rules.html", **parts, presets=PRESETS, preset=preset, table_url=table_url)
