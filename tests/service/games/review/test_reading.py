import pytest
from sqlalchemy import select

from parcellus_engine.learnt import weights
from parcellus_service.games.review import reading, reviewer
from parcellus_service.games.store import audit
from tests.support.club import FIXED_DECK, seeded_decks
from tests.support.reviews import ask, costing, finished, given_up, judged_as, review_of, reviewer_of, reviews

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def stored(club, *columns):
    with club.store.read() as tx:
        return tx.execute(select(*(reviews.c[name] for name in columns)).order_by(reviews.c.asked_at)).all()


def resign_all(trio, game_id):
    for member in trio:
        member.send(game_id, {"type": "resign"})


def test_a_review_is_refused_then_awaited_then_given_and_worked_out_once(club):
    ann, bo = club.join("ann"), club.join("bo")
    assert ask(ann, ann.start("house:easy", "house:easy")).refusal == (409, "game_not_over")
    game_id = finished(ann)
    assert (ask(bo, game_id).refusal, ask(club.stranger, game_id).status) == ((404, "not_found"), 401)
    assert stored(club, "seat") == []
    for _ in range(2):
        assert ((waiting := ask(ann, game_id)).status, waiting.headers["Retry-After"]) == (202, "1")
    review = review_of(ann, game_id)
    assert (review["seat"], review["won"], review["rough"]) == (0, ann.game(game_id)["winner"] == 0, False)
    audit.rebuild(club.store, game_id)
    assert (ask(ann, game_id).json, audit.verify(club.store, game_id)) == (review, None)
    assert (reviewer_of(club).do_a_piece(), stored(club, "attempts")) == (False, [(1,)])


@on_sqlite
def test_it_has_each_turn_with_a_choice_as_the_player_saw_it(club, monkeypatch):
    monkeypatch.setattr(reviewer, "_EVENTS_IN_A_PIECE", 7)
    ann, turns = club.join("ann", auto_pass=False), []
    setup = {"first_dealer": 1, "decks": seeded_decks(2)}
    game = ann.game(ann.start("house:medium", "house:medium", rules={"target": 16}, setup=setup))
    while turn := game["you"]["turn"]:
        if len(turn["actions"]) > 1:
            turns.append(game)
        game = ann.send(game["id"], turn["actions"][0]).ok
    for seen, decision in zip(turns, review_of(ann, game["id"])["decisions"], strict=True):
        deal, turn, options = seen["deal"], seen["you"]["turn"], decision["options"]
        situation = [seen["seq"] + 1, deal["number"], seen["you"]["hand"], deal["worth"], turn["pass_takes"], "you"]
        assert [decision[name] for name in ("seq", "deal", "hand", "worth", "pass_takes", "by")] == situation
        assert decision["top"] == (deal["parcel"] or [None])[-1]
        assert {**decision["chosen"], "turn": turn["id"]} == turn["actions"][0]
        assert sorted(str({**it["action"], "turn": turn["id"]}) for it in options) == sorted(map(str, turn["actions"]))
        chances = [it["win_chance"] for it in options]
        assert chances == sorted(chances, reverse=True)
        assert {"action": decision["chosen"], "win_chance": decision["win_chance"]} in options
        assert decision["loss"] == pytest.approx(chances[0] - decision["win_chance"], abs=1e-12)
        assert decision["loss"] >= decision["noise"] - 0.0002 or not decision["mistake"]


def test_it_tells_my_moves_from_those_of_my_order_and_the_stand_in(club):
    ann, bo, cy = trio = club.trio(auto_pass=False)
    game_id = club.playing(trio, turn_seconds=60)
    assert bo.act(game_id, "play", card="QC", then=["AC"]).ok
    assert cy.act(game_id, "pass").ok
    assert ann.act(game_id, "play", card="KC").ok
    assert bo.send(game_id, {"type": "cancel_order"}).ok
    for member in (cy, ann):
        assert member.act(game_id, "pass").ok
    # After this move of his own, the seat's row no longer says which of the earlier ones were.
    assert bo.act(game_id, "play", card="9C").ok
    club.wait(seconds=61)
    resign_all(trio, game_id)
    his, hers = (review_of(member, game_id)["decisions"] for member in (bo, cy))
    assert [(it["chosen"].get("card"), it["by"]) for it in his[:4]] == [
        (None, "you"),
        ("QC", "you"),
        ("AC", "order"),
        ("9C", "you"),
    ]
    assert [it["by"] for it in hers[:3]] == ["you", "you", "stand_in"]


