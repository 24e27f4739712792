"""The replay of a game that is over, for a player or an onlooker. A page holds one step."""

from dataclasses import replace

from flask import Blueprint, get_template_attribute, render_template, request
from markupsafe import Markup

from parcellus_engine.rules.state import SEATS, receiver

from ...games.review.reading import stored_review
from ...games.store.card_table import CardTable
from ...games.views.frames import Frame
from ...games.views.game_view import game_view
from ...games.views.replay import Standing, frame_at, parcels_around, race, replay_of
from ...games.views.steps import Step, steps_seen
from ...games.views.viewer import ONLOOKER, Viewer
from ...games.watching import look_on
from ...refusals.channels import BadRequest
from ...storage.store import Transaction
from ...wording import _
from ...wording.gifts import tell_giving, tell_receiving
from ...wording.seats import seat_names, short_names
from ...wording.steps import tell_step
from ...wording.story import Audience
from ..felt.felt import PLATE_HOLDS, shown_winner
from ..session import store
from ..template_words import isolated
from .replay_chart import chart_of
from .review_panel import panel_of
from .seat_access import TABLE_RULE, SeatKey, open_seat, with_seat_key
from .watching import WATCH_RULE, watch_links

blueprint = Blueprint("replay", __name__)


@blueprint.get(f"{TABLE_RULE}/replay")
@with_seat_key
def replay_page(seat_key: SeatKey) -> tuple[str, int]:
    with store().history_lane.turn(seat_key.player_id), store().read() as tx:
        access = open_seat(tx, seat_key)
        links = {**seat_key.links, "review": seat_key.url("web.review.review_page")}
        return render_replay(tx, access.table, Viewer(access.seat), links)


@blueprint.get(f"{WATCH_RULE}/replay")
def watch_replay_page(token: str) -> tuple[str, int]:
    return look_on(store(), token, lambda tx, table: render_replay(tx, table, ONLOOKER, watch_links(token)))


def render_replay(tx: Transaction, table: CardTable, viewer: Viewer, links: dict[str, str]) -> tuple[str, int]:
    if (replay := replay_of(tx, table)) is None:
        return render_template("no_replay.html", links=links, over=table.game.over), 409
    game, step = game_view(table, viewer), _step(replay.last)
    # An onlooker stands behind the player who started the game.
    near = viewer.seat or 0
    names, frame = seat_names(game.names, seen_from=near), frame_at(tx, replay, step)
    (happened,) = steps_seen(tx, table, viewer, frame.seq - 1, 1)
    audience = Audience(viewer.seat, [isolated(it) for it in names], get_template_attribute("cards.html", "chip"))
    review = None if viewer.seat is None else stored_review(tx, table, viewer.seat)
    reviewed = panel_of(review, replay, step) if review else None
    if reviewed and reviewed.here and reviewed.here.by == "order":
        # The story cannot tell an order's earlier moves from the player's own, but the review can.
        happened = replace(happened, made_by="table")
    return render_template(
        "replay.html",
        links=links,
        game=game,
        winner=shown_winner(table.game),
        me=viewer.seat,
        near=near,
        names=names,
        short=short_names(names, PLATE_HOLDS),
        frame=frame,
        kind=happened.type,
        # Names are all of it that players wrote, and they are escaped.
        lines=[Markup(line) for line in _told(happened, frame, audience, near)],
        step=step,
        last=replay.last,
        parcels=parcels_around(tx, replay, step),
        chart=chart_of(race(tx, replay), Standing(step, frame.scores), replay.last, game.rules.target),
        reviewed=reviewed,
    ), 200


def _step(last: int) -> int:
    step = request.args.get("step", type=int) if "step" in request.args else 1
    if step is None or not 1 <= step <= last:
        raise BadRequest(_("This replay has steps 1 to {last}. Go back and choose one of them.", last=last))
    return step


def _told(happened: Step, frame: Frame, audience: Audience, near: int) -> list[str]:
    """The story's sentence, but for the gifts, which the story keeps hidden."""
    gifts = {giver: (giver, receiver(giver, frame.gives_to), frame.gifts[giver]) for giver in SEATS}
    if happened.type == "cards_given":
        return [tell_giving(*gifts[happened.facts["seat"]], audience, by_stand_in=happened.made_by == "stand_in")]
    if happened.type == "cards_received":
        nearest_first = sorted(gifts.values(), key=lambda gift: (gift[1] - near) % len(SEATS))
        return [tell_receiving(*gift, audience) for gift in nearest_first]
    return [tell_step(happened, audience)]
