"""The leaderboards, and a player's page."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from flask import Blueprint, render_template, request

from ...players.player import Kind
from ...ratings.history import chart_points
from ...ratings.leaderboard import CURSOR, Entry, leaderboard, profile_of
from ...ratings.scale import START
from ...refusals.channels import NothingThere
from ...schemas.path_names import name_at, step_for
from ...wording import _
from .. import session
from .rating_chart import rating_chart

_ROWS = 50
_KINDS: dict[str, Kind] = {"human": "human", "bot": "bot"}
_AFTER = re.compile(rf"(?P<rows>[0-9]{{1,9}})\.(?P<rank>[0-9]{{1,9}})\.(?P<cursor>{CURSOR.pattern})")

blueprint = Blueprint("ratings", __name__)


class Above(NamedTuple):
    """The pages before this one. Each hands this on to the next, since counting their rows would cost ever more."""

    rows: int = 0
    # Of their last row.
    rank: int = 0
    rating: int | None = None
    cursor: str | None = None


@blueprint.get("/leaderboard", endpoint="leaderboard")
def leaderboard_page() -> str:
    player, store = session.require_player(), session.store()
    kind, above = _KINDS.get(request.args.get("kind") or "human"), _above(request.args.get("after"))
    if kind is None or above is None:
        raise NothingThere(_("The leaderboard has no such page."))
    with store.history_lane.turn(player.id):
        with store.read() as tx:
            entries, more = leaderboard(tx, kind, _ROWS, above.cursor)
            mine = profile_of(tx, player.id, player.name).entry
        ranks = _ranks(entries, above)
        return render_template(
            "leaderboard.html",
            kind=kind,
            rows=list(zip(ranks, entries, strict=True)),
            mine=mine,
            is_first=above.cursor is None,
            more=more and f"{above.rows + len(entries)}.{ranks[-1]}.{more}",
            start=START.rating,
        )


@blueprint.get("/players/<name>", endpoint="player")
def player_page(name: str) -> str:
    player, store = session.require_player(), session.store()
    with store.history_lane.turn(player.id):
        with store.read() as tx:
            profile = profile_of(tx, player.id, name_at(name))
            points = chart_points(tx, player.id, profile)
        return render_template(
            "player.html",
            entry=profile.entry,
            record=profile.record,
            points=points,
            chart=rating_chart(points),
            time_zone=player.time_zone,
        )


@blueprint.url_defaults
def _mark_dots(_endpoint: str, values: dict[str, Any]) -> None:
    if "name" in values:
        values["name"] = step_for(values["name"])


def _above(after: str | None) -> Above | None:
    if not after:
        return Above()
    if (found := _AFTER.fullmatch(after)) is None:
        return None
    return Above(int(found["rows"]), int(found["rank"]), int(found["cursor"].partition(".")[0]), found["cursor"])


def _ranks(entries: Sequence[Entry], above: Above) -> list[int]:
    """Level ratings share a rank, even across two pages."""
    ranks, rank, rating = [], above.rank, above.rating
    for row, entry in enumerate(entries, above.rows + 1):
        if entry.rating != rating:
            rank, rating = row, entry.rating
        ranks.append(rank)
    return ranks
