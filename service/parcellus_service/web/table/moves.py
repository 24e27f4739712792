"""What a form at the table asks for, and doing it."""

from werkzeug.datastructures import MultiDict

from parcellus_engine.bots import BOTS
from parcellus_engine.rules.actions import Accept, Action, Decline, Give, Pass, Play
from parcellus_engine.rules.cards import DECK, Cards
from parcellus_engine.rules.state import GIFT_SIZE

from ...games.play.turns import turn_number
from ...games.seat_tokens import SeatToken
from ...games.setup import lobby
from ...games.setup.accepting import accept, holder_of
from ...games.setup.rematch import rematch
from ...games.submit import AnyTime, Move, submit
from ...players.accounts import change_player
from ...players.names import read_name
from ...quoting import quoted
from ...refusals.channels import BadRequest, NoTurnNamed
from ...refusals.games import NeverYourTurn
from ...refusals.values import BadValue
from ...storage.store import Transaction
from ...wording import _
from ...wording.values import what_is_wrong
from .seat_access import SeatAccess, game_url

Form = MultiDict[str, str]
_ANY_TIME: dict[str, AnyTime] = {"resign": "resign", "return": "return", "cancel_order": "cancel_order"}
_PLAIN: dict[str, Action] = {"pass": Pass(), "accept": Accept(), "decline": Decline()}


def run_form(tx: Transaction, access: SeatAccess, form: Form) -> str:
    """Returns the address of the page to go to next."""
    table, seat, asked = access.table, access.seat, form.get("do", "")
    if asked == "rematch":
        new = rematch(tx, table, seat)
        # A link opens this one game. The next game's link comes by mail.
        return access.seat_key.url(rematch="asked") if access.seat_token else game_url(new.id)
    if asked in _ANY_TIME:
        submit(tx, table, seat, _ANY_TIME[asked])
    elif asked == "call_off":
        lobby.call_off(tx, table, seat)
    elif asked == "fill":
        lobby.fill(tx, table, seat, *_filling(form))
    else:
        move = _move(access, form)
        if access.seat_token and move.action == Accept() and table.game.turns[seat] == move.turn:
            _accept_by_link(tx, access, access.seat_token, move.turn, form.get("name", ""))
        else:
            submit(tx, table, seat, move)
    return access.seat_key.url()


def _move(access: SeatAccess, form: Form) -> Move:
    action = _action(form)
    try:
        turn = turn_number(access.table.id, access.seat, form.get("turn", ""))
    except NeverYourTurn:
        raise NoTurnNamed(_("That form was not for a turn of yours. Here is the table as it is.")) from None
    order = tuple(card for card in _cards(form, "then") if Play(card) != action)
    return Move(turn, action, order if "order" in form or "then" in form else None)


def _action(form: Form) -> Action:
    if played := _cards(form, "play"):
        return Play(played[0])
    if form.get("do") == "give":
        if len(cards := _cards(form, "give")) != GIFT_SIZE:
            raise BadRequest(f"Choose exactly three cards to give. You chose {len(cards) or 'none'}.")
        return Give(cards)
    if action := _PLAIN.get(form.get("do", "")):
        return action
    raise BadRequest(_("The form named no move. Choose one below."))


def _cards(form: Form, field: str) -> Cards:
    cards = tuple(dict.fromkeys(form.getlist(field)))
    if wrong := [card for card in cards if card not in DECK]:
        raise BadRequest(f"{quoted(wrong[0])} is not a card.")
    return cards


def _filling(form: Form) -> tuple[str, int]:
    level, seat = form.get("level", ""), form.get("seat", "")
    if level not in BOTS or seat not in ("1", "2"):
        raise BadRequest(_("Choose an empty seat, and a house bot to take it."))
    return level, int(seat)


def _accept_by_link(tx: Transaction, access: SeatAccess, seat_token: SeatToken, turn: int, typed: str) -> None:
    newcomer = holder_of(tx, access.table, seat_token) is None
    _table, player = accept(tx, access.table, seat_token, turn, None)
    if newcomer:
        try:
            name = read_name(typed)
        except BadValue as why:
            raise BadRequest(what_is_wrong(why)) from None
        change_player(tx, player.id, {"name": name})
