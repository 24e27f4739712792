"""Routes for learning from the master: a review after the game, and a hint during it."""

from typing import Any

from flask import current_app

from parcellus_engine.simulation.shapes import ready_to_post

from ..games.play.hints import hint_at
from ..games.review.reading import RETRY_SECONDS, ask_for_review
from ..games.store.card_table import CardTable, load_table
from ..wording import _
from .outputs.reviews import Hint, Review
from .routing import Call, NotYet, Routes

routes = Routes("Reviews and hints")


def _my_seat(call: Call, game_id: str) -> tuple[CardTable, int]:
    with call.store.read() as tx:
        table = load_table(tx, game_id)
    return table, table.seat_of(call.player_id)


@routes.add("GET", "/v1/games/<game_id>/review", Review, refusals=("game_not_over",), takes_time=True)
def get_review(call: Call, game_id: str) -> Any:
    """My decisions in a game that is over, judged

    The first request starts the work, and is answered with 202: ask again after `Retry-After` seconds. Each chance
    assumes master play from there on, and is judged only from what I could know at the time.
    """
    review = ask_for_review(call.store, *_my_seat(call, game_id))
    return NotYet(_("The review is being worked out. Ask again shortly."), RETRY_SECONDS) if review is None else review


@routes.add("GET", "/v1/games/<game_id>/hint", Hint, refusals=("no_hints", "not_your_turn", "game_over"))
def get_hint(call: Call, game_id: str) -> Any:
    """What the master would do in my turn

    Only in a game against the house alone. Nothing is played: post `action` to play it.
    """
    turn, action = hint_at(call.store, current_app.extensions["parcellus_thinker"], *_my_seat(call, game_id))
    return {"action": ready_to_post(action, turn)}
