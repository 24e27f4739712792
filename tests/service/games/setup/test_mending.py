"""A waiting table: what its creator sees, giving a seat to someone else, and standing up."""

import pytest
from sqlalchemy import update

from parcellus_service.games.setup import mending
from parcellus_service.games.setup.invitations import bounce_address, stop_address
from parcellus_service.games.store.card_table import load_table
from parcellus_service.games.views.game_view import game_view
from parcellus_service.games.views.viewer import Viewer
from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.players.mailboxes import register_mailbox
from parcellus_service.storage.models import PlayerRow
from parcellus_service.webhooks.formats import for_chat

REOPEN = {"on_decline": "reopen"}


@pytest.fixture
def trio(club):
    return club.trio(mail=True, kind="human")


def invitations(member, game_id):
    return [seat["invitation"] for seat in member.game(game_id)["seats"]]


def mailed(club, kind):
    return [notice.address for notice in club.notices(kind)]


def test_only_the_creator_sees_whom_they_invited_as_they_typed_it(trio):
    ann, bo, _ = trio
    game_id = ann.start("BO", " Jo@Example.net ")
    assert invitations(ann, game_id) == [None, {"to": "BO", "state": "sent"}, {"to": "Jo@Example.net", "state": "sent"}]
    assert invitations(bo, game_id) == [None] * 3
    assert bo.act(game_id, "accept").ok
    assert invitations(ann, game_id)[1] is None
    ids = [member.patch("/v1/me", {"name": member.name * 2}).ok["id"] for member in (ann, bo)]
    assert [seat["player"] for seat in bo.game(game_id)["seats"]] == [*ids, None]


def test_a_bounce_and_a_stop_look_alike_and_the_creator_is_told_once(club, trio):
    game_id = trio[0].start("typo@example.net", "cy@example.org")
    for _ in range(2):
        with club.store.write() as tx:
            register_mailbox(tx, "typo@example.net")
            bounce_address(tx, "typo@example.net", tx.now)
            stop_address(tx, register_mailbox(tx, "cy@example.org"))
    assert [it["state"] for it in invitations(trio[0], game_id)[1:]] == ["undelivered"] * 2
    assert mailed(club, "seat_to_fill") == ["ann@example.org"] * 2


@pytest.mark.parametrize("by_filling", [False, True])
def test_nothing_tells_the_creator_whose_an_address_is(club, trio, by_filling):
    ann = trio[0]
    assert club.join("mute", email="mute@example.org").call("PUT", "/v1/me/mutes/ann").status == 204
    club.join("blocked", email="blocked@example.org")
    with club.store.write() as tx:
        tx.execute(update(PlayerRow).where(PlayerRow.name == "blocked").values(blocked=True))

    def seen(name):
        address = f"{name}@example.org"
        game_id = ann.start("open", address) if by_filling else ann.start("bo", address)
        game = ann.fill(game_id, 1, "bo").ok if by_filling else ann.game(game_id)
        assert game["seats"][2].pop("invitation") == {"to": address, "state": "sent"}
        return game["seats"], game["seq"], game["to_act"], ann.story(game_id)

    assert all(seen(name) == seen("nobody") for name in ("bo", "cy", "mute", "blocked"))


