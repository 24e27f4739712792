"""The question before the creator gives a seat that is not taken to someone else."""

from flask import Blueprint, render_template, request
from werkzeug import Response

from ...games.setup import mending
from ...refusals.channels import NothingThere
from ...schemas.forms import FRIEND, PLAYED, Sitter
from ...wording import _
from .. import forms
from ..pages import proposals, sitters
from ..session import store
from .seat_access import TABLE_RULE, SeatKey, open_seat, with_seat_key

_SEATS = {"1": 1, "2": 2}

blueprint = Blueprint("refilling", __name__)


@blueprint.get(f"{TABLE_RULE}/seat")
@with_seat_key
def seat_page(seat_key: SeatKey) -> str:
    return _page(seat_key)


def _page(seat_key: SeatKey) -> str:
    with store().read() as tx:
        access = open_seat(tx, seat_key)
        game, player = access.game, access.table.chairs[access.seat].player
        choices = sitters.choices_for(tx, player, but=tuple(seat.name for seat in game.seats))
    seat = game.seats[_seat()]
    can_fill = access.seat == 0 and game.status == "waiting" and not seat.accepted
    return render_template(
        "refill.html", seat_key=seat_key, game=game, seat=seat, player=player, can_fill=can_fill, **choices
    )


@blueprint.post(f"{TABLE_RULE}/seat")
@with_seat_key
@forms.refused_on(_page)
def give_seat(seat_key: SeatKey) -> Response:
    form = forms.read(Sitter(exclude=[] if request.form.get("opponent") == FRIEND else ["friend"]))
    opponent = sitters.opponent_in(form["opponent"], form.get("friend"))
    named = (
        {"friend": opponent}
        if "friend" in form
        else {"opponent": opponent}
        if form["opponent"].startswith(PLAYED)
        else {}
    )
    with proposals.reasons_beside(named), store().write() as tx:
        access = open_seat(tx, seat_key, lock=True)
        if me := access.table.chairs[access.seat].player:
            sitters.check_friends(tx, named, me, me.confirmed_key)
        mending.fill(tx, access.table, access.seat, opponent, _seat())
    return forms.go_to(seat_key.url())


def _seat() -> int:
    if (seat := _SEATS.get(request.args.get("number", ""))) is None:
        raise NothingThere(_("This table has no such seat."))
    return seat
