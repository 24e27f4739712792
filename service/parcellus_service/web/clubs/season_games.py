"""Watching a season's game as a member of its club. The pages are an onlooker's, but the way in is the login."""

from dataclasses import dataclass
from typing import TypeVar

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from ...games.store.card_table import load_table
from ...games.views.viewer import ONLOOKER
from ...games.watching import Look
from ...refusals.games import NoSuchGame
from ...responses import no_content
from ...seasons.season import season_of_member
from ...storage.wakeups import game_topic
from .. import forms, session
from ..felt.live import asked
from ..pages.how_to_play import render_rules
from ..table.replay import render_replay
from ..table.seat_access import game_url
from ..table.watching import changed_table, watched_table
from ..table.whole_story import render_story
from .members_only import after_login, season_page_url

T = TypeVar("T")

_RULE = "/seasons/<season_id>/games/<game_id>"
_PAGES = {"table": "watch_page", "live": "live", "story": "story_page", "replay": "replay_page", "rules": "rules_page"}

blueprint = Blueprint("season_games", __name__)


@dataclass(frozen=True, slots=True)
class _Game:
    season_id: str
    game_id: str

    @property
    def links(self) -> dict[str, str]:
        pages = {
            name: url_for(f"web.season_games.{page}", season_id=self.season_id, game_id=self.game_id)
            for name, page in _PAGES.items()
        }
        return {**pages, "season": season_page_url(self.season_id)}

    def look(self, look: Look[T]) -> T:
        """Membership is asked each time, so that a page that is open ends with it."""
        store, player = session.store(), session.require_player()
        with store.history_lane.turn(player.id), store.read() as tx:
            season_of_member(tx, self.season_id, player.id)
            if (table := load_table(tx, self.game_id)).game.season != self.season_id:
                raise NoSuchGame
            return look(tx, table)


@blueprint.get(_RULE)
@after_login
def watch_page(season_id: str, game_id: str) -> ResponseReturnValue:
    """Whoever has a seat goes to it."""
    game, me = _Game(season_id, game_id), session.require_player().id
    page = game.look(lambda tx, table: watched_table(tx, table, game.links) if table.find_seat(me) is None else None)
    return page or forms.go_to(game_url(game_id))


@blueprint.get(f"{_RULE}/live")
def live(season_id: str, game_id: str) -> ResponseReturnValue:
    game, page, me = _Game(season_id, game_id), asked(), session.require_player().id

    def changed() -> str | None:
        return game.look(lambda tx, table: changed_table(tx, table, game.links, page))

    return session.store().long_poll(me, game_topic(game_id), page.wait, changed, bool) or no_content()


@blueprint.get(f"{_RULE}/story")
@after_login
def story_page(season_id: str, game_id: str) -> str:
    game = _Game(season_id, game_id)
    return game.look(lambda tx, table: render_story(tx, table, ONLOOKER, game.links))


@blueprint.get(f"{_RULE}/replay")
@after_login
def replay_page(season_id: str, game_id: str) -> tuple[str, int]:
    game = _Game(season_id, game_id)
    return game.look(lambda tx, table: render_replay(tx, table, ONLOOKER, game.links))


@blueprint.get(f"{_RULE}/rules")
@after_login
def rules_page(season_id: str, game_id: str) -> str:
    game = _Game(season_id, game_id)
    return render_rules(game.look(lambda _tx, table: table.game.rules), table_url=game.links["table"])
