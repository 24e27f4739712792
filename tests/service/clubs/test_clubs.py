"""Making, joining, running and leaving a club."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from parcellus_service.clubs import membership
from parcellus_service.games import account_changes
from parcellus_service.games.joining import log_in_and_join
from parcellus_service.games.setup import invite_links
from tests.service.clubs.founding import found, invite, link_of, on_sqlite


@on_sqlite
def test_members_see_a_club_and_only_the_organiser_its_link(club):
    ann, bo, cy = club.trio()
    path = found(ann, bo, bo, name=" Sunday\n club\u202e ")
    assert club.stranger.get(link_of(ann, path)).ok == {"name": "Sunday club", "organiser": "ann", "member_count": 2}
    seen = bo.call("PUT", f"{path}/sit-out").ok
    assert (seen["members"], seen["sitting_out"]) == (["ann", "bo"], ["bo"])
    assert seen["invite_url"] is seen["invitations"] is None
    assert bo.get("/v1/clubs").ok == {"clubs": [seen], "next": None}
    assert bo.delete(f"{path}/sit-out").ok["sitting_out"] == []
    for method, end, body in [
        ("PATCH", "", {"name": "Mine"}),
        ("POST", "/link", None),
        ("DELETE", "/members/ann", None),
        ("POST", "/invitations", {"addresses": ["di@example.org"]}),
        ("DELETE", "/invitations/x", None),
    ]:
        assert bo.call(method, path + end, body).refusal == (403, "not_organiser")
        assert cy.call(method, path + end, body).json == cy.get("/v1/clubs/none").json == cy.get(path).json


def test_a_repeat_makes_no_second_club_and_the_list_has_pages(club):
    ann, key = club.join("ann"), {"Idempotency-Key": "k"}
    first = ann.post("/v1/clubs", {"name": "A"}, key).ok
    assert found(ann, name="B") == found(ann, name="B")
    club.clock.advance(minutes=1)
    assert ann.post("/v1/clubs", {"name": "A"}, key).ok == first
    assert ann.post("/v1/clubs", {"name": "C"}, key).refusal == (422, "invalid")
    for name in "BCDEFGHI":
        found(ann, name=name)
    assert ann.post("/v1/clubs", {"name": "J"}).refusal == (429, "rate_limited")
    page = ann.get("/v1/clubs?limit=7").ok
    rest = ann.get(f"/v1/clubs?cursor={page['next']}").ok
    assert ("".join(it["name"] for it in page["clubs"] + rest["clubs"]), rest["next"]) == ("ABBCDEFGHI", None)


@on_sqlite
def test_a_club_and_a_players_clubs_are_bounded(club, monkeypatch):
    monkeypatch.setattr(membership, "MOST_MEMBERS", 2)
    monkeypatch.setattr(membership, "MOST_CLUBS", 1)
    ann, bo, cy = club.trio()
    assert "full" in cy.post(f"{link_of(ann, found(ann, bo))}/join").json["detail"]
    assert bo.post("/v1/clubs", {"name": "More"}).refusal == (409, "too_many")


@on_sqlite
def test_a_removed_member_is_told_and_needs_a_newer_link(club, post):
    ann, bo, cy = club.trio(mail=True)
    old = link_of(ann, path := found(ann, bo))
    assert ann.delete(f"{path}/members/cy").refusal == (404, "not_found")
    assert ann.delete(f"{path}/members/BO").status == 204
    assert "has removed you" in post("bo@example.org")[0].text
    assert bo.post(f"{old}/join").refusal == (403, "removed")
    assert ann.post(f"{path}/link").ok
    assert "has ended" in cy.post(f"{old}/join").json["detail"]
    assert "cut off" in cy.get(old[:-1]).json["detail"]
    assert bo.post(f"{link_of(ann, path)}/join").ok["members"] == ["ann", "bo"]


def test_the_organiser_hands_on_before_leaving_and_the_club_goes_with_the_last(club, post):
    ann, bo, _ = club.trio(mail=True)
    old = link_of(ann, path := found(ann, bo))
    assert ann.post(f"{path}/leave").refusal == (409, "is_organiser")
    assert ann.patch(path, {"name": "Lost", "organiser": "cy"}).refusal == (422, "invalid")
    for _ in range(5):
        assert ann.patch(path, {"organiser": "bo"}).ok["invite_url"] is None
        assert bo.patch(path, {"organiser": "ann"}).ok["name"] == "Sunday club"
    assert len([it for it in club.notices("club_handed_on") if it.address == "bo@example.org"]) == 3
    assert post("bo@example.org") == []
    assert club.stranger.get(old).status == 404
    assert bo.delete(f"{path}/members/bo").status == ann.post(f"{path}/leave").status == 204
    assert club.stored()["clubs"] == []


def test_an_erased_organiser_leaves_the_club_to_the_longest_standing_and_no_address(club, post):
    ann, bo, cy = club.trio(mail=True)
    path, others = found(ann, cy, bo), found(bo, ann, name="Other")
    found(ann, name="Alone")
    assert bo.delete(f"{others}/members/ann").status == 204
    assert invite(bo, others, "Ann@example.org").ok
    assert len(post("ann@example.org")) == 2
    account_changes.leave(club.store, ann.get("/v1/me").ok["id"])
    assert (bo.get(path).ok["organiser"], bo.get(path).ok["members"]) == ("cy", ["cy", "bo"])
    assert "now the organiser" in post("cy@example.org")[0].subject
    stored = club.stored()
    assert "ann@" not in str(stored).lower()
    assert (len(stored["clubs"]), stored["club_removals"]) == (2, [])


def test_an_organiser_and_their_heir_can_be_erased_at_once(club, monkeypatch):
    ann, bo, cy = club.trio(mail=True)
    paths = found(ann, bo, cy), found(bo, ann, cy)
    both, leave_every_club = Barrier(1 if club.store.sqlite else 2), account_changes.leave_every_club

    def once_both_are_locked(tx, player):
        both.wait(10)
        leave_every_club(tx, player)

    monkeypatch.setattr(account_changes, "leave_every_club", once_both_are_locked)
    ids = [it.get("/v1/me").ok["id"] for it in (ann, bo)]
    with ThreadPoolExecutor(both.parties) as pool:
        list(pool.map(lambda player_id: account_changes.leave(club.store, player_id), ids))
    assert [(it["organiser"], it["members"]) for it in (cy.get(path).ok for path in paths)] == [("cy", ["cy"])] * 2


def test_a_guest_brings_their_clubs_along_but_is_no_way_round_a_removal(club):
    ann, bo, guest = club.join("ann"), club.join("bo", email="bo@example.org"), club.join("guest")
    own, shared, barred = found(guest, ann), found(ann, bo, guest, name="Both"), found(ann, bo, name="Barred")
    assert ann.delete(f"{barred}/members/bo").status == 204
    assert guest.post(f"{link_of(ann, barred)}/join").ok
    club.stranger.post("/v1/logins", {"email": "bo@example.org"})
    code, guest_id = club.code_for("bo@example.org"), guest.get("/v1/me").ok["id"]
    with club.store.write() as tx:
        log_in_and_join(tx, code, guest_id)
    assert [ann.get(it).ok["members"] for it in (own, shared, barred)] == [["bo", "ann"], ["ann", "bo"], ["ann"]]
    assert bo.get(own).ok["invite_url"]


@on_sqlite
def test_a_live_link_lets_newcomers_into_a_private_server(open_club, monkeypatch):
    monkeypatch.setattr(invite_links, "NEWCOMERS_A_DAY", 1)
    ann = open_club().join("ann")
    url = ann.get(path := found(ann)).ok["invite_url"]
    stranger = open_club(PARCELLUS_SIGNUP_CODE="a long secret").stranger
    assert stranger.post("/v1/players", {"name": "bo", "signup_code": url}).ok
    assert stranger.post("/v1/players", {"name": "cy", "signup_code": url}).refusal == (429, "rate_limited")
    assert ann.post(f"{path}/link").ok
    assert "has ended" in stranger.post("/v1/players", {"name": "cy", "signup_code": url}).json["detail"]
