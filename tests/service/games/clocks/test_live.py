import time
from datetime import UTC, datetime

from tests.service.games.clocks.post import deadline, timed_out
from tests.service.mail.inbound.friends import in_maildir
from tests.support.club import Club, seeded_decks
from tests.support.live import Server, eventually
from tests.support.mailbox import SENDER, reply_to


def test_a_game_in_which_two_fall_silent_is_played_to_its_end_by_the_third(any_server):
    ann, _, _ = Club(url=any_server.url).trio()
    game_id = ann.start("bo", "cy", turn_seconds=1, setup={"first_dealer": 0, "decks": seeded_decks(1)})

    def play():
        game = ann.game(game_id)
        if game["seats"][0]["stand_in"]:
            ann.send(game_id, {"type": "return"})  # On a busy machine she may be late too.
        elif game["you"]["turn"]:
            ann.send(game_id, game["you"]["turn"]["actions"][0])
        return game["status"] == "finished" and game

    game = eventually(play, 60)
    assert [seat["stand_in"] for seat in game["seats"][1:]] == [True, True]
    assert sorted(filter(None, timed_out(ann, game_id))) == [1, 1, 2, 2]
    assert any_server.run("verify").returncode == 0


def test_a_reply_that_waited_out_the_deadline_in_the_mailbox_is_played_after_the_restart(dovecot, tmp_path):
    with Server(tmp_path / "data", **{**dovecot.settings(), "PARCELLUS_MAIL_ADDRESS": SENDER}) as server:
        club, mails_to = Club(url=server.url), in_maildir(server)
        ann = club.join("ann", email="ann@example.org", confirmed=False)
        assert ann.post("/v1/me/email/confirm", {"code": eventually(lambda: mails_to("ann@example.org"))[0].code}).ok
        game_id = ann.start("house:medium", "house:medium", turn_seconds=3)
        (mail,) = eventually(lambda: mails_to("ann@example.org")[1:])
        cards, due = ann.game(game_id)["you"]["hand"][:3], deadline(ann, game_id)
        server.kill()
        dovecot.deliver(reply_to(mail, " ".join(cards)))
        time.sleep(max(0, (due - datetime.now(UTC)).total_seconds() + 0.5))
        server.start()
        assert sorted(eventually(lambda: ann.game(game_id)["you"]["gave"])) == sorted(cards)
        assert timed_out(ann, game_id) == []
