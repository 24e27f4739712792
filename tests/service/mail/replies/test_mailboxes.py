"""Stopping, bouncing and changing an address."""

from urllib.parse import urlsplit

import pytest

from parcellus_service.mail.outbound.sending import mail_courier
from parcellus_service.mail.replies.handler import receive
from tests.support.needs import public_mail

BO = "bo@example.org"


def report(mail, action="failed", status="5.1.1", recipient=BO, original=True):
    returned = f"--b\nContent-Type: text/rfc822-headers\n\nMessage-ID: {mail.id}\n\n" if original else ""
    return (
        f"From: MAILER-DAEMON@example.org\nTo: {mail.message['From' if original else 'Reply-To']}\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n'
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        f"Final-Recipient: rfc822; {recipient}\nAction: {action}\nStatus: {status}\n\n{returned}--b--\n"
    ).encode()


def me(member):
    return member.get("/v1/me").ok


def confirm_again(member, post, change):
    assert member.patch("/v1/me", change).ok
    (mail,) = post(to=change["email"])
    assert member.post("/v1/me/email/confirm", {"code": mail.code}).ok
    return post(to=change["email"])


def test_stop_gets_one_last_mail_and_holds_until_a_mailed_code(turn, reply, post):
    (_, bo, _), _, mail = turn
    (last,) = reply(mail, "stop")
    assert "open games" in last.text
    assert reply(mail, "stop") == reply(mail, "status") == []
    assert (me(bo)["notify_email"], me(bo)["email_stopped"]) == (False, True)

    assert not bo.patch("/v1/me", {"notify_email": True}).ok["notify_email"]
    (code,) = post()
    assert bo.post("/v1/me/email/confirm", {"code": code.code}).ok["notify_email"]
    assert [again.token for again in post()] == [mail.token]


def test_a_stranger_who_says_stop_gets_no_more_invitations(club, post, reply):
    ann = club.join("ann", email="ann@example.org")
    ann.start("jo@example.net", "house:easy")
    (invitation,) = post()
    assert len(reply(invitation, "stop")) == 1
    reply(invitation, "yes")
    assert ann.get("/v1/games").ok["games"][0]["status"] == "waiting"
    ann.start("JO@example.net", "house:easy")
    assert post() == []


def test_nobody_else_can_have_a_stopped_address_mailed(club, turn, reply, post):
    reply(turn[2], "stop")
    club.join("mallory", email=BO, confirmed=False)
    assert post() == []


def test_the_unsubscribe_link_acts_only_on_post(club, turn, post):
    (_, bo, _), _, mail = turn
    path = urlsplit(mail.message["List-Unsubscribe"].strip("<>")).path
    assert mail.message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    assert mail.token not in path
    assert (club.stranger.get(path).status, me(bo)["email_stopped"]) == (200, False)
    assert club.stranger.post(path + "x").status == 404
    assert (club.stranger.post(path, raw="List-Unsubscribe=One-Click").status, me(bo)["email_stopped"]) == (200, True)
    bo.start("house:easy", "house:easy")
    assert post() == []


@pytest.mark.slow
@pytest.mark.parametrize("original", [True, False])
@pytest.mark.parametrize("address", [BO, "new@example.org"])
def test_a_final_bounce_stops_mail_until_an_address_is_confirmed(club, turn, post, original, address):
    (_, bo, _), _, mail = turn
    receive(club.store, report(mail, original=original))
    bo.start("house:easy", "house:easy")
    assert (me(bo)["email_bounced"], post()) == (True, [])

    assert [again.to for again in confirm_again(bo, post, {"email": address})] == [address] * 2
    receive(club.store, report(mail, original=original))
    assert not me(bo)["email_bounced"]


def test_a_delay_or_another_addresss_bounce_marks_nothing(club, turn):
    (_, bo, _), _, mail = turn
    receive(club.store, report(mail, action="delayed", status="4.4.1"))
    receive(club.store, report(mail, recipient="other@example.org", original=False))
    assert not me(bo)["email_bounced"]


def test_a_refused_recipient_is_marked_too(open_club, smtp):
    club = open_club(**smtp.settings())
    trio = club.trio(mail=True)
    club.playing(trio)
    smtp.refuse[BO] = "550 5.1.1 No such user"
    mail_courier(club.store).send_due()
    assert [me(member)["email_bounced"] for member in trio] == [False, True, False]


def test_tokens_sent_to_an_old_address_no_longer_act(turn, reply, post):
    (_, bo, _), game_id, old = turn
    confirm_again(bo, post, {"email": "new@example.org"})
    (fresh,) = confirm_again(bo, post, {"email": BO})
    assert reply(old, "QC") == []
    assert bo.turn(game_id)
    reply(fresh, "QC")
    assert bo.turn(game_id) is None


def test_no_public_machine_mail_moves_or_is_answered(club, turn, post):
    before, files = club.stored(), public_mail("sisimai/automatic/*")
    for file in files:
        receive(club.store, file.read_bytes(), [turn[2].message["Reply-To"]])
    assert (len(files), club.stored(), post()) == (147, before, [])


def test_turning_mail_on_sends_the_open_turns(turn, post):
    (_, bo, _), _, mail = turn
    for wanted in (True, False, True):
        assert bo.patch("/v1/me", {"notify_email": wanted}).ok
    assert [again.token for again in post()] == [mail.token]
