"""The way to a seat's review: this page asks for it and waits, and the replay then shows it."""

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue

from ...games.review.reading import RETRY_SECONDS, ask_for_review
from ...refusals.players import LimitReached
from ...refusals.reviews import ReviewFailed, ReviewTooEarly
from ...wording.refusals import explain
from ..session import store
from .seat_access import TABLE_RULE, SeatKey, open_seat, with_seat_key

blueprint = Blueprint("review", __name__)


@blueprint.get(f"{TABLE_RULE}/review")
@with_seat_key
def review_page(seat_key: SeatKey) -> ResponseReturnValue:
    with store().read() as tx:
        access = open_seat(tx, seat_key)
    try:
        if ask_for_review(store(), access.table, access.seat) is not None:
            return redirect(seat_key.url("web.replay.replay_page", _anchor="review"), 303)
    except (ReviewTooEarly, ReviewFailed, LimitReached) as refusal:
        page = render_template("no_review.html", seat_key=seat_key, why=explain(refusal))
        return page, refusal.status, refusal.headers
    return render_template("no_review.html", seat_key=seat_key, why=None), 202, {"Refresh": str(RETRY_SECONDS)}