def test_a_decline_ends_the_game_unless_it_reopens(club, trio):
    ann, bo, cy = trio
    ended = ann.start("bo@example.org", "cy")
    assert bo.act(ended, "decline").ok["status"] == "abandoned"
    assert invitations(ann, ended)[1] == {"to": "bo@example.org", "state": "declined"}
    assert [member.story(ended)[1] for member in trio] == [
        "bo@example.org declined the invitation.",
        "You declined the invitation.",
        "An invitation was declined.",
    ]

    game_id = ann.start("bo", "cy", **REOPEN)
    assert cy.act(game_id, "accept").ok
    decline = {"type": "decline", "turn": bo.turn(game_id)["id"]}
    assert bo.send(game_id, decline).ok == bo.send(game_id, decline).ok == bo.send(game_id, {"type": "resign"}).ok
    game = ann.game(game_id)
    assert (game["status"], game["seats"][1]["name"], game["seats"][1]["player"]) == ("waiting", None, None)
    assert game["seats"][1]["invitation"] == {"to": "bo", "state": "declined"}
    assert mailed(club, "seat_to_fill") == ["ann@example.org"]

    dee = club.join("dee")
    assert ann.fill(game_id, 1, "dee").ok["status"] == "playing"
    assert bo.get(f"/v1/games/{game_id}").status == 404
    assert dee.story(game_id)[1:5] == [
        "cy accepted the invitation.",
        "bo declined the invitation.",
        "ann offered a seat afresh.",
        "You accepted the invitation.",
    ]


def test_someone_who_declined_may_change_their_mind_while_the_seat_is_empty(trio):
    ann, bo, cy = trio
    game_id = ann.start("bo", "house:easy", **REOPEN)
    assert bo.act(game_id, "decline").ok
    assert cy.post(f"/v1/games/{game_id}/join").refusal == (409, "no_open_seat")
    assert bo.post(f"/v1/games/{game_id}/join").ok["status"] == "playing"


@pytest.mark.parametrize("opponent", ["cy", "cy@example.org", "invite:link", "open", "house:easy"])
def test_an_unanswered_seat_goes_to_anyone_and_its_guest_is_told(club, trio, opponent):
    ann, bo, _ = trio
    game_id = ann.start("bo", "open")
    old_turn = bo.turn(game_id)["id"]
    seq = ann.fill(game_id, 1, opponent).ok["seq"]
    if opponent != "house:easy":
        assert ann.fill(game_id, 1, opponent.upper()).ok["seq"] == seq
    assert mailed(club, "invitation_ended") == ["bo@example.org"]
    assert bo.send(game_id, {"type": "accept", "turn": old_turn}).status == 404
    assert bo.get("/v1/games").ok["games"] == []


def test_an_old_invitation_does_not_answer_a_new_one(trio):
    ann, bo, _ = trio
    game_id = ann.start("bo", "open")
    old = {"type": "accept", "turn": bo.turn(game_id)["id"]}
    assert ann.fill(game_id, 1, "cy").ok and ann.fill(game_id, 1, "bo").ok
    assert bo.send(game_id, old).refusal == (409, "turn_over")


def test_what_cannot_be_filled_is_refused_and_changes_nothing(club, trio, monkeypatch):
    ann, bo, _ = trio
    game_id = ann.start("bo", "open")
    assert bo.act(game_id, "accept").ok
    before = club.stored()
    for member, seat, opponent, code in (
        (bo, 2, "cy", "not_creator"),
        (ann, 1, "cy", "no_open_seat"),
        (ann, 2, "zed", "unknown_player"),
        *((ann, 2, opponent, "invalid") for opponent in ("bo", "ann", "ann@example.org", "jo@", "house:cheat")),
    ):
        assert member.fill(game_id, seat, opponent).refusal[1] == code
    assert "seat" in ann.post(f"/v1/games/{game_id}/fill", {"opponent": "cy"}).json["errors"]
    monkeypatch.setattr(mending, "MOST_EVENTS_BEFORE_DEAL", 2)
    assert ann.fill(game_id, 2, "cy").refusal == (409, "too_many")
    assert club.stored() == before
    assert ann.fill(game_id, 2, "house:easy").ok


def test_a_seat_that_is_doubled_by_name_and_address_can_be_given_away(trio):
    ann, bo, cy = trio
    game_id = ann.start("bo", "bo@example.org")
    assert bo.act(game_id, "accept").ok
    assert ann.fill(game_id, 2, "cy").ok
    assert cy.act(game_id, "accept").ok["status"] == "playing"


