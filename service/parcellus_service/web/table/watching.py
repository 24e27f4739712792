"""An onlooker's pages. Like a mail's link, they need no cookie and set none."""

from flask import Blueprint, render_template, url_for
from flask.typing import ResponseReturnValue

from ...games.store.card_table import CardTable
from ...games.views.game_view import game_view
from ...games.views.viewer import ONLOOKER
from ...games.watching import look_on, wait_as_onlooker
from ...responses import no_content
from ...storage.store import Transaction
from ..felt.felt import Felt, felt_of, state_of
from ..felt.live import Asked, asked
from ..session import store
from .whole_story import render_story

# Logs and metrics show this rule, and never the token.
WATCH_RULE = "/watch/<token>"

blueprint = Blueprint("watching", __name__)


def watch_links(token: str) -> dict[str, str]:
    """The twin of `SeatKey.links`."""
    return {
        "table": url_for("web.watching.watch_page", token=token),
        "live": url_for("web.watching.live", token=token),
        "story": url_for("web.watching.story_page", token=token),
        "replay": url_for("web.replay.watch_replay_page", token=token),
        "rules": url_for("web.how_to_play.rules_of_shared_game", token=token),
    }


@blueprint.get(WATCH_RULE)
def watch_page(token: str) -> str:
    return look_on(store(), token, lambda tx, table: watched_table(tx, table, watch_links(token)))


@blueprint.get(f"{WATCH_RULE}/live")
def live(token: str) -> ResponseReturnValue:
    page = asked()

    def changed(tx: Transaction, table: CardTable) -> str | None:
        return changed_table(tx, table, watch_links(token), page)

    return wait_as_onlooker(store(), token, page.wait, changed, bool) or no_content()


@blueprint.get(f"{WATCH_RULE}/story")
def story_page(token: str) -> str:
    return look_on(store(), token, lambda tx, table: render_story(tx, table, ONLOOKER, watch_links(token)))


def watched_table(tx: Transaction, table: CardTable, links: dict[str, str]) -> str:
    return _render("watch.html", felt_of(tx, table, ONLOOKER), links)


def changed_table(tx: Transaction, table: CardTable, links: dict[str, str], page: Asked) -> str | None:
    """None if it is still as the page shows it."""
    if state_of(game_view(table, ONLOOKER)) == page.seen:
        return None
    return _render("felt/watched.html", felt_of(tx, table, ONLOOKER, page.since), links)


def _render(template: str, felt: Felt, links: dict[str, str]) -> str:
    return render_template(template, felt=felt, links=links, state=state_of(felt.game))
