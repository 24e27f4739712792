"""Invitations to a club by address, and replies to a club's mail."""

import pytest

from parcellus_service.clubs import answering
from parcellus_service.games.account_changes import revoke_links
from parcellus_service.mail.outbound.sending import send_mail
from parcellus_service.mail.replies.handler import Receipt, receive
from parcellus_service.notices.line import Line
from parcellus_service.refusals.clubs import NoSuchInvitation
from parcellus_service.server.sweeping import Sweeper
from parcellus_service.storage.quotas import tally
from tests.service.clubs.founding import found, invite, link_of, on_sqlite, personal_token
from tests.support.mailbox import Mail, reply_to

DI = "di@example.org"


@pytest.fixture
def invited(club, post):
    """The organiser, the club's path, and a newcomer's invitation."""
    ann = club.join("ann", email="ann@example.org")
    path = found(ann, name="Sunday www.spam.example club")
    assert invite(ann, path, "Di@Example.org").ok
    (mail,) = post(DI)
    return ann, path, mail


def members(ann, path):
    return ann.get(path).ok["members"]


def states(ann, path):
    return [(it["to"], it["state"]) for it in ann.get(path).ok["invitations"]]


@pytest.mark.slow
def test_a_newcomer_joins_is_named_sits_out_and_leaves_by_reply(club, invited, reply):
    ann, path, mail = invited
    assert "ann invites you to “Sunday club”" in mail.text and "spam" not in mail.subject + mail.html
    assert "may be rated" in mail.text and "a card game for three" in mail.text
    (welcome,) = reply(mail, "Yes please!")
    assert "What shall the others call you?" in welcome.text
    (named,) = reply(welcome, "Dinah")
    assert (members(ann, path), states(ann, path)) == (["ann", "Dinah"], [])
    for typed, out in [("sit out", True), ("Count me in, thanks", False), ("Hi Ann,\nI'll sit this one out", True)]:
        assert reply(named, typed)
        assert ann.get(path).ok["sitting_out"] == ["Dinah"] * out
    (question,) = reply(mail, "leave club")
    assert reply(named, "yes") and reply(question, "no") and reply(named, "Thanks!") == []
    club.clock.advance(days=8)
    (question,) = reply(question, "yes")
    assert members(ann, path) == ["ann", "Dinah"]
    assert "You have left" in reply(question, "yes")[0].subject
    assert "no open invitation" in reply(mail, "yes")[0].text
    assert members(ann, path) == ["ann"]


@on_sqlite
def test_only_a_persons_clear_yes_joins_and_a_no_can_be_taken_back(club, invited, reply):
    ann, path, mail = invited
    assert reply(mail, "yes", Auto_Submitted="auto-replied") == reply(mail, "yes", sender="no-reply@example.org") == []
    for typed in ("", "maybe", "yes if Bo plays", "Who else is in this club of yours, I wonder", mail.text):
        assert "Reply “yes”" in reply(mail, typed)[0].text
    (declined,) = reply(mail, "not this time")
    reply(declined, "ok")
    assert states(ann, path) == [("Di@Example.org", "declined")]
    assert reply(declined, "count me in", sender=f"Dinah Day <{DI}>")
    assert members(ann, path) == ["ann", "Dinah"]


@on_sqlite
@pytest.mark.slow
def test_the_same_message_acts_once_and_a_loop_ends(club, invited, post, reply):
    twice = reply_to(invited[2], "yes")
    assert receive(club.store, twice) == receive(club.store, twice) == Receipt.HANDLED
    (mail,) = post()
    same = [reply(mail, "Ticket received, we are on it") for _ in range(7)]
    assert [len(answers) for answers in same] == [1] * 5 + [0] * 2
    assert "our last answer" in same[4][0].text
    assert sum(len(reply(mail, f"Ticket {n} received, we are on it")) for n in range(100, 117)) == 15


@on_sqlite
@pytest.mark.parametrize("end", ["expired", "withdrawn", "no open invitation"])
def test_an_invitation_that_has_ended_says_so_and_makes_no_player(club, invited, reply, end):
    ann, path, mail = invited
    if end == "expired":
        club.clock.advance(days=30)
    elif end == "withdrawn":
        assert ann.delete(f"{path}/invitations/{ann.get(path).ok['invitations'][0]['id']}").status == 204
    else:
        assert ann.post(f"{path}/leave").status == 204
    assert end in reply(mail, "sure")[0].text
    assert len(club.stored()["players"]) == 1
    club.clock.advance(days=121)
    Sweeper(club.store).sweep()
    assert club.stored()["club_tokens"] == club.stored()["club_invitations"] == []