@pytest.mark.parametrize("offer", ["open", "invite:link"])
def test_a_guest_who_stands_up_leaves_the_seat_as_it_was_offered_and_no_words_in_it(trio, offer):
    ann, bo, cy = trio
    game_id = ann.start(offer, "someone@example.net")
    join = f"/v1/games/{game_id}/join" if offer == "open" else f"{ann.invite(game_id)}/join"
    for _ in range(3):
        assert bo.post(join).ok and bo.post(f"/v1/games/{game_id}/messages", {"text": "Hello"}).ok
        assert bo.post(f"/v1/games/{game_id}/stand").ok["you"] is None
    assert bo.post(join).refusal == (409, "too_many")
    assert cy.post(join).ok["you"]["seat"] == 1
    assert cy.get(f"/v1/games/{game_id}/messages").ok["messages"] == []
    assert cy.story(game_id)[-3:] == ["bo joined the game.", "bo gave up their seat.", "You joined the game."]


def test_for_an_invited_guest_who_stands_up_the_creator_is_asked(club, trio):
    ann, bo, cy = trio
    stand = f"/v1/games/{(game_id := ann.start('bo@example.org', 'cy'))}/stand"
    assert [member.post(stand).refusal[1] for member in (ann, bo)] == ["not_guest", "not_seated"]
    assert bo.act(game_id, "accept").ok
    assert bo.post(stand).ok == bo.post(stand).ok
    assert (invitations(ann, game_id)[1], mailed(club, "seat_to_fill")) == (
        {"to": "bo", "state": "declined"},
        ["ann@example.org"],
    )
    assert cy.act(game_id, "accept").ok and ann.fill(game_id, 1, "house:easy").ok
    assert cy.post(stand).refusal == (409, "game_started")


def test_a_silent_guest_and_the_creator_get_one_reminder_and_everyone_hears_of_the_end(club, trio):
    game_id = trio[0].start("bo", "jo@example.net")
    mail_courier(club.store).send_due()
    club.wait(days=4, seconds=-1)
    assert mailed(club, "reminder") == mailed(club, "still_waiting") == []
    club.wait(days=3)
    assert sorted(mailed(club, "reminder")) == ["bo@example.org", "jo@example.net"]
    assert (mailed(club, "still_waiting"), trio[0].game(game_id)["status"]) == (["ann@example.org"], "waiting")
    club.wait(seconds=2)
    assert (mailed(club, "game_over"), mailed(club, "invitation_ended")) == (
        ["ann@example.org", "bo@example.org"],
        ["jo@example.net"],
    )


def test_a_late_invitation_keeps_the_whole_table_waiting_for_its_week(club, trio):
    ann, bo, cy = trio
    game_id = ann.start("bo", "open")
    send = mail_courier(club.store).send_due
    send()
    club.wait(send, days=6)
    until = ann.fill(game_id, 2, "cy").ok["waits_until"]
    assert bo.turn(game_id)["deadline"] == cy.turn(game_id)["deadline"] == until
    send()
    club.wait(send, days=7, seconds=-1)
    assert mailed(club, "reminder") == ["bo@example.org", "cy@example.org"]
    assert bo.act(game_id, "accept").ok and cy.act(game_id, "accept").ok["status"] == "playing"


@pytest.mark.parametrize("address", ["bo@example.org", "nobody@example.org"])
def test_inviting_an_address_leaves_a_declined_seat_as_it_looked(trio, address):
    ann, bo, _ = trio
    old = ann.start("bo", "cy", **REOPEN)
    assert ann.post(f"/v1/games/{old}/cancel").ok
    game_id = ann.post(f"/v1/games/{old}/rematch").ok["id"]
    assert bo.act(game_id, "decline").ok

    def seen():
        return ann.game(game_id)["seats"][1], ann.get(f"/v1/games/{old}/rematch").ok["rematch"]["seats"][1]

    before = seen()
    assert ann.fill(game_id, 2, address).ok
    assert seen() == before
    assert bo.post(f"/v1/games/{old}/rematch").ok["you"]["seat"] == (2 if address.startswith("bo") else 1)


