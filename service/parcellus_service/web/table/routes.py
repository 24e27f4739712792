"""The card table: its page, its forms and its live update."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from parcellus_engine.bots import BOTS

from ...refusals import Refusal
from ...responses import no_content
from ...storage.wakeups import game_topic
from ...wording.refusals import explain
from ..session import store
from .board import Board, board_of, state_of
from .moves import Form, run_form
from .seat_access import SEAT_PATH, SeatPath, open_seat, seat_path

# Short enough for any proxy to sit through.
_WAIT_SECONDS = 25

pages = Blueprint("table", __name__)


@pages.get(SEAT_PATH)
def table(door: str, key: str) -> str:
    return _drawn("table.html", _board(seat_path(door, key)))


@pages.route(f"{SEAT_PATH}/move", methods=["GET", "POST"])
def move(door: str, key: str) -> ResponseReturnValue:
    path = seat_path(door, key)
    if request.method != "POST":
        # A refused form leaves this address in the browser, to be opened again later.
        with store().read() as tx:
            return redirect(open_seat(tx, path).door.path, 303)
    try:
        with store().write() as tx:
            onward = run_form(tx, open_seat(tx, path, lock=True), request.form)
    except Refusal as refusal:
        return _drawn("table.html", _board(path), explain(refusal)), refusal.status, refusal.headers
    return redirect(onward, 303)


@pages.get(f"{SEAT_PATH}/live")
def live(door: str, key: str) -> ResponseReturnValue:
    """The table once it differs from the state that the page has `seen`, or nothing when the wait is up."""
    path, seen = seat_path(door, key), request.args.get("seen")

    def changed() -> Board | None:
        with store().read() as tx:
            access = open_seat(tx, path)
            return None if state_of(access.game) == seen else board_of(tx, access)

    with store().read() as tx:
        access = open_seat(tx, path)
    who, topic = path.player_id or f"{access.table.id}:{access.seat}", game_topic(access.table.id)
    board = store().long_poll(who, topic, _WAIT_SECONDS, changed, bool)
    return _drawn("table/board.html", board) if board else no_content()


def _board(door: SeatPath) -> Board:
    with store().read() as tx:
        return board_of(tx, open_seat(tx, door))


def _drawn(template: str, board: Board, error: str | None = None) -> str:
    turn = board.game.own.turn
    # What was chosen for one turn must not be carried into the next.
    chosen = request.form if turn and request.form.get("turn") == turn.id else Form()
    return render_template(template, board=board, error=error, chosen=chosen, levels=list(BOTS))
