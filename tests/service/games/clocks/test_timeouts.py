from zoneinfo import ZoneInfo

import pytest

from tests.service.games.clocks.post import DAY, HOUR, deadline, seconds_left, timed_out
from tests.support.club import FIXED_DECK


def ask(trio, game_id, seat):
    """The others pass or give until it is this seat's turn."""
    while not trio[seat].turn(game_id):
        other = trio[trio[0].game(game_id)["to_act"][0]]
        assert other.send(game_id, other.turn(game_id)["actions"][-1]).ok


def test_one_reminder_comes_at_four_fifths_of_the_time(post, trio):
    game_id = post.playing(trio, turn_seconds=HOUR)
    assert post.wait(minutes=47, seconds=58) == []
    (mail,) = post.wait(seconds=4)
    assert (mail.to, mail.subject[:8]) == ("bo@example.org", "Reminder")
    assert post.wait(minutes=11, seconds=56) == []
    assert seconds_left(trio[1], game_id) == 2


def test_a_turn_under_an_hour_has_no_reminder(post, trio):
    game_id = post.playing(trio, turn_seconds=HOUR - 1)
    assert post.wait(seconds=HOUR - 2) == timed_out(trio[1], game_id) == []
    post.wait(seconds=2)
    assert timed_out(trio[1], game_id) == [1]


def test_the_stand_in_makes_one_move_which_is_logged_and_told(post, trio):
    ann, bo, _ = trio
    game_id = post.playing(trio, turn_seconds=600)
    mails = post.wait(seconds=601)
    missed, move = ann.events(game_id)[-2:]
    assert (missed["type"], missed["seat"], move["seat"], move["card"]) == ("timed_out", 1, 1, "QC")
    assert (bo.game(game_id)["seats"][1]["stand_in"], bo.game(game_id)["to_act"]) == (False, [2])
    (told,) = [mail for mail in mails if mail.to == "bo@example.org"]
    assert "time ran out" in told.subject
    assert "Q♣" in told.text or "QC" in told.text


def test_two_misses_seat_the_stand_in_with_one_mail_until_the_player_returns(post, trio, smtp):
    _, bo, _ = trio
    game_id = post.playing(trio, turn_seconds=600)
    post.wait(seconds=601)
    ask(trio, game_id, 1)
    post.wait(seconds=1)
    smtp.mails.clear()
    post.wait(seconds=600)
    assert bo.game(game_id)["seats"][1]["stand_in"]
    for seat in (2, 0, 2, 0):
        ask(trio, game_id, seat)
        assert trio[seat].send(game_id, trio[seat].turn(game_id)["actions"][-1]).ok
        assert not bo.turn(game_id)
        post.wait(seconds=1)
    (mail,) = smtp.to("bo@example.org")
    assert "Reply “back”" in mail.text

    assert not bo.send(game_id, {"type": "return"}).ok["seats"][1]["stand_in"]
    ask(trio, game_id, 1)
    post.wait(seconds=601)
    assert (timed_out(bo, game_id), bo.game(game_id)["seats"][1]["stand_in"]) == ([1, 1, 1], False)


@pytest.mark.parametrize("chosen", [True, False])
def test_a_chosen_move_resets_the_misses_and_an_automatic_pass_does_not(club, chosen):
    ann, bo, cy = trio = club.trio()
    assert bo.patch("/v1/me", {"auto_pass": not chosen}).ok
    # With no black nine, nothing of bo's fits on the ace of spades.
    deck = [{"9C": "9H", "9H": "9C"}.get(card, card) for card in FIXED_DECK]
    game_id = club.playing(trio, deck, turn_seconds=600)
    club.wait(seconds=601)
    assert cy.act(game_id, "play", card="AS").ok
    assert ann.act(game_id, "pass").ok
    if chosen:
        assert bo.act(game_id, "pass").ok
    assert (ann.events(game_id)[-1]["type"], ann.events(game_id)[-1]["seat"]) == ("passed", 1)
    ask(trio, game_id, 1)
    club.wait(seconds=601)
    assert bo.game(game_id)["seats"][1]["stand_in"] is not chosen


def test_a_game_with_no_player_left_pauses_until_one_returns(club):
    ann = club.join("ann")
    game_id = ann.start("house:medium", "house:medium", turn_seconds=600)
    club.wait(hours=1)
    paused = ann.game(game_id)
    assert (paused["status"], paused["paused"], paused["to_act"]) == ("playing", True, [])
    club.wait(days=60)
    assert ann.game(game_id) == paused
    assert not ann.send(game_id, {"type": "return"}).ok["paused"]
    assert seconds_left(ann, game_id) == 600


@pytest.mark.slow
@pytest.mark.parametrize("turn_seconds", [1, 30 * DAY, None])
@pytest.mark.parametrize("third", ["cy", "open"])
def test_invitations_and_open_seats_last_seven_days_whatever_the_clock(club, post, third, turn_seconds):
    ann, _, _ = (club.join(name, email=f"{name}@example.org", auto_accept=name == "bo") for name in ("ann", "bo", "cy"))
    game_id = ann.start("bo", third, turn_seconds=turn_seconds)
    post.wait(days=7, seconds=-2)
    assert ann.game(game_id)["status"] == "waiting"
    told = {mail.to for mail in post.wait(seconds=4)}
    assert (ann.game(game_id)["status"], ann.get("/v1/lobby").ok["games"]) == ("abandoned", [])
    assert told >= {"ann@example.org", "bo@example.org"}


def test_a_game_is_abandoned_ninety_days_after_its_last_move(post, trio):
    _, bo, _ = trio
    game_id = post.playing(trio, turn_seconds=None)
    post.wait(days=50)
    assert bo.act(game_id, "pass").ok
    post.wait(days=90, seconds=-2)
    assert bo.game(game_id)["status"] == "playing"
    assert len(post.wait(seconds=4)) == 3
    assert bo.game(game_id)["status"] == "abandoned"


def test_mail_shows_the_deadline_of_the_api_in_the_players_time_zone(post, trio, smtp):
    _, bo, _ = trio
    assert bo.patch("/v1/me", {"time_zone": "Asia/Kolkata"}).ok
    game_id = post.playing(trio)
    post.wait(hours=60)
    assert f"{deadline(bo, game_id).astimezone(ZoneInfo('Asia/Kolkata')):%d %H:%M}" == "04 14:30"
    turn, reminder = smtp.to("bo@example.org")
    for mail in (turn, reminder):
        assert "Fri 4 Jan, 14:30 IST" in " ".join(mail.text.split())