@on_sqlite
def test_stop_and_a_bounce_show_as_undelivered(club, invited, post, reply):
    ann, path, mail = invited
    assert "Mail is turned off" in reply(mail, "stop")[0].subject
    assert reply(mail, "yes") == []
    assert invite(ann, path, "gone@example.org").ok
    report = (
        f"From: MAILER-DAEMON@example.org\nTo: {post()[0].message['Reply-To']}\n"
        'Content-Type: multipart/report; report-type=delivery-status; boundary="b"\n\n--b\n\nyes\n'
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n"
        "Final-Recipient: rfc822; gone@example.org\nAction: failed\nStatus: 5.1.1\n\n--b--\n"
    )
    receive(club.store, report.encode())
    assert [state for _, state in states(ann, path)] == ["undelivered"] * 2
    assert members(ann, path) == ["ann"]


@on_sqlite
def test_every_address_is_checked_before_any_is_invited(club, invited, post):
    ann, path, _ = invited
    faults = invite(ann, path, "ok@example.org", "bo", "x@y", "ANN@example.org").json["errors"]["addresses"]
    assert len(faults) == 2 and "send them the club's link" in faults[0]
    assert "your own address" in invite(ann, path, "ANN@example.org").json["errors"]["addresses"][0]
    assert invite(ann, path, *(f"p{n}@example.org" for n in range(20))).refusal == (429, "rate_limited")
    assert invite(ann, path, DI, DI).ok
    assert (len(states(ann, path)), post()) == (1, [])
    bo = club.join("bo")
    assert invite(bo, found(bo), DI).refusal == (403, "email_not_confirmed")


@on_sqlite
def test_inviting_and_withdrawing_cannot_pester_and_is_charged_to_the_organiser(club, invited, post):
    ann, path, _ = invited
    for again in ("di+1@example.org", DI):
        assert ann.delete(f"{path}/invitations/{ann.get(path).ok['invitations'][0]['id']}").status == 204
        assert invite(ann, path, again).ok
    assert [mail.to for mail in post()] == [DI]
    assert invite(ann, found(ann, name="Other"), DI).refusal == (409, "too_many")
    share = f"unconfirmed:tables:{ann.get('/v1/me').ok['id']}"
    with club.store.read() as tx:
        assert tally(tx, share) == 2


@on_sqlite
def test_the_organiser_cannot_tell_a_member_or_a_mute_from_a_stranger(club, post):
    ann, bo, cy = club.trio(mail=True)
    assert cy.call("PUT", "/v1/me/mutes/ann").status < 300
    assert invite(ann, path := found(ann, bo), "bo@example.org", "cy@example.org", DI).ok
    assert [mail.to for mail in post()] == [DI]
    assert [state for _, state in states(ann, path)] == ["open"] * 3


@on_sqlite
def test_an_older_invitation_does_not_undo_a_removal_and_revoking_ends_tokens(club, post, reply):
    ann, bo, _ = club.trio(mail=True)
    assert invite(ann, path := found(ann), "bo@example.org").ok
    (mail,) = post()
    assert bo.post(f"{link_of(ann, path)}/join").ok
    assert ann.delete(f"{path}/members/bo").status == 204
    assert "You were removed" in reply(mail, "yes")[0].text
    club.clock.advance(days=1)
    assert invite(ann, path, "bo@example.org").ok
    (welcome,) = reply(post()[0], "yes")
    assert members(ann, path) == ["ann", "bo"]
    revoke_links(club.store, bo.get("/v1/me").ok["id"])
    assert receive(club.store, reply_to(welcome, "sit out")) == Receipt.NOT_OURS


@on_sqlite
def test_where_no_reply_is_read_the_personal_link_answers(open_club):
    club, sent = open_club(PARCELLUS_SMTP_URL="smtp://127.0.0.1:1", PARCELLUS_MAIL_ADDRESS="games@parcellus.test"), []
    ann = club.join("ann", email="ann@example.org")
    assert invite(ann, path := found(ann), DI).ok
    line = Line(club.store)
    line.admit()
    while notice := line.claim():
        send_mail(club.store, lambda notice, message: sent.append(Mail(message)), notice)
    (mail,) = sent
    assert "eply" not in mail.text
    with club.store.write() as tx:
        with pytest.raises(NoSuchInvitation):
            answering.personal_link(tx, mail.token)
        link = answering.personal_link(tx, personal_token(mail))
        answering.decline(tx, link)
        assert [answering.accept(tx, link, "Dinah").newcomer for _ in range(2)] == [True, False]
    assert members(ann, path) == ["ann", "Dinah"]


@on_sqlite
def test_an_invitation_names_the_club_once_and_a_no_is_not_told_what_it_agrees_to(invited, reply):
    mail = invited[2]
    assert mail.subject.startswith("ann invites you to the Parcellus club “Sunday club” [")
    (declined,) = reply(mail, "no thanks")
    assert "By joining" not in declined.text and "may be rated" in declined.text
