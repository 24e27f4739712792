import re

import pytest
from sqlalchemy import text

from parcellus_service.games.setup import lobby_order
from parcellus_service.games.store import audit
from parcellus_service.web.pages import game_lists
from tests.service.web.guest import Guest, led_to
from tests.support.work import counting_sqlite_instructions


@pytest.fixture(autouse=True)
def small_pieces(monkeypatch):
    monkeypatch.setattr(lobby_order, "_PIECE", 3)


def opened(member, games):
    return [member.start("open", "open") for _ in range(games)]


def page(member, limit, cursor=""):
    found = member.get(f"/v1/lobby?limit={limit}&cursor={cursor}").ok
    return [game["id"] for game in found["games"]], found["next"]


def test_each_creators_first_five_come_before_anyones_sixth_at_any_size_of_page(club):
    ann, bo, cy = club.trio()
    anns, bos, cys = opened(ann, 12), opened(bo, 6), opened(cy, 1)
    wanted = [*anns[:5], *bos[:5], *cys, *anns[5:10], bos[5], *anns[10:]]
    for limit in (1, 4, 19, 50):
        listed, cursor = page(cy, limit)
        while cursor:
            more, cursor = page(cy, limit, cursor)
            assert more
            listed += more
        assert listed == wanted


def test_a_cursor_outlasts_its_game_and_a_creators_sixth_moves_up(club):
    ann, bo, cy = club.trio()
    anns, bos = opened(ann, 6), opened(bo, 1)
    listed, cursor = page(cy, 2)
    assert ann.post(f"/v1/games/{listed[-1]}/cancel").ok
    assert page(cy, 50, cursor) == ([*anns[2:], *bos], None)


@pytest.mark.parametrize("cursor", ["abcdefghij", "0-0", "-1-0-abcdefghij", f"0-{'9' * 30}-abcdefghij"])
def test_a_cursor_that_is_none_is_refused(club, cursor):
    ann = club.join("ann")
    assert ann.get(f"/v1/lobby?cursor={cursor}").refusal == (422, "invalid")
    assert "The lobby has no such page." in Guest(club, ann).read(f"/lobby?cursor={cursor}")


def test_the_page_leads_on_to_the_rest_and_the_home_page_counts_past_my_own(club, monkeypatch):
    monkeypatch.setattr(game_lists, "_LOBBY", 2)
    ann, bo, cy = club.trio()
    games, guest = [*opened(ann, 2), *opened(bo, 1)], Guest(club, cy)
    first = guest.read("/lobby")
    onward = re.search(r'href="([^"]+)">Next page', first)[1]
    second = guest.read(onward)
    assert [re.findall(r'id="game-(\w+)"', it) for it in (first, second)] == [games[:2], games[2:]]
    assert ("First page" in first, "First page" in second, "Next page" in second) == (False, True, False)
    counts = [re.search(r'Lobby <span class="count">([^<]+)', Guest(club, it).read("/"))[1] for it in (ann, bo, cy)]
    assert counts == ["1", "2", "2+"]
    assert led_to(guest.send(onward, game=games[2])) == f"/games/{games[2]}"


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_first_page_reads_no_further_than_it_must(club):
    ann, costs = club.join("ann"), []
    for _ in range(2):
        opened(ann, 10)
        with counting_sqlite_instructions() as counted:
            page(ann, 4)
        costs.append(counted[0])
    assert costs[1] < 1.1 * costs[0]


def rated(member, *opponents):
    return member.start(*opponents or ("open", "open"), rated=True)


def listed(member, query=""):
    games, cursor = [], ""
    while cursor is not None:
        found = member.get(f"/v1/lobby?limit=4&cursor={cursor}&{query}").ok
        games, cursor = games + [game["id"] for game in found["games"]], found["next"]
    return games


def count_on_home_page(club, member):
    found = re.search(r'Lobby <span class="count">([^<]+)', Guest(club, member).read("/"))
    return found and found[1]


def test_ladder_tables_are_kept_from_people_unless_they_ask(club):
    ann, bo, cy = club.trio(mail=True)
    pat, sam = club.join("pat", kind="human"), club.join("sam", kind="human")
    ladder = [rated(ann), rated(ann, "house:easy", "open"), rated(ann, "bo", "open")]
    others = [bo.start("open", "open"), rated(bo, "pat", "open"), rated(bo, "cy@example.org", "open"), rated(pat)]
    assert (listed(sam), listed(cy)) == (others, ladder + others)
    for member in (sam, cy):
        assert (listed(member, "ladder=true"), listed(member, "ladder=false")) == (ladder, others)
    assert re.findall(r'id="game-(\w+)"', Guest(club, sam).read("/lobby")) == others
    assert count_on_home_page(club, sam) == "4"
    assert pat.post(f"/v1/games/{ladder[0]}/join").ok
    assert listed(sam) == [ladder[0], *others]
    refused = sam.get("/v1/lobby?ladder=maybe")
    assert refused.refusal == (422, "invalid") and "true, false" in refused.text


def test_the_rounds_count_only_the_tables_that_are_listed(club):
    ann, bo, cy = club.trio()
    ladder, anns, bos, late = [rated(ann) for _ in range(7)], opened(ann, 6), opened(bo, 1), rated(bo)
    assert listed(cy, "ladder=false") == [*anns[:5], *bos, anns[5]]
    assert listed(cy, "ladder=true") == [*ladder[:5], late, *ladder[5:]]


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_persons_lobby_and_its_count_cost_no_more_for_more_ladder_tables(club):
    ann, pat, costs = club.join("ann"), club.join("pat", kind="human"), []
    rated(ann)
    other = opened(ann, 1)
    for more in (1, 30):
        for _ in range(more):
            rated(ann)
        with counting_sqlite_instructions() as counted:
            assert (listed(pat), count_on_home_page(club, pat)) == (other, "1")
        costs.append(counted[0])
    assert costs[1] <= costs[0]


@pytest.mark.parametrize(("guests_kind", "players_kind"), [("bot", "human"), ("human", "bot")])
def test_a_table_changes_sort_when_its_guest_joins_a_player_of_another_kind(club, guests_kind, players_kind):
    guest, jo = club.join("guest", guests_kind), club.join("jo", players_kind, "jo@example.org")
    game_id = rated(guest)
    assert listed(jo, "ladder=true") == [game_id] * (guests_kind == "bot")
    assert club.stranger.post("/v1/logins", {"email": "jo@example.org"}).ok
    assert guest.post("/v1/tokens", {"code": club.code_for("jo@example.org"), "join": True}).ok
    assert listed(jo, "ladder=true") == [game_id] * (players_kind == "bot")
    assert audit.verify(club.store, game_id) is None


def test_a_ladder_table_is_one_again_once_a_person_has_gone_and_rebuild_marks_it(club):
    ann, pat = club.join("ann"), club.join("pat", kind="human")
    game_id = rated(ann)
    assert pat.post(f"/v1/games/{game_id}/join").ok and pat.post(f"/v1/games/{game_id}/stand").ok
    assert (listed(pat), audit.verify(club.store, game_id)) == ([], None)
    with club.store.write() as tx:
        tx.execute(text("UPDATE seats SET ladder = false"))
    assert (listed(pat), "listing" in audit.verify(club.store, game_id)) == ([game_id], True)
    audit.rebuild(club.store, game_id)
    assert (listed(pat), listed(ann)) == ([], [game_id])
