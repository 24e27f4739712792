import pytest

from parcellus_service.games.clocks.timekeeper import Timekeeper
from tests.service.games.clocks.post import DAY, HOUR, deadline, go_away, outage, seconds_left, timed_out


def test_being_away_holds_a_deadline_until_then_plus_one_turn_and_the_others_see_it(post, trio):
    ann, bo, _ = trio
    game_id = post.playing(trio, turn_seconds=DAY)
    post.wait(hours=5)
    until = go_away(bo, days=10)
    seen = ann.game(game_id)["seats"][1]
    assert (seen["away_until"], seen["deadline"]) == (until, bo.turn(game_id)["deadline"])
    assert seconds_left(bo, game_id) == 11 * DAY
    assert post.wait(days=10, hours=1) == []
    assert ann.game(game_id)["seats"][1]["away_until"] is None
    assert [mail.subject[:8] for mail in post.wait(hours=23, seconds=-2)] == ["Reminder"]
    post.wait(seconds=4)
    assert timed_out(bo, game_id) == [1]


def test_the_deadline_follows_a_changed_absence_and_coming_back_leaves_a_whole_turn(post, trio):
    _, bo, _ = trio
    game_id = post.playing(trio, turn_seconds=DAY)
    for days in (10, 20, 5):
        go_away(bo, days=days)
        assert seconds_left(bo, game_id) == (days + 1) * DAY
        post.wait(days=1)
    assert bo.patch("/v1/me", {"away_until": None}).ok
    assert seconds_left(bo, game_id) == DAY
    post.wait(hours=1)
    assert bo.patch("/v1/me", {"away_until": None}).ok
    assert seconds_left(bo, game_id) == 23 * HOUR


def test_a_turn_that_opens_while_away_is_held_too(post, trio):
    _, bo, cy = trio
    game_id = post.playing(trio, turn_seconds=DAY)
    go_away(cy, days=10)
    assert seconds_left(bo, game_id) == DAY
    assert bo.act(game_id, "pass").ok
    assert seconds_left(cy, game_id) == 11 * DAY


def test_an_outage_is_given_back_once_however_many_nodes_start(club, post, trio):
    _, bo, _ = trio
    game_id = post.playing(trio, turn_seconds=DAY)
    post.wait(hours=10)
    seq = bo.game(game_id)["seq"]
    club.clock.advance(days=3)
    for node in (Timekeeper(club.store), Timekeeper(club.store), club.timekeeper):
        node.tick()
        assert (seconds_left(bo, game_id), bo.game(game_id)["seq"]) == (14 * HOUR, seq)
    post.wait(hours=14, seconds=1)
    assert timed_out(bo, game_id) == [1]


def test_only_the_part_of_an_outage_after_an_absence_is_given_back(club, post, trio):
    game_id = post.playing(trio, turn_seconds=DAY)
    go_away(trio[1], days=3)
    for left in (2 * DAY, DAY):
        outage(club, days=2)
        assert seconds_left(trio[1], game_id) == left


def test_after_an_outage_a_reply_has_an_hour_to_be_delivered_again(club, post, trio):
    game_id = post.playing(trio, turn_seconds=DAY)
    post.wait(hours=23, minutes=59)
    outage(club, days=2)
    assert seconds_left(trio[1], game_id) == HOUR


def test_an_outage_is_given_back_to_invitations_and_open_seats(club):
    ann, _ = club.join("ann"), club.join("bo", "human")
    game_ids = [ann.start(opponent, "house:easy") for opponent in ("bo", "open")]
    club.wait(days=6)
    outage(club, days=5)
    for hours, status in ((23, "waiting"), (2, "abandoned")):
        club.wait(hours=hours)
        assert [ann.game(game_id)["status"] for game_id in game_ids] == [status, status]


