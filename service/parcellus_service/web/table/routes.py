"""The card table: its page, its forms and its live update."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from ...games.chores.running import changing
from ...games.play.hints import Hint, hint_at
from ...games.store.listing import games_to_move_in
from ...games.views.viewer import Viewer
from ...refusals import Refusal
from ...refusals.channels import NothingThere
from ...refusals.games import NoSuchGame
from ...responses import no_content
from ...storage.wakeups import game_topic
from ...wording import _
from ...wording.refusals import explain
from ..felt.live import asked
from ..felt.story import story_start
from ..session import require_player, store, thinker
from .board import Board, board_of, state_at
from .moves import cancelled_too_late, run_form
from .seat_access import TABLE_RULE, SeatKey, game_url, lock_seat_and_player, open_seat, way_round, with_seat_key
from .taking import AS_ANOTHER, AS_VISITOR, take_as

# In events.
_LIGHT_STORY = 40

blueprint = Blueprint("table", __name__)
blueprint.add_app_template_global(game_url)


@blueprint.get(TABLE_RULE)
@with_seat_key
def table_page(seat_key: SeatKey) -> ResponseReturnValue:
    try:
        return render_table(seat_key)
    except (NoSuchGame, NothingThere) as missing:
        with store().read() as tx:
            if elsewhere := way_round(tx, seat_key):
                return redirect(elsewhere, 303)
        if isinstance(missing, NoSuchGame):
            # The same for a game that does not exist, so that ids cannot be tried out.
            raise NothingThere(
                _("You have no game with that id. If you gave up a seat and want it back, open your invitation again.")
            ) from None
        raise


@blueprint.route(f"{TABLE_RULE}/move", methods=["GET", "POST"])
@with_seat_key
def move(seat_key: SeatKey) -> ResponseReturnValue:
    if request.method != "POST":
        # A refused form leaves this address in the browser, to be opened again later.
        with store().read() as tx:
            return redirect(open_seat(tx, seat_key).seat_key.url(), 303)
    try:
        if (button := request.form.get("do")) in (AS_VISITOR, AS_ANOTHER):
            return redirect(take_as(button, seat_key), 303)
        if button == "hint":
            return _with_hint(seat_key)
        with changing(store()) as tx:
            access = lock_seat_and_player(tx, seat_key) if button == "share" else open_seat(tx, seat_key, lock=True)
            too_late, onward = cancelled_too_late(tx, access), run_form(tx, access)
    except Refusal as refusal:
        return render_table(seat_key, explain(refusal)), refusal.status, refusal.headers
    if too_late:
        return render_table(seat_key, _("Your order had already moved for you. It will make no more moves.")), 409
    return redirect(onward, 303)


@blueprint.get(f"{TABLE_RULE}/live")
@with_seat_key
def live(seat_key: SeatKey) -> ResponseReturnValue:
    """The table once it differs from the state that the page has seen, or nothing when the wait is up."""
    page = asked()

    def has_changed() -> bool:
        with store().read() as tx:
            return state_at(tx, open_seat(tx, seat_key)) != page.seen

    with store().read() as tx:
        access = open_seat(tx, seat_key)
    who, topic = seat_key.player_id or f"{access.table.id}:{access.seat}", game_topic(access.table.id)
    if store().long_poll(who, topic, page.wait, has_changed, bool):
        return _draw("table/board.html", seat_key, page.since)
    return no_content()


@blueprint.get("/next")
def next_game() -> ResponseReturnValue:
    """Looked up only now, since a table that links here may have been open for long."""
    player = require_player()
    with store().read() as tx:
        waiting = games_to_move_in(tx, player.id, 1)
    return redirect(game_url(waiting[0]) if waiting else url_for("web.front.front_page"), 303)


def render_table(seat_key: SeatKey, error: str | None = None, talk_error: str | None = None) -> str:
    return _draw("table.html", seat_key, None, error=error, talk_error=talk_error)


def _with_hint(seat_key: SeatKey) -> str:
    with store().read() as tx:
        access = open_seat(tx, seat_key)
    return _draw("table.html", seat_key, None, advice=hint_at(store(), thinker(), access.table, access.seat))


def _draw(template: str, seat_key: SeatKey, since: int | None, **told: str | Hint | None) -> str:
    """A table with much to tell costs several moves, so it gives way to them."""
    with store().read() as tx:
        access = open_seat(tx, seat_key)
        is_light = access.game.seq - story_start(access.table, Viewer(access.seat), since) <= _LIGHT_STORY
        board = board_of(tx, access, since) if is_light else None
    if board:
        return _render(template, board, **told)
    with store().history_lane.turn(seat_key.player_id):
        with store().read() as tx:
            board = board_of(tx, open_seat(tx, seat_key), since)
        return _render(template, board, **told)


def _render(template: str, board: Board, **told: str | Hint | None) -> str:
    turn = board.game.own.turn
    # What was chosen for one turn must not be carried into the next.
    same_turn = request.form.get("turn") == (turn.id if turn else None)
    chosen = request.form if same_turn else MultiDict[str, str]()
    return render_template(template, board=board, felt=board.felt, seat_key=board.seat_key, chosen=chosen, **told)
