import pytest

from parcellus_service.games.store.card_table import load_table
from parcellus_service.games.views.game_view import game_view
from parcellus_service.games.views.viewer import Viewer
from parcellus_service.webhooks.formats import for_chat
from tests.support.ratings import TERMS, resign
from tests.support.seasons import League

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("database", ["sqlite"], indirect=True)]


def test_push_and_chat_tell_of_a_rated_game_and_its_result(club, phone_of, deliver):
    def in_chat():
        with club.store.read() as tx:
            return for_chat("ntfy", "bo", game_view(load_table(tx, game), Viewer(1)), "").body.decode()

    ann, bo, _cy = club.trio(kind="human")
    phone, game = phone_of(bo), ann.start("bo", "house:easy", **TERMS)
    deliver()
    assert phone.titles() == ["ann invites you to a rated game"] and "to a rated game" in in_chat()
    assert bo.act(game, "accept").ok
    resign(bo, game)
    after = resign(ann, game)["seats"][1]["rating_change"]["after"]
    deliver()
    assert f"from 1500 to {after}" in phone.news()[-1]["body"] and f"was 1500, and is {after}" in in_chat()


def test_a_member_with_no_address_gets_the_clubs_news(club, phone_of, deliver):
    league = League(club, ["ann", "bo", "cy", "di"])
    phone, season = phone_of(league.members["di"]), league.start(rounds=1, players=["ann", "bo", "cy"])
    league.after_work()
    deliver()
    (start,) = phone.news()
    assert (start["title"], start["path"]) == ("The season “Winter” has begun", f"seasons/{season['id']}")
    league.play(*league.games())
    league.after_work()
    deliver()
    assert phone.titles() == ["The final standings of “Winter”"]
    assert league.organiser.delete(f"/v1/clubs/{league.club_id}/members/di").status == 204
    deliver()
    assert phone.titles() == ["You are no longer in the club"]