@on_sqlite
def test_the_costliest_are_my_own_three_worst_mistakes(club):
    ann = club.join("ann")
    decisions = review_of(ann, game_id := finished(ann, target=24))["decisions"]
    verdicts = [(0.1, "you"), (0.4, "order"), (0.2, "you"), (0.45, "stand_in"), (0.05, "you"), (0.3, "you")]
    changed = [costing(it, *verdict) for it, verdict in zip(decisions, verdicts, strict=False)]
    judged_as(club, game_id, [*changed, {**costing(decisions[6], 0.35), "mistake": False}])
    assert ask(ann, game_id).ok["costliest"] == [decisions[place]["seq"] for place in (5, 2, 0)]


@on_sqlite
def test_a_game_that_was_abandoned_has_a_review_of_what_there_was(club):
    ann = club.join("ann")
    assert ann.post(f"/v1/games/{(undealt := ann.start('open', 'open', rules={'target': 500}))}/cancel").ok
    assert ask(ann, undealt).json == {"seat": 0, "won": None, "rough": True, "costliest": [], "decisions": []}
    review = review_of(ann, given_up(ann))
    assert (review["won"], [it["chosen"]["type"] for it in review["decisions"]]) == (None, ["give"])


@on_sqlite
def test_a_review_does_not_depend_on_cards_that_were_hidden_at_the_time(club):
    trio, swap = (
        club.trio(auto_pass=False),
        {"9D": "AD", "AD": "9D", "AH": "10C", "10C": "AH", "10D": "KS", "KS": "10D"},
    )
    reviewed = []
    for deck in (FIXED_DECK, [swap.get(card, card) for card in FIXED_DECK]):
        game_id = club.playing(trio, deck)
        assert trio[1].act(game_id, "play", card="QC").ok
        assert trio[2].act(game_id, "pass").ok
        assert trio[0].act(game_id, "play", card="KC").ok
        seq = trio[1].act(game_id, "pass").ok["seq"]
        resign_all(trio, game_id)
        reviewed.append([[it for it in review_of(who, game_id)["decisions"] if it["seq"] <= seq] for who in trio[:2]])
    (anns, bos), (anns_again, bos_again) = reviewed
    assert (len(bos), bos) == (3, bos_again)
    assert anns != anns_again


@on_sqlite
def test_asking_for_a_review_and_reading_it_load_no_weights(club):
    ann = club.join("ann")
    review_of(ann, game_id := given_up(ann))
    weights.network.cache_clear()
    assert (ask(ann, game_id).status, ask(ann, given_up(ann)).status) == (200, 202)
    assert weights.network.cache_info().currsize == 0


def test_a_player_has_only_so_many_waiting_and_so_many_kept(club, monkeypatch):
    monkeypatch.setattr(reading, "MOST_WAITING", 2)
    monkeypatch.setattr(reading, "MOST_KEPT", 3)
    ann, bo = club.join("ann"), club.join("bo")
    his, games = given_up(bo, gift=False), [given_up(ann, gift=False) for _ in range(4)]
    assert [ask(bo, his).status, *(ask(ann, it).status for it in games)] == [202, 202, 202, 429, 429]
    reviewer_of(club).review_due()
    assert [ask(ann, it).status for it in games] == [200, 200, 202, 202]
    assert [row.game_id for row in stored(club, "game_id")] == [his, *games[1:]]


def test_reviews_follow_a_guest_who_joins_a_player_and_go_when_that_player_leaves(club):
    guest, ann, bo = club.join("guest"), club.join("ann", email="ann@example.org"), club.join("bo")
    review, his = review_of(guest, done := given_up(guest)), given_up(bo, gift=False)
    assert ask(guest, waiting := given_up(guest, gift=False)).status == 202
    assert club.stranger.post("/v1/logins", {"email": "ann@example.org"}).ok
    assert guest.post("/v1/tokens", {"code": club.code_for("ann@example.org"), "join": True}).ok
    review_of(bo, his)
    assert (ask(ann, done).json, ask(ann, waiting).status) == (review, 200)
    assert ann.delete("/v1/me").status == 204
    assert stored(club, "game_id") == [(his,)]
