"""A club's members watch its seasons' games as onlookers."""

import json
import re

import pytest
from sqlalchemy import delete

from parcellus_service.games.setup import creation
from parcellus_service.storage.models import ClubMemberRow
from tests.support.club import FIXED_DECK
from tests.support.seasons import League

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
TRIO = ["ann", "bo", "cy"]
LOOKS = ("", "?wait=5", "/events", "/story", "/rules")


def test_a_member_may_look_but_not_act_and_only_while_a_member(club):
    league = League(club, ["org", *TRIO, "di"])
    league.start(players=TRIO)
    (game,), di, zed = league.games(), league.members["di"], club.join("zed")
    path = f"/v1/games/{game['id']}"
    assert league.members["ann"].post(f"{path}/messages", {"text": "psst"}).ok
    assert (di.game(game["id"])["you"], di.game(game["id"])["last_message"]) == (None, 0)
    assert [(di.get(path + it).status, zed.get(path + it).status) for it in LOOKS] == [(200, 404)] * len(LOOKS)
    assert di.get(f"{path}/record").refusal == (409, "game_not_over")
    for reply in (di.get(f"{path}/messages"), di.send(game["id"], {"type": "resign"}), di.post(f"{path}/share")):
        assert reply.refusal == (404, "not_found")
    league.play(game)
    assert any("hands" in event for event in di.get(f"{path}/record").ok["events"])
    di_id = di.get("/v1/me").ok["id"]
    with club.store.write() as tx:
        tx.execute(delete(ClubMemberRow).filter_by(player_id=di_id))
    assert {di.get(path + it).status for it in (*LOOKS, "/record")} == {404}
    assert league.organiser.get(f"/v1/games/{league.members['ann'].start('bo', 'cy')}").status == 404


def test_what_a_member_sees_does_not_depend_on_the_hands(club, monkeypatch):
    league = League(club, ["org", *TRIO])
    monkeypatch.setattr(creation.CHANCE, "choice", lambda among: among[0])
    monkeypatch.setattr(creation.CHANCE, "sample", lambda among, _count: sorted(among, key=lambda it: it.name))

    def seen_with(deck):
        monkeypatch.setattr(creation, "shuffle", lambda: tuple(deck))
        season = league.start(players=TRIO)
        (game,) = league.games()
        for member in (league.members[name] for name in game["players"]):
            assert member.send(game["id"], member.turn(game["id"])["actions"][0]).ok
        seen = "".join(league.organiser.get(f"/v1/games/{game['id']}{it}").text for it in LOOKS) + json.dumps(game)
        assert league.organiser.post(f"{league.path}/end").ok
        return re.sub(rf"{game['id']}|{season['id']}|2030-[^\"]*", "", seen)

    # The same card is turned up.
    assert seen_with(FIXED_DECK) == seen_with([*FIXED_DECK[17::-1], FIXED_DECK[18], *FIXED_DECK[:18:-1]])
