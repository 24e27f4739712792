import pytest
from sqlalchemy import insert, update

from benchmarks.leaderboard import PAGES, add_rated_players
from parcellus_service.ratings.history import chart_points
from parcellus_service.ratings.leaderboard import profile_of
from parcellus_service.ratings.scale import HOUSE
from parcellus_service.storage.models import ClubMemberRow, ClubRow, RatingRow
from tests.support.ratings import board, lost_to_house
from tests.support.work import counting_sqlite_instructions

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def every_page(member, path, name):
    page = member.get(path).ok
    yield from page[name]
    while page["next"]:
        page = member.get(f"{path}&cursor={page['next']}").ok
        yield from page[name]


def test_pages_have_every_bot_once_with_the_house_in_its_places(club):
    ann = club.join("ann")
    with club.store.write() as tx:
        add_rated_players(tx, range(40))
        tx.execute(update(RatingRow).where(RatingRow.rating.between(1400, 1600)).values(rating=1500))
    whole = board(ann)
    assert [it["rating"] for it in whole] == sorted((it["rating"] for it in whole), reverse=True)
    assert (len(whole), {it["name"] for it in whole if it["player"] is None}) == (14, set(HOUSE))
    for limit in (1, 3):
        assert list(every_page(ann, f"/v1/leaderboard?kind=bot&limit={limit}", "players")) == whole
    assert len(ann.get("/v1/leaderboard").ok["players"]) == 30
    assert {ann.get(f"/v1/leaderboard?{it}").status for it in ("kind=house", "cursor=x", "limit=0")} == {422}


@on_sqlite
def test_the_work_does_not_grow_with_the_players(club):
    ann, work = club.join("ann"), []
    for numbers in (range(600), range(600, 5000)):
        with club.store.write() as tx:
            add_rated_players(tx, numbers)
        with counting_sqlite_instructions() as counted:
            assert all(ann.get(path).ok for path in PAGES.values())
        work.append(counted[0])
    assert 0 < work[1] < 1.1 * work[0]


@on_sqlite
def test_an_unrated_player_is_found_only_by_themselves_and_their_clubs(club):
    ann, bo, cy = club.trio()
    ids = [it.get("/v1/me").ok["id"] for it in (ann, bo)]
    with club.store.write() as tx:
        tx.execute(
            insert(ClubRow), {"id": "c", "name": "c", "organiser_id": ids[0], "link_number": 1, "created_at": tx.now}
        )
        tx.execute(insert(ClubMemberRow), [{"club_id": "c", "player_id": it, "joined_at": tx.now} for it in ids])
    mate = ann.get("/v1/players/BO").ok
    assert (mate["rating"], mate["deviation"], mate["record"]["games"]) == (None, None, 0)
    assert cy.get("/v1/players/cy").ok["record"] is None
    for path in ("/v1/players/{}", "/v1/players/{}/ratings"):
        hidden, unknown = (cy.get(path.format(name)) for name in ("bo", "nobody"))
        assert (hidden.status, hidden.text) == (404, unknown.text)


def test_a_history_names_only_the_askers_games(club):
    ann, bo, _ = club.trio()
    games = [lost_to_house(ann)["id"] for _ in range(5)]
    mine, theirs = (list(every_page(it, "/v1/players/ann/ratings?limit=2", "ratings")) for it in (ann, bo))
    assert [it["game"] for it in mine] == games[::-1]
    assert theirs == [{**it, "game": None} for it in mine]
    assert [it["before"] for it in mine] == [*(it["rating"] for it in mine[1:]), 1500]
    with club.store.read() as tx:
        assert [it.number for it in chart_points(tx, "", profile_of(tx, "", "ann"), 3)] == [1, 3, 5]
