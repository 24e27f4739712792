"""`mail receive`, `mail check` and `mail try`."""

import asyncio
import os
import smtplib
import subprocess

import pytest
from click.testing import CliRunner

from parcellus_service.commands.mail import mail as mail_command
from parcellus_service.mail.inbound import mail_check
from parcellus_service.mail.replies.handler import MAX_BYTES, Receipt
from tests.service.mail.inbound.friends import OTHER_MAIL
from tests.support.live import COMMAND, Server, free_port
from tests.support.mailbox import SENDER, SmtpServer


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(mail_check, "LOOK_SECONDS", 0.05)

    def runner(*arguments, stdin=None, **settings):
        unset = dict.fromkeys([*(name for name in os.environ if name.startswith("PARCELLUS_")), "SENDER"])
        env = {**unset, "PARCELLUS_DATA_DIR": str(tmp_path / "data"), "PARCELLUS_MAIL_ADDRESS": SENDER, **settings}
        return CliRunner().invoke(mail_command, arguments, stdin, env, catch_exceptions=False)

    return runner


class Forwarder(SmtpServer):
    """A mail server that hands each message to `deliver(recipient, raw)`."""

    def __init__(self, deliver):
        super().__init__()
        self.deliver = deliver

    async def handle_DATA(self, server, session, envelope):
        await asyncio.to_thread(self.deliver, envelope.rcpt_tos[0], envelope.content)
        return "250 OK"


def to_listener(port):
    def deliver(recipient, raw):
        with smtplib.SMTP("127.0.0.1", port, "relay.test") as smtp:
            smtp.sendmail(SENDER, [recipient], raw)

    return deliver


def test_receive_takes_a_reply_as_procmail_hands_it_over(run, invitation):
    raw = b"From bo@example.org  Tue Jan  1 09:00:00 2030\n" + invitation.yes.raw.replace(b"\r\n", b"\n")
    assert (run("receive", stdin=raw).exit_code, invitation.accepted) == (0, 1)


def test_receive_finds_the_envelope_in_options_or_in_postfixs_variables(run, invitation):
    raw = b"From: bo@example.org\n\nyes\n"
    assert run("receive", stdin=raw, SENDER="", RECIPIENT=invitation.yes.recipient).exit_code == 0
    assert run("receive", "--sender=", "--recipient", invitation.yes.recipient, stdin=raw).exit_code == 0
    assert invitation.accepted == 0, "the null sender is a machine"
    run("receive", stdin=raw, SENDER="bo@example.org", ORIGINAL_RECIPIENT=invitation.yes.recipient, RECIPIENT=SENDER)
    run("receive", "--recipient", invitation.other_yes.recipient, stdin=raw)
    assert invitation.accepted == 2


def test_receive_exits_0_for_what_would_never_pass(run, home):
    cases = {Receipt.NOT_OURS: OTHER_MAIL, Receipt.SET_ASIDE: b"\xff", Receipt.TOO_LARGE: b"x" * (MAX_BYTES + 9)}
    for receipt, raw in cases.items():
        done = run("receive", stdin=raw)
        assert (done.exit_code, done.output) == (0, f"{receipt.value}\n")


def test_receive_exits_75_for_what_might_pass(run, invitation, handler, tmp_path):
    handler.put_off = lambda raw: True
    for cause, done in {
        "database or the disk": run("receive", stdin=invitation.yes.raw),
        "PARCELLUS_MAIL_PIPE": run("receive", PARCELLUS_MAIL_PIPE="maybe"),
        "no database": run("receive", PARCELLUS_DATA_DIR=str(tmp_path / "elsewhere")),
        "--sendr": run("receive", "--sendr"),
    }.items():
        assert (done.exit_code, cause in done.stderr) == (75, True), done.stderr


def test_check_with_no_smtp_tries_the_maildir_and_leaves_nothing_behind(run, tmp_path):
    done = run("check")
    assert (done.exit_code, "read back" in done.output, "mail try" in done.output) == (0, True, True)
    assert not [*tmp_path.glob("data/mail/*/*"), *tmp_path.glob("data/mail-check*")]


