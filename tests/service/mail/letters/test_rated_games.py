"""What mail says of a rated game, from the invitation to the last word."""

import re
from types import SimpleNamespace

import pytest

from parcellus_service.wording.ratings import own_placing, rated_notice
from tests.support.ratings import HOUSE, TERMS, dealt, resign

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def moved(member, game_id, seat):
    change = member.game(game_id)["seats"][seat]["rating_change"]
    return f"from {change['before']} to {change['after']}"


@pytest.mark.slow
def test_every_mail_that_takes_a_yes_says_that_the_game_is_rated(club, post, reply):
    ann = club.join("ann", email="ann@example.org")
    ann.start("di@example.org", "invite:link", title="Friday", on_decline="reopen", **TERMS)
    (invitation,) = post("di@example.org")
    club.wait(days=4, minutes=1)
    asking = [invitation, *post("di@example.org"), *reply(invitation, "maybe"), *reply(invitation, "no")]
    assert "a rated game" in invitation.subject
    assert [rated_notice() in mail.text for mail in asking] == [True] * 4


@pytest.mark.slow
def test_those_who_resign_first_and_last_both_learn_their_rating(club, post, reply):
    ann, bo, _cy = club.trio(mail=True)
    game = dealt(ann, bo, "house:easy")
    turn = post("bo@example.org")[-1]
    resign(ann, game)
    (question,) = reply(turn, "I think I should resign")
    assert "you would come last in it" in question.text
    # The day's answers to requests are used up.
    for number in range(10):
        reply(turn, "status", Message_ID=f"<{number}@example.org>")
    (answer,) = reply(question, "yes")
    (last,) = (mail for mail in reply.mails if mail.to == "ann@example.org")
    for mail, member, seat in ((last, ann, 0), (answer, bo, 1)):
        assert f"your rating down {moved(member, game, seat)}" in mail.text
    assert "for a rated rematch" in last.text
    reply(last, "again")
    assert "ann asks for a rated rematch" in next(it.subject for it in reply.mails if it.to == "bo@example.org")


@pytest.mark.slow
def test_the_stand_ins_mail_warns_of_the_end_that_then_comes(club, post):
    ann = club.join("ann", email="ann@example.org")
    game, mails = dealt(ann, *HOUSE, turn_seconds=600), []
    club.wait(lambda: mails.extend(post()), hours=1)
    assert "Unless you return before it ends, you come last" in mails[-1].text
    assert "ends after 7 days" in mails[-1].text
    club.wait(days=7)
    (last,) = post()
    assert "may stay paused for only 7 days" in last.text and moved(ann, game, 0) in last.text


@pytest.mark.slow
def test_no_hold_is_promised_past_the_thirty_days(club, post, reply):
    ann = club.join("ann", email="ann@example.org")
    dealt(ann, *HOUSE, turn_seconds=3 * 86400)
    (turn,) = post()
    assert "Your clocks are held until" in reply(turn, "away 20 days")[0].text
    club.wait(post, days=20)
    (partly,) = reply(turn, "away 20 days")
    assert re.search("can hold your clock for only (9|10) days more", partly.text)
    club.wait(post, days=10, hours=1)
    (spent,) = reply(turn, "away 2 weeks")
    assert "no longer holds your clock in this game" in spent.text
    assert "Your clocks are held" not in partly.text + spent.text
    club.wait(days=3)
    missed, next_turn = sorted(post(), key=lambda mail: mail.subject)[-2:]
    assert "time ran out" in missed.subject and "away 1 week" not in missed.text
    assert "no longer holds your clock" in next_turn.text


@pytest.mark.parametrize(
    ("scores", "stand_ins", "said"),
    [
        ((16, 8, 5), {0}, ["You came third", "You came first", "You came second"]),
        ((16, 8, 5), {0, 1}, ["You share second place", "You share second place", "You came first"]),
        ((16, 0, 0), {0}, ["You came third", "You share first place", "You share first place"]),
    ],
)
def test_a_seat_with_the_stand_in_is_placed_last(database, scores, stand_ins, said):
    seats = [SimpleNamespace(score=score, stand_in=seat in stand_ins) for seat, score in enumerate(scores)]
    assert [own_placing(seats, seat) for seat in range(3)] == said


@pytest.mark.slow
def test_the_last_mail_gives_my_place_and_calls_no_stand_in_the_winner(club, post):
    trio = club.trio(mail=True)
    game = dealt(*trio)
    resign(trio[0], game)
    # The others always pass, so the stand-in scores.
    while to_act := trio[1].game(game)["to_act"]:
        actions = trio[to_act[0]].turn(game)["actions"]
        assert trio[to_act[0]].send(game, next((it for it in actions if it["type"] == "pass"), actions[0])).ok
    assert trio[1].game(game)["winner"] == 0
    last = {mail.to[:2]: mail for mail in post() if mail.subject.startswith("Game over")}
    assert "You came third" in last["an"].subject
    assert any("first" in last[it].subject for it in ("bo", "cy"))
    assert not any("winner" in mail.text for mail in last.values())
