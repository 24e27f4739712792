"""What someone who has only mail can do about their account."""

import re

import pytest

from parcellus_service.mail.replies.handler import receive

JO = "jo.smith@example.net"


def me(member):
    return member.get("/v1/me").ok


def test_start_asks_once_and_yes_turns_mail_on(turn, reply):
    (_, bo, _), _, mail = turn
    (last,) = reply(mail, "stop")
    assert reply(last, "yes") == []
    (question,) = reply(last, "start")
    assert me(bo)["email_stopped"]
    reply(question, "yes")
    assert (me(bo)["email_stopped"], me(bo)["notify_email"]) == (False, True)
    assert [it.subject.split(",")[0].split(" ·")[0] for it in reply.mails] == ["Mail is on again", "Your turn"]


def test_start_sends_three_questions_a_day_at_most(club, turn, reply):
    reply(turn[2], "stop")
    assert sum(len(reply(turn[2], "start")) for _ in range(5)) == 3
    club.clock.advance(days=1)
    assert len(reply(turn[2], "start")) == 1


def test_start_also_undoes_the_setting(turn, reply):
    (_, bo, _), _, mail = turn
    assert "nothing was changed" in reply(mail, "start")[0].text
    assert bo.patch("/v1/me", {"notify_email": False}).ok
    reply(reply(mail, "start")[0], "yes")
    assert (me(bo)["notify_email"], len(reply.mails)) == (True, 2)


def test_a_stranger_who_starts_again_gets_the_open_invitation(club, post, reply):
    ann = club.join("ann", email="ann@example.org")
    game = ann.start(JO, "house:easy")
    reply(reply(reply(post()[0], "stop")[0], "start")[0], "yes")
    reply(reply.mails[-1], "yes")
    assert ann.game(game)["status"] == "playing"


def test_zone_sets_the_times_in_mail(turn, reply):
    (_, bo, _), _, mail = turn
    assert "not a time zone" in reply(mail, "zone Middle/Earth")[0].text
    reply(mail, "zone oslo")
    assert me(bo)["time_zone"] == "Europe/Oslo"
    assert "10:00 CET" in reply(mail, "status")[0].text


def test_games_lists_each_game_with_an_address_that_shows_it_but_cannot_move(club, turn, reply, post):
    (_, bo, _), _, mail = turn
    other = bo.start("house:easy", "house:medium", title="Practice night")
    bo.start("open", "ann")
    post()
    (listing,) = reply(mail, "games")
    assert len(re.findall(r"^\* .*@localhost$", listing.text, re.MULTILINE)) == 3
    address = re.search(r"“Practice night”: your turn.* (\S+@localhost)", listing.text)[1]
    for typed in (" ".join(bo.game(other)["you"]["hand"][:3]), "status"):
        receive(club.store, f"From: bo@example.org\nTo: {address}\n\n{typed}\n".encode())
    assert bo.game(other)["you"]["gave"] == []
    assert "Choose three cards" in post()[-1].text


@pytest.mark.parametrize("typed", ["Jo", "I'm Jo", "name Jo"])
@pytest.mark.slow
def test_a_newcomer_with_no_name_is_seated_at_once_and_then_asked(club, post, reply, typed):
    ann = club.join("ann", email="ann@example.org")
    game = ann.start(JO, "house:easy")
    (welcome,) = reply(post()[0], "yes", sender=JO)
    assert ann.game(game)["status"] == "playing"
    assert "What shall the others call you?" in welcome.text
    (first_turn,) = [mail for mail in reply.mails if mail.to == JO and mail is not welcome]
    assert "The others see you as" in first_turn.text
    (taken,) = reply(welcome, "Ann")
    assert "is taken" in taken.text
    reply(taken, typed)
    assert ann.game(game)["seats"][1]["name"] == "Jo"
    assert "The others see you as" not in reply(first_turn, "status")[0].text


def test_a_newcomer_with_a_name_is_not_asked(club, post, reply):
    club.join("ann", email="ann@example.org").start(JO, "house:easy")
    assert "call you?" not in reply(post()[0], "yes", sender=f"Jo Smith <{JO}>")[0].text


def test_a_players_own_address_is_no_robot_however_it_is_spelt(club, post, reply):
    trio = [club.join(name, email=f"{name}.noreply@example.org") for name in ("ann", "bo", "cy")]
    game = club.playing(trio)
    (mail,) = post()
    reply(mail, "QC", sender="noreply@example.com")
    reply(mail, "QC", Auto_Submitted="auto-replied")
    assert trio[1].turn(game)
    reply(mail, "QC")
    assert trio[1].turn(game) is None


def test_a_move_may_come_with_an_absence(turn, reply):
    (_, bo, _), game, mail = turn
    (answer,) = reply(mail, "QC\nI'm away for 2 weeks")
    assert (bo.turn(game), me(bo)["away_until"][:10]) == (None, "2030-01-15")
    assert "15 Jan" in answer.text
