import random
import re
from dataclasses import asdict

import pytest

from parcellus_engine.rules.evolve import fold
from parcellus_service.api import queries
from parcellus_service.games.store import audit, event_log
from parcellus_service.games.store.card_table import load_table
from tests.engine.rules.situations import EVERY_RULES
from tests.support.club import FIXED_DECK, seeded_decks


def forbid_changes_to_the_log(club):
    """From now on the database fails any request that updates or deletes an event."""
    if club.store.sqlite:
        body = "BEGIN SELECT RAISE(ABORT, 'changed'); END"
        statements = [f"CREATE TRIGGER no_{verb} BEFORE {verb} ON events {body}" for verb in ("UPDATE", "DELETE")]
    else:
        statements = [
            "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'changed'; END $$",
            "CREATE TRIGGER no_change BEFORE UPDATE OR DELETE ON events EXECUTE FUNCTION refuse()",
        ]
    with club.store.engine.begin() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)


def test_the_log_is_only_added_to_and_holds_no_names_or_addresses(club):
    trio = [club.join(name, kind="human", email=f"{name}@example.org") for name in ("Ursula", "Ulrich", "Uma")]
    game_id = club.playing(trio, rules={"target": 12})
    start = club.log(game_id)
    forbid_changes_to_the_log(club)
    assert trio[0].patch("/v1/me", {"name": "Una", "email": None}).ok
    club.play_out(trio, game_id)
    audit.rebuild(club.store, game_id)
    whole = club.log(game_id)
    assert whole[: len(start)] == start
    assert [row.seq for row in whole] == list(range(1, trio[0].game(game_id)["seq"] + 1))
    assert not re.search("ursula|ulrich|uma|una|@", str(whole), re.IGNORECASE)


def test_events_show_my_cards_and_the_record_shows_all_once_the_game_is_over(club):
    bo = (trio := club.trio())[1]
    game_id = club.playing(trio, rules={"target": 1})
    events = bo.events(game_id)
    assert set(events[3]["hand"]) == set(FIXED_DECK[6:12])
    assert ["cards" in given for given in events if given["type"] == "cards_given"] == [False, True, False]
    assert bo.get(f"/v1/games/{game_id}/record").refusal == (409, "game_not_over")
    last = club.play_out(trio, game_id)["seq"]
    record = bo.get(f"/v1/games/{game_id}/record").ok["events"]
    assert [card for place in (*record[3]["hands"], record[3]["reserve"]) for card in place] == FIXED_DECK
    assert all(len(given["cards"]) == 3 for given in record if given["type"] == "cards_given")
    assert (len(record), record[-1]["type"]) == (last, "game_won")


def test_events_and_the_story_come_in_pages(club, monkeypatch):
    bo = (trio := club.trio())[1]
    game_id = club.playing(trio)
    for path, key in (("events", "events"), ("story", "lines")):
        monkeypatch.setattr(queries, "EVENTS_PAGE", 1000)
        whole = bo.get(f"/v1/games/{game_id}/{path}").ok[key]
        for size in (2, 3):
            monkeypatch.setattr(queries, "EVENTS_PAGE", size)
            found, after = [], 0
            while after is not None:
                page = bo.get(f"/v1/games/{game_id}/{path}?after={after}").ok
                assert 0 < len(page[key]) <= size
                found, after = found + page[key], page["next"]
            assert found == whole
        assert bo.get(f"/v1/games/{game_id}/{path}?after={10**40}").ok == {key: [], "next": None}


def test_the_story_tells_what_happened_since_my_last_move(club):
    ann, bo, cy = trio = club.trio()
    game_id = club.playing(trio)
    since = bo.act(game_id, "pass").ok["you"]["last_move"]
    assert cy.act(game_id, "pass").ok
    assert ann.act(game_id, "pass").ok
    assert [line["text"] for line in bo.get(f"/v1/games/{game_id}/story?after={since}").ok["lines"]] == [
        "cy passed.",
        "ann passed.",
        "ann took the parcel of 1 card, for 1 point.",
        "ann turned up 10D.",
    ]


@pytest.mark.slow
def test_the_stored_log_folds_to_the_stored_snapshot_under_every_option(club):
    ann = club.join("ann", auto_pass=True)
    for seed, rules in enumerate(EVERY_RULES):
        setup = {"first_dealer": seed % 3, "decks": seeded_decks(seed)}
        body = {"opponents": ["house:medium"] * 2, "rules": {**asdict(rules), "target": 12}, "setup": setup}
        game, chance = ann.post("/v1/games", body).ok, random.Random(seed)
        while turn := game["you"]["turn"]:
            game = ann.send(game["id"], chance.choice(turn["actions"])).ok
            if chance.random() < 0.1:
                assert audit.verify(club.store, game["id"]) is None
        assert game["status"] == "finished"
        with club.store.read() as tx:
            assert fold(entry.event for entry in event_log.entries(tx, game["id"])) == load_table(tx, game["id"]).game
