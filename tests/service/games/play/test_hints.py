from random import Random

import pytest

from parcellus_engine.bots import house
from parcellus_engine.rules.view import legal_actions
from parcellus_service.games.play import hints
from parcellus_service.limits import Rate
from tests.support.club import FIXED_DECK, seeded_decks
from tests.support.reviews import think_at_hand

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
HOUSE = ("house:medium", "house:medium")


@pytest.fixture(autouse=True)
def thinker(club):
    return think_at_hand(club)


def hint(member, game_id):
    return member.get(f"/v1/games/{game_id}/hint")


def test_a_hint_is_the_masters_choice_plays_nothing_and_can_be_posted_back(club, monkeypatch):
    ann, levels, chance, picked = club.join("ann", auto_pass=False), set(), Random(1), []

    def choose(level, seen, events, _chance):
        levels.add(level)
        assert club.store.engine.pool.checkedout() == 0
        picked.append(chance.randrange(len(legal_actions(seen))))
        return legal_actions(seen)[picked[-1]]

    monkeypatch.setattr(house, "choose", choose)
    setup = {"first_dealer": 1, "decks": seeded_decks(2)}
    game = ann.game(ann.start(*HOUSE, rules={"target": 12}, setup=setup))
    while turn := game["you"]["turn"]:
        action = hint(ann, game["id"]).ok["action"]
        assert action == turn["actions"][picked.pop() if len(turn["actions"]) > 1 else 0]
        assert ann.game(game["id"]) == game
        game = ann.send(game["id"], action).ok
    assert (levels, hint(ann, game["id"]).refusal) == ({"master"}, (409, "game_over"))


def test_there_is_no_hint_out_of_turn_or_for_another_players_game(club):
    ann = club.join("ann")
    game_id = ann.start("house:master", "house:easy")
    assert hint(club.join("bo"), game_id).refusal == (404, "not_found")
    assert ann.send(game_id, hint(ann, game_id).ok["action"]).ok
    assert hint(ann, game_id).refusal == (409, "not_your_turn")


@pytest.mark.parametrize("kind", ["human", "bot"])
def test_there_is_no_hint_with_another_account_in_the_game_even_once_it_has_resigned(club, thinker, kind):
    ann, bo = club.join("ann"), club.join("bo", kind=kind, auto_accept=False)
    game_id = ann.start("bo", "house:easy")
    assert hint(bo, game_id).refusal == hint(ann, ann.start("open", "house:easy")).refusal == (409, "no_hints")
    assert bo.act(game_id, "accept").ok
    assert hint(ann, game_id).refusal == hint(bo, game_id).refusal == (409, "no_hints")
    assert bo.send(game_id, {"type": "resign"}).ok["seats"][1]["stand_in"]
    assert (bool(ann.turn(game_id)), hint(ann, game_id).refusal, thinker.asked) == (True, (409, "no_hints"), [])


def test_a_hint_does_not_depend_on_hidden_cards(club, thinker):
    ann, swap, told = club.join("ann"), {"KH": "KS", "KS": "KH", "AH": "AD", "AD": "AH"}, []
    for deck in (FIXED_DECK, [swap.get(card, card) for card in FIXED_DECK]):
        game_id = ann.start(*HOUSE, setup={"first_dealer": 2, "decks": [deck]})
        first = hint(ann, game_id).ok["action"]
        assert ann.act(game_id, "give", cards=deck[:3]).ok
        told.append([{**it, "turn": None} for it in (first, hint(ann, game_id).ok["action"])])
    # What the master is shown is the same, so the hints are, whatever its weights.
    shown = [{**it, "events": [{**event, "at": None} for event in it["events"]]} for it in thinker.asked]
    assert (len(shown), shown[:2], told[0]) == (4, shown[2:], told[1])


def test_each_account_has_its_own_share_of_hints(club, monkeypatch):
    monkeypatch.setattr(hints, "HINTS", Rate("hints", 2, 1))
    ann, bo = club.join("ann"), club.join("bo")
    assert [hint(ann, ann.start(*HOUSE)).status for _ in range(3)] == [200, 200, 429]
    assert hint(bo, bo.start(*HOUSE)).status == 200


def test_a_hint_that_fails_is_logged_without_its_cards(club, monkeypatch, caplog):
    def choose(level, seen, events, chance):
        raise ValueError(f"a secret: {seen.hand}")

    monkeypatch.setattr(house, "choose", choose)
    ann = club.join("ann")
    assert hint(ann, ann.start(*HOUSE)).refusal == (500, "internal")
    assert "No hint was given" in caplog.text
    assert "secret" not in caplog.text
