"""What a form at the table asks for, and doing it."""

from typing import Any, cast

from flask import request, url_for
from marshmallow import Schema

from parcellus_engine.rules.actions import Accept, Action, Decline, Give, Pass, Play

from ...games.play.auto_moves import auto_order
from ...games.play.turns import turn_number
from ...games.setup.accepting import accept, holder_of, take_seat
from ...games.setup.mending import call_off
from ...games.setup.rematch import decline_rematch, rematch
from ...games.setup.standing_up import stand_up
from ...games.sharing import end_share, share
from ...games.submit import AnyTime, Move, submit
from ...games.views.steps import steps_seen
from ...games.views.viewer import Viewer
from ...players.accounts import change_player
from ...refusals.channels import BadRequest, NoTurnNamed
from ...refusals.games import NeverYourTurn
from ...refusals.values import Invalid
from ...schemas.players import PlayerChanges
from ...schemas.table_forms import Gift, PlayedCard, StandingOrder
from ...storage.store import Transaction
from ...wording import _
from ...wording.refusals import explain_fields
from .. import forms
from ..felt.story import MOST_LINES
from ..languages import page_language
from .seat_access import SeatAccess, game_url

_ANY_TIME: dict[str, AnyTime] = {"resign": "resign", "return": "return", "cancel_order": "cancel_order"}
_PLAIN: dict[str, Action] = {"pass": Pass(), "accept": Accept(), "decline": Decline()}


def run_form(tx: Transaction, access: SeatAccess) -> str:
    """Returns the address of the page to go to next."""
    table, seat, asked = access.table, access.seat, request.form.get("do", "")
    if asked in ("rematch", "join_rematch"):
        # A link opens this one game. The next game's link comes by mail, which must not be held.
        new = rematch(tx, table, seat, only_joining=asked == "join_rematch", by_mail=access.seat_token is not None)
        return access.seat_key.url() if access.seat_token else game_url(new.id)
    if asked == "stand":
        if stand_up(tx, table, seat).chairs[seat].player is None:
            return url_for("web.front.front_page", done="stood")
    elif asked == "decline_rematch":
        decline_rematch(tx, table, seat)
    elif asked in _ANY_TIME:
        submit(tx, table, seat, _ANY_TIME[asked])
    elif asked == "share":
        share(tx, table, seat)
    elif asked == "end_share":
        end_share(tx, table, seat)
    elif asked == "call_off":
        call_off(tx, table, seat)
    elif asked == "accept" and table.game.status == "waiting" and not table.game.seats[seat].accepted:
        _accept(tx, access)
    else:
        submit(tx, table, seat, _move(access))
    return access.seat_key.url()


def cancelled_too_late(tx: Transaction, access: SeatAccess) -> bool:
    """Whether the form cancels an order that has moved since the page was drawn."""
    shown = request.form.get("seq", type=int)
    if request.form.get("do") != "cancel_order" or shown is None:
        return False
    after = max(0, shown, access.game.seq - MOST_LINES)
    return any(step.by_order for step in steps_seen(tx, access.table, Viewer(access.seat), after))


def _move(access: SeatAccess) -> Move:
    action = _action()
    try:
        turn = turn_number(access.table, access.seat, request.form.get("turn", ""))
    except NeverYourTurn:
        raise NoTurnNamed(_("That form was not for a turn of yours. Here is the table as it is.")) from None
    order = read_form(StandingOrder())
    if order["auto"]:
        return Move(turn, action, auto_order(access.game.own.hand, action), take=True)
    if order["order"] or order["then"]:
        # Nobody who ticks a card means it to top their own winning one.
        return Move(turn, action, tuple(card for card in order["then"] if Play(card) != action), take=True)
    return Move(turn, action)


def _action() -> Action:
    asked = request.form.get("do", "")
    if "play" in request.form:
        return cast(Play, read_form(PlayedCard()))
    if asked == "give":
        return cast(Give, read_form(Gift()))
    if asked in _PLAIN:
        return _PLAIN[asked]
    raise BadRequest(_("The form named no move. Choose one below."))


def _accept(tx: Transaction, access: SeatAccess) -> None:
    table, seat_token = access.table, access.seat_token
    if seat_token:
        newcomer = holder_of(tx, table, seat_token) is None
        player = accept(tx, table, seat_token, None)[1]
        if newcomer:
            change_player(tx, player.id, {**read_form(PlayerChanges(only=["name"])), "language": page_language()})
    elif invited := table.chairs[access.seat].player:
        take_seat(tx, table, access.seat, invited)


def read_form(schema: Schema) -> Any:
    """The table has room for one reason, and none beside its fields."""
    try:
        return forms.read(schema, trim=False)
    except Invalid as invalid:
        reasons = next(iter(explain_fields(invalid).values()))
        raise BadRequest(reasons[0]) from None
