"""No turn stays open for ever, and no deadline comes sooner than the last mail said."""

from datetime import timedelta

import pytest

from tests.service.games.clocks.post import DAY, HOUR, deadline, go_away, seconds_left, timed_out


@pytest.fixture
def game_id(post, trio):
    return post.playing(trio, turn_seconds=DAY)


@pytest.fixture
def bo(trio):
    return trio[1]


def come_back(member):
    assert member.patch("/v1/me", {"away_until": None}).ok


def subjects(mails):
    return [mail.subject.partition(".")[0] for mail in mails if mail.to == "bo@example.org"]


def test_an_absence_refills_a_turn_once_and_then_only_pauses_it(post, bo, game_id):
    for left in (24, 14, 4):
        post.wait(hours=10)
        go_away(bo, days=5)
        assert seconds_left(bo, game_id) == 5 * DAY + left * HOUR
        post.wait(days=1)
        come_back(bo)
        assert seconds_left(bo, game_id) == left * HOUR
    post.wait(hours=4, seconds=1)
    assert timed_out(bo, game_id) == [1]


def test_the_next_turn_may_be_refilled_again(post, trio, bo, game_id):
    go_away(bo, days=1)
    come_back(bo)
    assert bo.act(game_id, "play", card="QC").ok and all(trio[seat].act(game_id, "pass").ok for seat in (2, 0))
    post.wait(hours=10)
    go_away(bo, days=1)
    assert seconds_left(bo, game_id) == 2 * DAY


@pytest.mark.parametrize("way", ["revoking links", "switching mail off and on"])
def test_mail_that_a_player_asks_for_again_refills_a_turn_once(club, post, bo, game_id, way):
    for left in (24, 14, 4):
        post.wait(hours=10)
        if way == "revoking links":
            assert bo.delete("/v1/me/links").status == 204
        else:
            assert all(bo.patch("/v1/me", {"notify_email": on}).ok for on in (False, True))
        club.clock.advance(seconds=2)
        assert subjects(post.wait(seconds=0))[0].startswith("Your turn")
        assert seconds_left(bo, game_id) == pytest.approx(left * HOUR, abs=5)


def test_only_the_first_such_mail_holds_the_clock_while_it_is_stuck(post, smtp, bo, game_id):
    assert bo.delete("/v1/me/links").status == 204
    post.wait(hours=1)
    smtp.refuse["bo@example.org"] = "451 4.7.1 Try later"
    assert bo.delete("/v1/me/links").status == 204
    post.wait(hours=23, minutes=1)
    assert timed_out(bo, game_id) == [1]


def test_a_deadline_that_comes_sooner_than_was_mailed_is_mailed_again(post, trio, bo):
    go_away(bo, days=10)
    game_id = post.playing(trio, turn_seconds=DAY)
    go_away(bo, days=12)
    go_away(bo, days=11)
    assert subjects(post.wait(days=1)) == []
    for cut_short in (lambda: go_away(bo, days=3), lambda: come_back(bo)):
        cut_short()
        (mail,) = post.wait(minutes=1)
        assert subjects([mail]) == ["New deadline"]
        assert f"{deadline(bo, game_id):%-d %b, %H:%M}" in mail.text


def test_an_absence_that_was_never_mailed_needs_no_mail_at_its_end(post, bo, game_id):
    go_away(bo, days=10)
    come_back(bo)
    assert post.wait(hours=1) == []


def test_a_moved_deadline_gets_its_reminder(post, bo, game_id):
    assert subjects(post.wait(hours=20)) == ["Reminder"]
    go_away(bo, days=2)
    assert subjects(post.wait(days=2, hours=19)) == []
    assert subjects(post.wait(hours=2)) == ["Reminder"]
    go_away(bo, days=2)
    assert subjects(post.wait(days=2, minutes=-1)) == []
    assert subjects(post.wait(minutes=2)) == ["Reminder"]
    assert deadline(bo, game_id) - post.club.clock.now > timedelta(hours=2)