def test_check_says_when_replies_have_no_route(run):
    with Forwarder(lambda *message: None) as post:
        done = run("check", **post.settings())
    assert done.exit_code == 1
    assert "Replies: FAILED. They have no route" in done.output


@pytest.mark.parametrize("serving", [False, True])
@pytest.mark.parametrize("route", ["IMAP", "the SMTP listener"])
def test_check_reads_its_message_back_whether_or_not_the_server_runs(run, route, serving, tmp_path, request):
    if route == "IMAP":
        dovecot = request.getfixturevalue("dovecot")
        settings, post = dovecot.settings(), Forwarder(lambda recipient, raw: dovecot.deliver(raw))
    else:
        port = free_port()
        settings, post = {"PARCELLUS_SMTP_LISTEN": f"127.0.0.1:{port}"}, Forwarder(to_listener(port))
    with post:
        if serving:
            request.addfinalizer(Server(tmp_path / "data", **settings, **post.settings()).start().kill)
        done = run("check", **settings, **post.settings())
    assert done.output.endswith(f"came back by {route}.\nThe + part: survived.\nMail works.\n")
    assert done.exit_code == 0


def test_check_follows_a_pipe_and_notices_a_lost_plus_part(run, tmp_path):
    env = Server(tmp_path / "data", PARCELLUS_MAIL_ADDRESS=SENDER, RECIPIENT=SENDER).env
    with Forwarder(lambda to, raw: subprocess.run([*COMMAND, "mail", "receive"], input=raw, env=env)) as post:
        done = run("check", PARCELLUS_MAIL_PIPE="on", **post.settings())
    assert done.exit_code == 0
    assert "came back by the pipe.\nThe + part: was removed on the way" in done.output


def test_check_names_the_step_that_failed(run, dovecot):
    def last_line(**settings):
        done = run("check", "--wait=1", **{**post.settings(), **dovecot.settings(), **settings})
        assert (done.exit_code, "hunter2" in done.output) == (1, False)
        return done.output.splitlines()[-1]

    with Forwarder(lambda to, raw: to == SENDER and dovecot.deliver(raw)) as post:
        assert last_line(PARCELLUS_IMAP_URL="pop3://x").startswith("Settings: FAILED. PARCELLUS_IMAP_URL")
        assert "refused the login" in last_line(**dovecot.settings(password="hunter23"))
        assert 'cannot open the folder "Nope"' in last_line(**dovecot.settings(folder="Nope"))
        assert last_line(SSL_CERT_FILE="/dev/null").startswith("Mailbox: FAILED.")
        assert last_line().startswith("The + part: FAILED.")
        post.deliver = lambda *message: None
        assert last_line().startswith("Replies: FAILED. Nothing came back in 1 s.")
        post.refuse_sender = "550 5.7.1 Not yours"
        assert last_line().startswith("Sending: FAILED.")


def test_try_shows_the_newest_mail_and_changes_nothing(run, invitation):
    done = run("try", "--to", "BO@example.org")
    assert "To: bo@example.org\nSubject: ann invites you" in done.output
    assert done.output.endswith("mail try --to bo@example.org WORDS\n")
    assert invitation.accepted == 0


def test_try_replies_and_shows_what_came_back_with_no_server_running(run, invitation):
    run("try", "--to", "bo@example.org", "yes")
    after = run("try", "--to", "cy@example.org", "yes").output.partition('Replied "yes"')[2]
    assert invitation.accepted == 2
    assert "To: cy@example.org\nSubject: Your turn to give" in after
    assert "New mail to ann@example.org: Your turn to give" in after


def test_try_lets_no_mail_steer_the_terminal(run, invitation, store):
    raw = "To: bo@example.org\nSubject: =?utf-8?q?a=1B]0;b=07?=\n"
    raw += "Content-Type: text/plain; charset=utf-8\n\n\x1bc\x9b\u202e"
    (store.settings.maildir / "cur" / "9999999999:2,S").write_bytes(raw.encode())
    assert "Subject: a?]0;b?\n\n?c??\n" in run("try").output


def test_try_says_why_it_has_nothing_to_show(run, home):
    assert "There is no mail in" in run("try").stderr
    assert "does not go to the Maildir" in run("try", PARCELLUS_SMTP_URL="smtp://localhost").stderr