def test_a_guest_who_leaves_for_good_frees_their_seat(trio):
    ann, bo, _ = trio
    game_id = ann.start("invite:link", "invite:link", **REOPEN)
    assert bo.post(f"{ann.invite(game_id)}/join").ok and bo.delete("/v1/me").status == 204
    assert [seat["by_link"] for seat in ann.game(game_id)["seats"]] == [False, True, True]


@pytest.mark.parametrize("successor", ["house:easy", "cy"])
def test_a_doubled_invitation_goes_to_its_owner_with_their_other_seat_gone(trio, post, successor):
    ann, bo, _ = trio
    game_id = ann.start("bo@example.org", "bo")
    post()
    assert ann.fill(game_id, 2, successor).ok
    assert post("bo@example.org") == []
    assert bo.act(game_id, "accept").ok["you"]["seat"] == 1


@pytest.mark.parametrize("why", ["blocked", "muted"])
def test_a_doubled_invitation_does_not_get_round_a_block_or_a_mute(club, trio, post, why):
    with club.store.write() as tx:
        tx.execute(update(PlayerRow).where(PlayerRow.name == "bo").values(blocked=why == "blocked"))
    trio[0].start("bo@example.org", "bo")
    trio[1].call("PUT", "/v1/me/mutes/ann")
    assert post("bo@example.org") == []


def test_a_link_that_the_creator_ended_stays_dead_when_a_guest_stands_up(trio):
    ann, bo, cy = trio
    game_id = ann.start("invite:link", "invite:link")
    old = ann.invite(game_id)
    assert bo.post(f"{old}/join").ok and ann.fill(game_id, 2, "jo@example.net").ok
    assert bo.post(f"/v1/games/{game_id}/stand").ok
    assert [cy.post(f"{link}/join").status for link in (old, ann.invite(game_id))] == [409, 200]


def test_a_table_waits_as_long_as_an_invitation_that_went_late_said(club, trio, post):
    ann, bo, _ = trio
    game_id = ann.start("bo", "invite:link")
    club.wait(days=2)
    post()
    club.wait(days=6)
    assert ann.game(game_id)["waits_until"] == bo.turn(game_id)["deadline"]
    club.wait(days=1, minutes=1)
    assert (ann.game(game_id)["status"], len(mailed(club, "still_waiting"))) == ("abandoned", 1)


def test_an_invitation_that_is_mailed_again_gets_a_week_and_no_second_reminder(club, trio, post):
    ann, bo, _ = trio
    game_id = ann.start("bo", "open")
    post()
    club.wait(days=6)
    assert ann.fill(game_id, 2, "invite:link").ok and bo.delete("/v1/me/links").status == 204
    club.wait(seconds=2)
    post()
    club.wait(days=7, minutes=1)
    assert (ann.game(game_id)["status"], mailed(club, "reminder")) == ("abandoned", ["bo@example.org"])


def test_someone_who_did_not_play_is_not_asked_for_a_rematch(trio, post):
    ann = trio[0]
    old = ann.start("bo", "cy")
    assert ann.post(f"/v1/games/{old}/cancel").ok
    assert ann.fill(ann.post(f"/v1/games/{old}/rematch").ok["id"], 2, "jo@example.net").ok
    asked = {mail.to: "rematch" in mail.subject for mail in post() if "Reply “yes”" in mail.text}
    assert asked == {"bo@example.org": True, "jo@example.net": False}


def test_a_chat_room_is_not_told_an_invited_address(club, trio):
    game_id = trio[0].start("bo", "jo@example.net")
    assert trio[0].post(f"/v1/games/{game_id}/cancel").ok
    with club.store.read() as tx:
        posted = for_chat("ntfy", "ann", game_view(load_table(tx, game_id), Viewer(0)), "https://example.org").body
    assert b"with bo and an empty seat is off" in posted
