import re

import pytest

from parcellus_service.games.store.card_table import load_table
from parcellus_service.games.views.game_view import game_view, prompt_view
from parcellus_service.games.views.history import events_seen
from parcellus_service.games.views.viewer import ONLOOKER, Viewer, viewer_at
from parcellus_service.players.player import player_named
from parcellus_service.refusals.games import NoSuchGame
from parcellus_service.wording.seats import seat_names
from parcellus_service.wording.story import Audience, tell


def test_only_its_players_may_look_at_a_game(club):
    game, _ = club.playing(club.trio()), club.join("dee")
    with club.store.read() as tx:
        table = load_table(tx, game)
        assert viewer_at(table, player_named(tx, "bo").id) == Viewer(1)
        with pytest.raises(NoSuchGame):
            viewer_at(table, player_named(tx, "dee").id)


def test_an_onlooker_sees_only_the_card_that_lies_face_up(club):
    game = club.playing(club.trio())
    with club.store.read() as tx:
        table = load_table(tx, game)
        events = events_seen(tx, table, ONLOOKER, 0)
    view = game_view(table, ONLOOKER)
    story = [tell(facts, Audience(None, seat_names(view.names))) for facts in events]
    assert set(re.findall(r"\b(?:9|10|[JQKA])[CDHS]\b", f"{view} {events} {story}")) == {"JS"}
    assert story[-2:] == ["Everyone received three cards.", "ann turned up JS."]
    assert prompt_view(table, ONLOOKER) is None


def test_the_prompt_says_what_fits_and_why(club):
    game = club.playing(club.trio())
    with club.store.read() as tx:
        table = load_table(tx, game)
    asked = prompt_view(table, Viewer(1))
    assert (asked.top, asked.colour, asked.ranks, asked.fits) == ("JS", "black", ("Q", "K", "A"), ("QC", "AC"))
    assert prompt_view(table, Viewer(2)) is None
