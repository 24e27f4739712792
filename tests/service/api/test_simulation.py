"""`Simulation` against the API: the same games give the same views, events and refusals."""

from dataclasses import asdict
from random import Random

import pytest

from parcellus_engine import IllegalAction, Simulation
from parcellus_engine.rules.cards import DECK
from parcellus_engine.rules.evolve import fold
from tests.engine.rules.situations import EVERY_RULES, label
from tests.support.club import seeded_decks

TARGETS = (1, 7, 16, 19, 30)
MALFORMED = [
    {},
    {"type": "fold"},
    {"type": "play"},
    {"type": "play", "card": "1C"},
    {"type": "pass", "card": "9C"},
    {"type": "pass", "take": True},
    {"type": "pass", "then": [], "take": 1},
    {"type": "pass", "then": "9C"},
    {"type": "pass", "then": ["9C", "9c"]},
    {"type": "give", "cards": ["9C", "10C"]},
    {"type": "give", "cards": ["9C", "9C", "10C"]},
    {"type": "give", "cards": ["9C", "10C", "JC"], "then": []},
]


@pytest.fixture
def database():
    """SQLite alone, since nothing here turns on the database."""
    return {"PARCELLUS_RATE_LIMITS": "off"}


def shared(view):
    """With the fields that only a server has blanked out, but not removed."""
    seats = [{**seat, **dict.fromkeys(("name", "player", "deadline", "away_until"))} for seat in view["seats"]]
    turn = view["you"]["turn"]
    you = {**view["you"], "turn": turn and {**turn, "deadline": None}}
    return {**view, "created_at": None, "finished_at": bool(view["finished_at"]), "seats": seats, "you": you}


def timeless(events):
    return [{**event, "at": None} for event in events]


def legal(sim, seat, chance):
    action = chance.choice(sim.actions(seat))
    if action["type"] != "give" and chance.random() < 0.3:
        kept = [card for card in sim.view(seat)["you"]["hand"] if card != action.get("card")]
        return {**action, "then": chance.sample(kept, chance.randint(0, len(kept))), "take": chance.random() < 0.5}
    return action


def wild(sim, seat, chance):
    hand = sim.view(seat)["you"]["hand"] or DECK
    return chance.choice(
        [
            {"type": "play", "card": chance.choice(hand).lower()},
            {"type": "play", "card": chance.choice(hand)},
            {"type": "play", "card": chance.choice(DECK)},
            {"type": "give", "cards": chance.sample(DECK, 3)},
            {"type": "pass", "then": chance.sample(DECK, 1)},
            {"type": chance.choice(["accept", "decline", "cancel_order"])},
            chance.choice(MALFORMED),
        ]
    )


def on_both(trio, game_id, sim, seat, action, codes):
    # A seat with no turn names one that never was. After the end, the server needs no id to refuse.
    turn = sim.view(seat)["you"]["turn"] or {"id": f"{game_id}-{seat}-2"}
    needs_turn = sim.winner is None and action.get("type") != "cancel_order"
    reply = trio[seat].send(game_id, {**action, "turn": turn["id"]} if needs_turn else action)
    try:
        sim = sim.apply(seat, action)
    except IllegalAction as illegal:
        assert reply.refusal[1] == illegal.code, action
        codes.add(illegal.code)
    else:
        assert shared(reply.ok) == shared(sim.view(seat)), action
    return sim


def play_on_both(trio, rules, seed, codes):
    chance = Random(seed)
    terms = {"rules": rules, "setup": {"first_dealer": chance.randrange(3), "decks": seeded_decks(seed)}}
    game_id = trio[0].start(trio[1].name, trio[2].name, turn_seconds=None, **terms)
    sim = Simulation.new(**terms, game_id=game_id)
    while sim.winner is None:
        seat, anyone, die = chance.choice(sim.to_act), chance.randrange(3), chance.random()
        if die < 0.1:
            assert shared(trio[anyone].game(game_id)) == shared(sim.view(anyone))
        elif die < 0.25:
            seat = anyone if die < 0.13 else seat
            sim = on_both(trio, game_id, sim, seat, wild(sim, seat, chance), codes)
        else:
            sim = on_both(trio, game_id, sim, seat, legal(sim, seat, chance), codes)
    on_both(trio, game_id, sim, 0, {"type": "pass"}, codes)
    for seat, member in enumerate(trio):
        assert shared(member.game(game_id)) == shared(sim.view(seat))
        assert timeless(member.events(game_id)) == timeless(sim.events(seat))
    assert timeless(trio[0].get(f"/v1/games/{game_id}/record").ok["events"]) == timeless(sim.record())
    return sim


@pytest.mark.slow
def test_the_same_games_give_the_same_views_events_and_refusals_under_every_option(club):
    trio, codes, directions = club.trio(), set(), set()
    assert len(EVERY_RULES) == 48
    for number, rules in enumerate(EVERY_RULES):
        sim = play_on_both(trio, {**asdict(rules), "target": TARGETS[number % len(TARGETS)]}, label(rules), codes)
        directions.add(sim.game.deal.gives_to)
    assert directions == {"left", "right"}
    assert codes == {
        *("not_your_turn", "wrong_phase", "card_not_held", "wrong_colour", "wrong_rank", "game_over", "invalid")
    }


def assert_guess_agrees(member, game_id):
    view, events = member.game(game_id), member.events(game_id)
    seat, guessed = view["you"]["seat"], Simulation.guess(view, events, Random(view["seq"]))
    assert shared(guessed.view(seat)) == shared(view)
    assert timeless(guessed.events(seat)) == timeless(events)
    assert fold(guessed.log) == guessed.game
    if view["you"]["turn"]:
        assert guessed.apply(seat, view["you"]["turn"]["actions"][0]).game.seq > view["seq"]
    return view


def test_a_guess_agrees_with_a_game_whose_seats_changed_hands(club):
    ann, bo, cy = club.trio(auto_accept=False)
    setup = {"first_dealer": 1, "decks": seeded_decks(1)}
    game_id = ann.start("bo", "open", on_decline="reopen", turn_seconds=600, setup=setup, rules={"target": 500})
    assert bo.act(game_id, "accept").ok and bo.post(f"/v1/games/{game_id}/stand").ok
    assert ann.fill(game_id, 1, "cy").ok and cy.act(game_id, "decline").ok
    assert ann.fill(game_id, 1, "house:medium").ok and bo.post(f"/v1/games/{game_id}/join").ok

    def both_guess():
        return [assert_guess_agrees(member, game_id) for member in (ann, bo)][-1]

    both_guess()
    while not both_guess()["paused"]:
        club.wait(seconds=601)
    assert bo.send(game_id, {"type": "return"}).ok and ann.send(game_id, {"type": "resign"}).ok
    while both_guess()["deal"]["number"] < 2:
        assert bo.send(game_id, bo.turn(game_id)["actions"][0]).ok
    assert bo.send(game_id, {"type": "resign"}).ok
    assert both_guess()["status"] == "abandoned"
    assert {event["type"] for event in ann.events(game_id)} >= {
        *("accepted", "stood_up", "seat_offered", "declined", "joined"),
        *("timed_out", "stand_in_seated", "returned", "resigned", "bonus_paid", "game_abandoned"),
    }
