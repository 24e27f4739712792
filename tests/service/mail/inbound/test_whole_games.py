"""A real server, and players who do nothing but reply."""

import signal
import smtplib
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.service.mail.inbound.friends import DYING, Typed, by_pipe, by_smtp, first_offer, host_a_game, in_maildir
from tests.support.live import Server, eventually, free_port
from tests.support.mailbox import SENDER, SmtpServer

EVERYONE = ["ann@example.org", "bo@example.org", "cy@example.org"]


class Route:
    def __init__(self, kind, request):
        self.kind = kind
        if kind == "imap":
            self.dovecot = request.getfixturevalue("dovecot")
            self.settings = self.dovecot.settings()
        elif kind == "smtp":
            self.port = free_port()
            self.settings = {"PARCELLUS_SMTP_LISTEN": f"127.0.0.1:{self.port}"}
        else:
            self.settings = {"PARCELLUS_MAIL_PIPE": "on"}

    def send(self, server, reply):
        if self.kind == "imap":
            self.dovecot.deliver(reply.raw)
        else:
            (partial(by_smtp, self.port) if self.kind == "smtp" else partial(by_pipe, server))(reply)


@pytest.fixture
def route(request):
    return Route(request.param, request)


@pytest.mark.parametrize("route", ["smtp", "imap", "pipe"], indirect=True)
def test_three_players_finish_a_game_by_replying(route, tmp_path):
    with SmtpServer() as post, Server(tmp_path / "data", **post.settings(), **route.settings) as server:
        host_a_game(server, post.to, rules={"target": 1})
        replies, told_the_end, read = [], set(), 0
        while told_the_end != set(EVERYONE):
            mail = eventually(lambda read=read: post.mails[read:])[0]
            read += 1
            if "FINAL SCORES" in mail.text:
                assert "winner" in mail.text
                told_the_end.add(mail.to)
            elif mail.message["Auto-Submitted"] == "auto-generated" and "* Reply “" in mail.text:
                replies.append(Typed(mail, first_offer(mail)))
                route.send(server, replies[-1])
        assert {reply.sender for reply in replies} == set(EVERYONE)
        assert len(replies) > 5, "two acceptances, three gifts, and some play"
        assert server.stop() == 0
        assert not [word for reply in replies for word in (reply.token, reply.sender) if word in server.log]
        assert server.faults == []


@pytest.mark.parametrize("route", ["smtp", "imap"], indirect=True)
def test_a_kill_before_the_acknowledgement_loses_nothing_and_plays_nothing_twice(route, tmp_path):
    with Server(tmp_path / "data", prelude=DYING, PARCELLUS_MAIL_ADDRESS=SENDER, **route.settings) as server:
        mails_to = in_maildir(server)
        ann, game_id = host_a_game(server, mails_to)
        before = ann.game(game_id)["seq"]
        bo, cy = (Typed(eventually(partial(mails_to, address))[0], "yes") for address in EVERYONE[1:])
        if route.kind == "smtp":
            with pytest.raises(smtplib.SMTPServerDisconnected):
                route.send(server, bo)
        else:
            route.send(server, bo)
        assert server.process.wait(20) == -signal.SIGKILL
        if route.kind == "imap":
            assert route.dovecot.flags() == [set()]

        server.prelude = ""
        server.start()
        assert ann.game(game_id)["seq"] == before + 1
        if route.kind == "smtp":
            route.send(server, bo)
        else:
            eventually(lambda: all(route.dovecot.flags()))
        assert ann.game(game_id)["seq"] == before + 1

        route.send(server, cy)
        eventually(lambda: [mail for mail in mails_to(bo.sender) if mail.subject.startswith("Your turn")])
        assert [mail.message["Auto-Submitted"] for mail in mails_to(bo.sender)].count("auto-replied") == 1


def test_a_piped_reply_wakes_a_long_poll(any_server):
    mails_to = in_maildir(any_server)
    ann, game_id = host_a_game(any_server, mails_to)
    seq = ann.game(game_id)["seq"]
    with ThreadPoolExecutor() as pool:
        poll = pool.submit(ann.get, f"/v1/games/{game_id}?after={seq}&wait=50")
        by_pipe(any_server, Typed(eventually(lambda: mails_to("bo@example.org"))[0], "yes"))
        assert poll.result(timeout=20).ok["seq"] == seq + 1


def test_sigterm_stops_the_server_with_a_message_half_sent_and_the_mailbox_idling(dovecot, tmp_path):
    port = free_port()
    settings = {"PARCELLUS_SMTP_LISTEN": f"127.0.0.1:{port}", "PARCELLUS_MAIL_ADDRESS": SENDER, **dovecot.settings()}
    with Server(tmp_path / "data", **settings) as server, smtplib.SMTP("127.0.0.1", port, "example.org") as smtp:
        eventually(lambda: "by IDLE" in server.log)
        smtp.ehlo(), smtp.mail("bo@example.org"), smtp.rcpt(SENDER)
        assert smtp.docmd("DATA")[0] == 354
        began = time.monotonic()
        assert server.stop() == 0
        assert time.monotonic() - began < 5
        assert "Stopped." in server.log.splitlines()[-1]
        assert server.faults == []
