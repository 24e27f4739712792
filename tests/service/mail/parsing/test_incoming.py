"""What the header tells: who wrote, and under which token."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parcellus_service.mail.parsing.incoming import Unreadable, parse
from parcellus_service.mail.reading.commands import Command
from tests.service.mail.reading.replies import KC, NO_TURN, OURS, PLAY
from tests.support.needs import public_mail

A, B, C, D, E = (letter * 20 for letter in "abcde")
NOTICE = "0123456789abcdef"


def heard(*fields, **envelope):
    return parse(("\r\n".join(fields) + "\r\n\r\nKC\r\n").encode(), OURS, **envelope)


def test_the_token_is_looked_for_in_order():
    fields = [
        f"To: Parcellus <Games+{B.upper()}@parcellus.test>",
        f"In-Reply-To: <{C}.{NOTICE}@parcellus.test>",
        f"Subject: =?utf-8?q?Re:_K=E2=99=A3_[{D[:9]}?=\r\n =?utf-8?q?{D[9:]}]?=",
        f"References: <game.x@parcellus.test> <{A}.{NOTICE}@parcellus.test>\r\n <{E}.{NOTICE}@parcellus.test>",
    ]
    assert heard(*fields, recipients=["bo@example.org", f"games+{A}@parcellus.test"]).token == A
    assert [heard("X: y", *fields[lost:], recipients=[OURS]).token for lost in range(5)] == [B, C, D, E, None]
    assert heard(f"Delivered-To: games+{A}@parcellus.test", *fields).token == A


@pytest.mark.parametrize("to", [f"bo+{A}@example.org", f"games+{A}a@parcellus.test", f"games+{'i' * 20}@x.test"])
def test_other_plus_addresses_hold_no_token(to):
    assert heard(f"To: {to}", f"In-Reply-To: <{NOTICE}@parcellus.test>").token is None


def test_the_token_is_not_in_the_repr():
    assert A not in repr(heard(f"Subject: [{A}]"))


@pytest.mark.parametrize(
    "field",
    [
        "Return-Path: <>",
        "Auto-Submitted: auto-replied; x=y",
        "Content-Type: Multipart/Report",
        "Precedence: Bulk",
        "X-Autoreply:",
        "X-Apple-Action: VACATION",
        "From: Us <GAMES@parcellus.test>",
        "Subject: Automatic reply: Your turn",
        "Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\nContent-Type: message/delivery-status",
    ],
)
def test_a_machine_is_known(field):
    assert heard(field).machine


@pytest.mark.parametrize(
    "field",
    [
        "From: No_Reply@example.org",
        "From: shop-do-not-reply@example.org",
        "From: MAILER-DAEMON <>",
        "From: post.master@example.org (Post)",
        "From MAILER-DAEMON Mon Jan  4 10:00:00 2027\r\nTo: x",
    ],
)
def test_the_spelling_of_an_address_makes_no_machine(field):
    assert (heard(field).machine, heard(field).robot_address) == (False, True)


def test_a_person_may_be_called_reply():
    mail = heard("From: Bruno <Bruno.Reply@example.org>")
    assert (mail.author, mail.robot_address) == ("bruno.reply@example.org", False)


def test_the_mail_that_is_answered_is_the_newest_of_ours():
    older, newer = "a" * 16, "b" * 16
    thread = f"References: <{A}.{older}@parcellus.test> <{newer}@parcellus.test> <{NOTICE}@example.org>"
    assert heard(f"In-Reply-To: <{A}.{NOTICE}@parcellus.test>", thread).answers == NOTICE
    assert heard("In-Reply-To: <draft@example.org>", thread).answers == newer
    assert heard("To: x").answers is None


def test_the_digest_follows_the_words_and_not_their_encoding():
    again = parse(b"Received: x\nContent-Transfer-Encoding: base64\n\nS0M=\n", OURS)
    assert heard("To: x").text_digest() == again.text_digest() != parse(b"To: x\n\nQC", OURS).text_digest()


def test_a_person_is_no_machine():
    mail = heard("From ann@example.org Mon Jan  4", "From: Postmaster <ann@example.org>", "Auto-Submitted: no (me)")
    assert (mail.machine, mail.read(NO_TURN).command) == (False, KC)
    assert heard(f"From: {OURS}").machine


def test_the_envelope_says_whether_the_path_is_null():
    assert [heard("To: x", sender=path).machine for path in ("", "<>", "a@example.org", None)] == [1, 1, 0, 0]


def test_the_public_machines_and_people():
    def machine(path):
        mail = parse(path.read_bytes(), OURS)
        return mail.machine or mail.robot_address

    assert [path.name for path in public_mail("sisimai/automatic/*") if not machine(path)] == []
    assert [path.name for path in public_mail("sisimai/human/*") + public_mail("talon/eml/*") if machine(path)] == []


@pytest.mark.parametrize(
    ("value", "name"),
    [
        ('"Lee, \\"Ann\\"" <a@example.org>', 'Lee, "Ann"'),
        ("=?iso-8859-1?Q?Zo=EB?= =?utf-8?b?IExlZQ==?= <a@example.org>", "Zoë Lee"),
        ("Zoë <a@example.org>", "Zoë"),
        ("a@example.org (Ann)", "Ann"),
        ("=?nonsense?q?Ann=0D=0ABcc=1B?= <a@example.org>", "Ann Bcc"),
        ("a@example.org", None),
    ],
)
def test_the_senders_name(value, name):
    assert heard(f"From: {value}").sender_name == name


def test_only_a_safe_message_id_is_kept():
    assert heard("Message-Id:\r\n <a+b=c/$@[10.0.0.1]>").message_id == "<a+b=c/$@[10.0.0.1]>"
    for value in ("<a b@c>", "<é@c>", "<a\rBcc:x@c>", f"<{'a' * 999}@c>", "<=?utf-8?q?=0A?=@c>", "<>", ""):
        assert heard(f"Message-ID: {value}").message_id is None


def test_a_broken_header_is_still_read():
    mail = heard("To: <<(((", "no field", "From: " + "(" * 5000, "Content-Type: ;;=*'", "Subject: =?x?b?é?=")
    assert mail.read(NO_TURN).command == KC
    assert parse(b"Subject: KC", OURS).read(NO_TURN).command is None


@pytest.mark.parametrize("junk", [b"", b"KC", b"\x89PNG\r\n\x1a\n\0\0"])
def test_what_is_no_mail_is_unreadable(junk):
    with pytest.raises(Unreadable):
        parse(junk, OURS)


_PIECES = (
    "\n|\n|\n\n|\r|\r\n| |\0|\nFrom: |\nSubject: |\nContent-Type: |text/html|text/plain|multipart/mixed|; boundary=b"
    "|multipart/alternative|message/delivery-status|\n--b\n|\n--b--|; charset=|; charset*=|; name*0*=|; name*=|'|\""
    "|utf-16|iso-2022-jp|utf-7|+2AA-|\x1b$B|; format=flowed|\nContent-Transfer-Encoding: |base64|quoted-printable"
    "|uuencode|begin 644 x\n|=?utf-8?b?|=?|?=|<|>|<b|<!--|</|&#|&#x110000;|<blockquote>|KC|play | then |name |away 9"
    "|(|)|@|-- |postmaster@x|\nAction: failed|\nFinal-Recipient: |\nReturn-Path: <>"
)


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from([piece.encode() for piece in _PIECES.split("|")]) | st.binary(max_size=4), max_size=50))
@pytest.mark.slow
def test_no_bytes_crash_the_reader(pieces):
    for start in (b"", b"Content-Type: text/html\n\n", b"Content-Type: multipart/mixed; boundary=b\n\n--b"):
        with suppress(Unreadable):
            mail = parse(start + b"".join(pieces), OURS)
            reading = mail.read(PLAY)
            assert isinstance(reading.command, Command | None)
            assert (reading.talk + reading.kept_back + (reading.unclear.words if reading.unclear else "")).isprintable()
            assert (mail.sender_name or "").isprintable()
            assert mail.machine or mail.robot_address or mail.bounce() is None
            mail.bounce()
