"""With the default hold of five minutes. In `club.playing` everyone gives by the API, and then bo is to move."""

import pytest

from parcellus_engine.rules.actions import Play
from parcellus_service.games.setup.rematch import rematch
from parcellus_service.games.store.card_table import lock_table
from parcellus_service.games.submit import Move, submit
from parcellus_service.monitoring.status import status_of
from tests.service.games.clocks.post import DAY, deadline, go_away, seconds_left, timed_out
from tests.service.web.seats import SHORT, Tab

BO = "bo@example.org"


@pytest.fixture
def club(open_club, smtp):
    return open_club(**smtp.settings(), PARCELLUS_MAIL_PIPE="on", PARCELLUS_MAIL_HOLD="")


@pytest.fixture
def trio(club, post):
    members = club.trio(mail=True, auto_accept=True)
    post.courier.send_due()
    return members


def sent(club, seat=None):
    about_games = (row for row in club.notices() if row.game_id and row.state == "sent")
    return [row.kind for row in about_games if seat in (None, row.seat)]


def to(mails):
    return [mail.to for mail in mails]


def test_a_whole_game_on_the_page_sends_only_its_result(club, post, trio):
    ann = trio[0]
    tab = Tab(ann, ann.start("house:easy", "house:medium", **SHORT))
    while turn := ann.turn(tab.game_id):
        post.wait(minutes=2)
        action = turn["actions"][0]
        fields = (
            {"play": action["card"]} if "card" in action else {"do": action["type"], "give": action.get("cards", [])}
        )
        assert tab.post(**fields).status_code == 303
    post.wait(hours=1)
    assert sent(club) == ["game_over"]


def test_whoever_stops_is_mailed_after_the_hold_and_keeps_the_deadline(post, trio):
    game = post.playing(trio)
    due = deadline(trio[1], game)
    assert post.wait(seconds=299) == []
    assert to(post.wait(seconds=1)) == [BO]
    assert post.wait(hours=1) == []
    assert deadline(trio[1], game) == due


def test_the_hold_runs_from_my_move_and_not_from_my_turn(post, trio):
    ann, bo, cy = trio
    game = post.playing(trio)
    post.wait(seconds=200)
    assert bo.act(game, "play", card="QC").ok
    assert to(post.wait(seconds=99)) == []
    assert to(post.wait(seconds=1)) == ["cy@example.org"]
    assert cy.act(game, "pass").ok
    assert to(post.wait(seconds=0)) == ["ann@example.org"]
    assert ann.act(game, "pass").ok
    assert post.wait(seconds=199) == []
    assert to(post.wait(seconds=1)) == [BO]


@pytest.mark.parametrize(("turn_seconds", "held"), [(600, 60), (None, 300)])
def test_it_waits_a_tenth_of_the_turn_at_most(post, trio, turn_seconds, held):
    post.playing(trio, turn_seconds=turn_seconds)
    assert post.wait(seconds=held - 1) == []
    assert to(post.wait(seconds=1)) == [BO]


def test_an_absence_does_not_lengthen_it(post, trio):
    go_away(trio[1], days=2)
    post.playing(trio, turn_seconds=600)
    assert to(post.wait(seconds=60)) == [BO]


def test_a_held_mail_that_then_sticks_gives_the_time_back(post, smtp, trio):
    game = post.playing(trio, turn_seconds=DAY)
    smtp.refuse[BO] = "451 Try later"
    assert post.wait(hours=30) == []
    assert timed_out(trio[1], game) == []
    smtp.refuse.clear()
    assert to(post.wait(minutes=10))[0] == BO
    assert seconds_left(trio[1], game) == DAY


def test_held_mail_is_no_backlog_until_it_is_due(club, post, trio):
    post.playing(trio)
    with club.store.read() as tx:
        assert status_of(tx).outbox["mail"].depth == 0
    club.clock.advance(seconds=310)
    with club.store.read() as tx:
        backlog = status_of(tx).outbox["mail"]
    assert backlog.depth > 0
    assert round(backlog.oldest_seconds) == 10


def test_a_move_by_mail_ends_the_hold(club, post, trio):
    ann, _, cy = trio
    game = post.playing(trio)
    with club.store.write() as tx:
        table = lock_table(tx, game)
        submit(tx, table, 1, Move(table.game.turns[1], Play("QC")), by_mail=True)
    assert cy.act(game, "pass").ok
    assert ann.act(game, "pass").ok
    assert to(post.wait(seconds=0)) == [BO]


def test_joining_counts_but_an_automatic_yes_does_not(post, trio):
    game = trio[0].start("bo", "open")
    assert trio[2].post(f"/v1/games/{game}/join").ok
    assert to(post.wait(seconds=0)) == [BO]
    assert sorted(to(post.wait(seconds=300))) == ["ann@example.org", "cy@example.org"]


@pytest.mark.parametrize("by_mail", [True, False])
def test_asking_for_a_rematch_counts_unless_by_mail(club, post, trio, by_mail):
    game = trio[0].start("house:easy", "house:easy", **SHORT)
    club.play_out(trio[:1], game)
    with club.store.write() as tx:
        rematch(tx, lock_table(tx, game), 0, by_mail=by_mail)
    post.wait(seconds=0)
    assert ("turn" in sent(club)) is by_mail


def test_a_webhook_is_not_held(open_club):
    club = open_club(PARCELLUS_MAIL_HOLD="", PARCELLUS_WEBHOOK_ALLOW="127.0.0.1/32")
    club.join("ann", email="ann@example.org", webhook_url="http://127.0.0.1:9/").start("house:easy", "house:easy")
    assert {row.channel: row.due_at <= club.clock.now for row in club.notices("turn")} == {
        "mail": False,
        "webhook": True,
    }
