"""What a form at the table asks for, and doing it."""

from typing import Any, cast

from flask import request
from marshmallow import Schema

from parcellus_engine.rules.actions import Accept, Action, Decline, Give, Pass, Play

from ...games.play.turns import turn_number
from ...games.seat_tokens import SeatToken
from ...games.setup import lobby
from ...games.setup.accepting import accept, holder_of
from ...games.setup.rematch import rematch
from ...games.submit import AnyTime, Move, submit
from ...players.accounts import change_player
from ...refusals.channels import BadRequest, NoTurnNamed
from ...refusals.games import NeverYourTurn
from ...refusals.values import Invalid
from ...schemas.players import PlayerChanges
from ...schemas.table_forms import Gift, HouseBot, PlayedCard, StandingOrder
from ...storage.store import Transaction
from ...wording import _
from ...wording.refusals import explain_fields
from .. import forms
from .seat_access import SeatAccess, game_url

_ANY_TIME: dict[str, AnyTime] = {"resign": "resign", "return": "return", "cancel_order": "cancel_order"}
_PLAIN: dict[str, Action] = {"pass": Pass(), "accept": Accept(), "decline": Decline()}


def run_form(tx: Transaction, access: SeatAccess) -> str:
    """Returns the address of the page to go to next."""
    table, seat, asked = access.table, access.seat, request.form.get("do", "")
    if asked == "rematch":
        # A link opens this one game. The next game's link comes by mail, which must not be held.
        new = rematch(tx, table, seat, by_mail=access.seat_token is not None)
        return access.seat_key.url(rematch="asked") if access.seat_token else game_url(new.id)
    if asked in _ANY_TIME:
        submit(tx, table, seat, _ANY_TIME[asked])
    elif asked == "call_off":
        lobby.call_off(tx, table, seat)
    elif asked == "fill":
        lobby.fill(tx, table, seat, *_read(HouseBot()))
    else:
        move = _move(access)
        if access.seat_token and move.action == Accept() and table.game.turns[seat] == move.turn:
            _accept_by_link(tx, access, access.seat_token, move.turn)
        else:
            submit(tx, table, seat, move)
    return access.seat_key.url()


def _move(access: SeatAccess) -> Move:
    action = _action()
    try:
        turn = turn_number(access.table.id, access.seat, request.form.get("turn", ""))
    except NeverYourTurn:
        raise NoTurnNamed(_("That form was not for a turn of yours. Here is the table as it is.")) from None
    order = _read(StandingOrder())
    return Move(turn, action, order and tuple(card for card in order if Play(card) != action))


def _action() -> Action:
    asked = request.form.get("do", "")
    if "play" in request.form:
        return cast(Play, _read(PlayedCard()))
    if asked == "give":
        return cast(Give, _read(Gift()))
    if asked in _PLAIN:
        return _PLAIN[asked]
    raise BadRequest(_("The form named no move. Choose one below."))


def _accept_by_link(tx: Transaction, access: SeatAccess, seat_token: SeatToken, turn: int) -> None:
    newcomer = holder_of(tx, access.table, seat_token) is None
    _table, player = accept(tx, access.table, seat_token, turn, None)
    if newcomer:
        change_player(tx, player.id, _read(PlayerChanges(only=["name"])))


def _read(schema: Schema) -> Any:
    """The table has room for one reason, and none beside its fields."""
    try:
        return forms.read(schema, trim=False)
    except Invalid as invalid:
        reasons = next(iter(explain_fields(invalid).values()))
        raise BadRequest(reasons[0]) from None
