from parcellus_service.api import queries

HOUSE = ("house:easy", "house:easy")


def ids(reply):
    return [game["id"] for game in reply.ok["games"]]


def test_my_games_come_newest_first_in_pages_that_a_new_game_does_not_shift(club):
    ann, bo = club.join("ann"), club.join("bo")
    bo.start(*HOUSE)
    newest_first = [ann.start(*HOUSE) for _ in range(4)][::-1]
    first = ann.get("/v1/games?limit=2")
    ann.start(*HOUSE)
    second = ann.get(f"/v1/games?limit=2&cursor={first.ok['next']}")
    assert (ids(first), ids(second), second.ok["next"]) == (newest_first[:2], newest_first[2:], None)
    assert bo.get(f"/v1/games?cursor={first.ok['next']}").refusal == (404, "not_found")


def test_my_games_by_status(club):
    ann, bo = club.join("ann"), club.join("bo", kind="human")
    games = {status: ann.start("bo", "house:easy") for status in ("waiting", "abandoned")}
    games |= {status: ann.start(*HOUSE, rules={"target": 1}) for status in ("playing", "finished")}
    assert bo.act(games["abandoned"], "decline").ok
    club.play_out([ann], games["finished"])
    for status, game_id in games.items():
        assert ids(ann.get(f"/v1/games?status={status}")) == [game_id]
    assert len(ids(ann.get("/v1/games?status="))) == 4


def test_a_large_limit_is_cut_to_100_and_a_large_wait_to_50(club):
    ann = club.join("ann")
    for _ in range(101):
        ann.start(*HOUSE)
    assert len(ids(ann.get("/v1/games?limit=101"))) == len(ids(ann.get(f"/v1/turns?limit={'9' * 5000}"))) == 100
    assert [queries.TurnsQuery().load(query)["wait"] for query in ({}, {"wait": "51"}, {"wait": "1e999"})] == [
        0,
        50,
        50,
    ]


def test_my_turns_come_soonest_deadline_first(club):
    ann = club.join("ann")
    never, late, answered = (ann.start("house:easy", club.join(f"p{n}").name, turn_seconds=n) for n in (None, 900, 5))
    early = ann.start(*HOUSE, turn_seconds=100)
    club.clock.advance(seconds=60)
    middle = ann.start(*HOUSE, turn_seconds=50)
    assert ann.send(answered, ann.turn(answered)["actions"][0]).ok
    assert ids(ann.get("/v1/turns")) == [early, middle, late, never]
    assert ids(ann.get("/v1/turns?limit=1")) == [early]
