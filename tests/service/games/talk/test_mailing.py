"""When talk gets a mail. The channel here only notes what a letter would carry."""

from contextlib import nullcontext

import pytest

from parcellus_service.games.store.card_table import load_table
from parcellus_service.games.talk import mailing
from parcellus_service.notices.delivery import Courier
from parcellus_service.notices.failures import Deferred


class Post:
    def __init__(self, club):
        self.club, self.meanwhile, self.refuses = club, lambda: None, False
        self.ann, self.bo = club.join("ann"), club.join("bo", email="bo@example.org")
        self.game = self.ann.start("bo", "house:easy")

    def carry(self, game):
        with self.club.store.read() as tx:
            talk = mailing.unmailed_talk(tx, load_table(tx, game), 1)
        meanwhile, self.meanwhile = self.meanwhile, lambda: None
        meanwhile()
        if talk:
            with self.club.store.write() as tx:
                mailing.mark_talk_mailed(tx, game, 1, talk[-1].id)
        return [message.text for message in talk]

    def after(self, **span):
        """The talk mails that go once this time has passed."""
        mails = []

        def send(notice):
            if notice.kind == "talk" and not self.refuses and (talk := self.carry(notice.game_id)):
                mails.append(talk)
                return True
            return False

        self.club.clock.advance(**span)
        Courier(self.club.store, lambda: nullcontext(send)).send_due()
        return mails

    def pending(self):
        return sum(row.state == "pending" for row in self.club.notices("talk"))


@pytest.fixture
def post(club):
    return Post(club)


def test_after_an_hour_and_then_once_a_day(post, say):
    for member, text in ((post.ann, "a"), (post.bo, "mine"), (post.ann, "b")):
        say(member, post.game, text)
    assert post.pending() == 1
    assert (post.after(minutes=59), post.after(minutes=2)) == ([], [["a", "b"]])
    say(post.ann, post.game, "c")
    assert (post.after(hours=23), post.after(hours=1), post.pending()) == ([], [["c"]], 0)


def test_talk_that_rode_in_another_mail_uses_no_allowance(post, say):
    say(post.ann, post.game, "a")
    post.after(minutes=50)
    assert post.carry(post.game) == ["a"]
    say(post.ann, post.game, "b")
    assert (post.after(minutes=59), post.after(minutes=2)) == ([], [["b"]])


def test_talk_said_while_a_mail_is_sent_gets_the_next(post, say):
    say(post.ann, post.game, "a")
    post.meanwhile = lambda: say(post.ann, post.game, "b")
    assert (post.after(hours=2), post.after(hours=23), post.after(hours=1)) == ([["a"]], [], [["b"]])


def test_so_does_talk_said_while_one_is_dropped_and_that_uses_no_allowance(post, say):
    say(post.ann, post.game, "a")
    post.ann.delete(f"/v1/games/{post.game}/messages/1")
    post.meanwhile = lambda: say(post.ann, post.game, "b")
    assert (post.after(hours=2), post.after(hours=1)) == ([], [["b"]])


def test_a_failed_try_loses_nothing(post, say):
    def fail():
        raise Deferred("busy")

    say(post.ann, post.game, "a")
    post.meanwhile = fail
    assert (post.after(hours=2), post.after(minutes=1)) == ([], [["a"]])


def test_an_address_that_takes_no_mail_is_not_tried_for_ever(post, say):
    say(post.ann, post.game, "a")
    post.refuses = True
    assert (post.after(hours=2), post.pending()) == ([], 0)


def test_what_does_not_fit_in_one_mail_goes_the_next_day(post, say, monkeypatch):
    monkeypatch.setattr(mailing, "MESSAGES_IN_A_MAIL", 2)
    for text in "abc":
        say(post.ann, post.game, text)
    assert (post.after(hours=2), post.after(days=1)) == ([["a", "b"]], [["c"]])


def test_none_for_a_muted_speaker_or_a_seat_not_taken(post, say):
    post.bo.patch("/v1/me", {"auto_accept": False})
    say(post.ann, invited := post.ann.start("bo", "open", note="Come to www.example.org"), "Between us")
    assert post.carry(invited) == ["Come to"]
    post.bo.call("PUT", "/v1/me/mutes/ann")
    say(post.ann, post.game, "a")
    assert (post.pending(), post.carry(post.game)) == (0, [])


def test_many_games_make_no_flood(post, say):
    for _ in range(mailing.GAMES_A_DAY + 2):
        say(post.ann, post.ann.start("bo", "house:easy"), "a")
    assert post.pending() == mailing.GAMES_A_DAY