class Nodes:
    """One that reads a mailbox and, if asked for, one that does not and always gets to tick first."""

    def __init__(self, club, second):
        self.club, self.hears = club, True
        self.all = [Timekeeper(club.store)] * second + [Timekeeper(club.store, lambda: self.hears)]
        self.run(0)

    def run(self, seconds):
        for step in range(seconds // 2 + 1):
            self.club.clock.advance(seconds=2 if step else 0)
            for node in self.all:
                node.tick()


@pytest.mark.parametrize("second", [False, True])
def test_time_in_which_the_mailbox_cannot_be_read_is_given_back_once(club, second):
    _, bo, _ = trio = club.trio()
    game_id = club.playing(trio, turn_seconds=40)
    nodes = Nodes(club, second)
    nodes.run(36)
    assert seconds_left(bo, game_id) == 4
    nodes.hears = False
    nodes.run(130)
    assert timed_out(bo, game_id) == []
    nodes.hears = True
    nodes.run(0)
    # The second node counts one more beat before it can know.
    assert seconds_left(bo, game_id) == (2 if second else 4)
    nodes.run(6)
    assert timed_out(bo, game_id) == [1]


def test_restarting_a_node_without_a_mailbox_does_not_end_the_hold(club):
    _, bo, _ = trio = club.trio()
    game_id = club.playing(trio, turn_seconds=20)
    nodes = Nodes(club, second=True)
    nodes.hears = False
    nodes.run(14)
    nodes.all[0] = Timekeeper(club.store)
    nodes.run(60)
    assert timed_out(bo, game_id) == []


def test_clocks_run_again_when_the_host_stops_using_a_mailbox(club):
    _, bo, _ = trio = club.trio()
    game_id = club.playing(trio, turn_seconds=20)
    nodes = Nodes(club, second=False)
    nodes.hears = False
    nodes.run(30)
    nodes.all = [Timekeeper(club.store)]
    nodes.run(22)
    assert timed_out(bo, game_id) == [1]


def test_a_long_hold_rewrites_the_clocks_once_a_minute_at_most(club):
    _, bo, _ = trio = club.trio()
    game_id = club.playing(trio, turn_seconds=1)
    nodes = Nodes(club, second=False)
    nodes.hears, seen = False, set()
    for _ in range(13):
        nodes.run(10)
        seen.add(deadline(bo, game_id))
    assert len(seen) == 3


@pytest.mark.slow
@pytest.mark.parametrize("outage_days", [0, 1])
def test_a_turn_starts_when_its_stuck_mail_goes_out_even_after_a_week(club, post, trio, smtp, outage_days):
    _, bo, _ = trio
    smtp.stop()
    game_id = post.playing(trio, turn_seconds=DAY)
    for _ in range(3):
        post.wait(hours=58)
    outage(club, days=outage_days)
    smtp.start()
    club.wait(minutes=5)
    (mail,) = post.wait(hours=1)
    assert (timed_out(bo, game_id), seconds_left(bo, game_id)) == ([], 23 * HOUR)
    assert f"{deadline(bo, game_id).day} {deadline(bo, game_id):%b, %H:%M} UTC" in " ".join(mail.text.split())
    post.wait(hours=23, seconds=1)
    assert timed_out(bo, game_id) == [1]


def test_a_stuck_mail_that_was_queued_in_mid_turn_leaves_one_whole_turn(club, post, smtp):
    trio = [club.join("ann"), bo := club.join("bo", email="bo@example.org", confirmed=False), club.join("cy")]
    game_id = club.playing(trio, turn_seconds=DAY)
    code = club.code_for("bo@example.org")
    club.wait(minutes=25)
    assert bo.post("/v1/me/email/confirm", {"code": code}).ok
    smtp.refuse["bo@example.org"] = "451 4.3.0 Try again later"
    for _ in range(10):
        post.wait(minutes=4)
    smtp.refuse.clear()
    club.wait(minutes=10)
    assert len(post.wait()) == 1
    assert seconds_left(bo, game_id) == DAY
