import pickle
from dataclasses import asdict
from random import Random

import pytest

from parcellus_client import Client, run_bot
from parcellus_client.kit.asking import ask
from parcellus_client.kit.server_events import ServerEvents, with_server_events
from parcellus_client.kit.simulated import game_of
from parcellus_engine import Simulation
from tests.support.club import seeded_decks

HOUSE = ["house:medium", "house:medium"]
TERMS = {"rules": {"target": 20}, "setup": {"first_dealer": 0, "decks": seeded_decks(1)}}


class CountingClient(Client):
    """Notes how many events each fetch brought."""

    def __init__(self, url):
        super().__init__(url)
        self.fetched = []

    def events(self, game_id, *, after=0):
        page = super().events(game_id, after=after)
        self.fetched.append(len(page))
        return page


@pytest.fixture
def client(server, fresh_name):
    with CountingClient(server.url) as client:
        client.sign_up(fresh_name(), kind="bot")
        yield client


def first(game):
    return game.turn.actions[0]


def by_the_events(game):
    """Uses all that a bot can: its events, a guess, and a standing order."""
    assert [event["seq"] for event in game.events] == list(range(1, game.seq + 1))
    assert Simulation.guess(game, game.events, Random(1)).view(0)["you"]["hand"] == list(game.you.hand)
    passes = sum(event["type"] == "passed" for event in game.events)
    action = game.turn.actions[passes % len(game.turn.actions)]
    return game.auto(action) if passes % 3 == 1 and action.type != "give" else action


def moves(events):
    return [(event["seat"], event.get("card")) for event in events if event["type"] in ("card_played", "passed")]


def test_one_function_plays_the_same_game_on_a_server_and_in_a_simulation(client):
    game = client.create_game(HOUSE, **TERMS)
    assert run_bot(by_the_events, client, until_done=True) == 0
    sim = Simulation.new(**TERMS)
    while sim.winner is None:
        seat = sim.to_act[0]
        sim = sim.apply(seat, sim.house_action("medium", seat) if seat else ask(by_the_events, game_of(sim, 0)))
    record = client.record(game.id).raw["events"]
    assert moves(record) == moves(sim.record())
    # Each fetch repeats one event, and no more.
    assert len(client.fetched) > 1 and sum(client.fetched) <= len(record) + len(client.fetched)


def test_a_bot_that_reads_no_events_fetches_none(client):
    client.create_game(HOUSE, rules={"target": 3})
    assert run_bot(first, client, until_done=True) == 0
    assert client.fetched == []


def test_events_stop_at_the_view_though_the_game_has_moved_on(client):
    old = client.create_game(HOUSE, **TERMS)
    new, events = client.act(old.id, first(old)), ServerEvents(client)
    assert [len(events.attach(game).events) for game in (old, new, old)] == [old.seq, new.seq, old.seq]
    assert Simulation.guess(old, client.events(old.id), Random(1)).game.seq == old.seq


def test_events_that_a_restore_has_undone_are_not_kept(client, monkeypatch):
    lost, kept = (client.create_game(HOUSE, **TERMS) for _ in range(2))
    lost, kept = client.act(lost.id, lost.turn.actions[0]), client.act(kept.id, kept.turn.actions[-1])
    events, fetch = ServerEvents(client), client.events
    before = events.attach(lost).events
    # From here on, the first game's id has the second game's log.
    monkeypatch.setattr(client, "events", lambda _, after: fetch(kept.id, after=after))
    after = events.attach(type(kept).from_json({**kept.raw, "id": lost.id})).events
    assert before != after == tuple(event.raw for event in fetch(kept.id))


def test_a_game_with_events_is_still_plain_data(client):
    plain = client.create_game(HOUSE)
    game = with_server_events(plain, client)
    assert (game, asdict(game), pickle.loads(pickle.dumps(game))) == (plain, asdict(plain), plain)
    assert game.events == pickle.loads(pickle.dumps(game)).events
    with pytest.raises(LookupError, match=r"Use client\.events"):
        _ = plain.events


def test_what_a_bot_does_to_its_events_is_gone_at_the_next_turn(client):
    game, events, sim = client.create_game(HOUSE), ServerEvents(client), Simulation.new(seed=1)
    for shown in (lambda: events.attach(game), lambda: game_of(sim, 0)):
        shown().events[0]["rules"]["target"] = 1
        assert shown().events[0]["rules"]["target"] == 30
