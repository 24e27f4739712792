"""Changing one's mind, and mending a table, by reply."""

import pytest

ANN, JO = "ann@example.org", "jo@example.net"


@pytest.fixture
def ann(club):
    return club.join("ann", email=ANN)


@pytest.fixture
def table(ann, post):
    """A game that reopens, and jo's invitation to it."""
    return ann.start(JO, "open", on_decline="reopen"), post()[0]


def seat(member, game_id):
    return member.game(game_id)["seats"][1]


def to(address, mails):
    (mail,) = (mail for mail in mails if mail.to == address)
    return mail


def test_a_no_can_be_taken_back_but_not_by_an_ok_to_our_answer(ann, table, reply):
    game_id, invitation = table
    assert "so that someone else can be asked" in invitation.text
    (answer,) = reply(invitation, "no")
    assert f"{JO} will not play this time" in to(ANN, reply.mails).text
    reply(answer, "ok")
    assert seat(ann, game_id)["declined"]
    assert "Reply “yes” to take the seat after all" in reply(answer, "Actually, count me in after all")[0].text
    reply(answer, "yes", sender=f"Jo Li <{JO}>")
    assert seat(ann, game_id)["name"] == "Jo"
    assert "You had taken your seat already" in reply(invitation, "yes")[0].text
    assert ann.post(f"/v1/games/{game_id}/cancel").ok
    assert "you declined" not in reply(invitation, "yes")[0].text


@pytest.mark.parametrize("typed", ["no", "resign", "stand", "Stand up please", "Please give my seat to someone else"])
def test_a_guest_who_has_said_yes_is_asked_before_they_stand_up(ann, table, reply, typed):
    game_id, invitation = table
    (welcome,) = reply(invitation, "yes")
    (question,) = reply(invitation if typed == "no" else welcome, typed)
    assert ("give up your seat" in question.subject, seat(ann, game_id)["accepted"]) == (True, True)
    (answer,) = reply(question, "yes")
    assert ("given up your seat" in answer.subject, seat(ann, game_id)["invitation"]["state"]) == (True, "declined")
    reply(answer, "yes")
    assert seat(ann, game_id)["accepted"]


def test_the_creator_gives_a_declined_seat_to_the_house_by_reply(ann, table, reply):
    game_id, invitation = table
    reply(invitation, "no")
    (answer,) = reply(to(ANN, reply.mails), "A bot, please")
    assert [it["name"] for it in ann.game(game_id)["seats"][1:]] == ["house:medium", None]
    assert "Reply “bot” to give the free seat" in answer.text


@pytest.mark.parametrize("meanwhile", [None, "kim@example.net"])
def test_no_invitation_ends_for_a_bot_without_a_question(club, ann, table, post, reply, meanwhile):
    club.wait(days=4, minutes=1)
    game_id, reminder = table[0], to(ANN, post())
    for typed in ("ok", "👍", "yes", "Yes, I will remind them", "bots"):
        answers = reply(reminder, typed)
        assert ann.game(game_id)["seq"] == 1
    assert meanwhile is None or ann.fill(game_id, 1, meanwhile).ok
    (answer,) = reply(answers[0], "Yes please")
    assert ann.game(game_id)["status"] == ("waiting" if meanwhile else "playing")
    assert ("has changed since we asked" in answer.text) == bool(meanwhile)


def test_stopping_and_starting_tells_the_creator_once(table, reply):
    reply(table[1], "stop")
    assert "did not arrive" in to(ANN, reply.mails).subject
    reply(reply(table[1], "start")[0], "yes")
    assert "turned off" in reply(table[1], "stop")[0].subject
    assert ANN not in [mail.to for mail in reply.mails]


def test_an_invitation_that_went_to_someone_else_acts_no_more_and_says_so(club, ann, table, post, reply):
    game_id, invitation = table
    assert ann.fill(game_id, 1, "kim@example.net").ok
    assert "withdrawn your invitation" in to(JO, post()).text
    (answer,) = reply(invitation, "yes")
    assert ("no longer yours" in answer.subject, "kim" in answer.text) == (True, False)
    assert club.stranger.get("/t/" + invitation.link.rpartition("/")[2]).status == 404
    assert seat(ann, game_id)["invitation"] == {"to": "kim@example.net", "state": "sent"}


def test_a_reminder_can_be_answered_like_the_invitation(club, ann, table, post, reply):
    club.wait(days=4, minutes=1)
    mails = post()
    assert f"{JO}: invited" in to(ANN, mails).text
    reply(to(JO, mails), "yes")
    assert seat(ann, table[0])["accepted"]


def test_someone_who_is_invited_twice_is_told_and_can_hand_the_second_seat_back(club, ann, post, reply):
    club.join("jo", email=JO)
    game_id = ann.start(JO, "jo", on_decline="reopen")
    (invitation,) = post()
    assert ("asked to this game twice" in invitation.text, "Reply “yes”" in invitation.text) == (True, False)
    assert "give this one to someone else" in reply(invitation, "yes")[0].text
    reply(invitation, "no")
    assert ann.fill(game_id, 1, "house:easy").ok["status"] == "playing"


def test_a_repeated_resign_is_not_answered_for_ever(turn, reply):
    answers = [len(reply(turn[2], "resign")) for _ in range(12)]
    assert answers == [1] * 10 + [0] * 2
