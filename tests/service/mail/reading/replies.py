"""Replies to read in tests."""

from email.message import EmailMessage

from parcellus_engine.rules.actions import Play
from parcellus_service.mail.parsing.incoming import parse
from parcellus_service.mail.reading.commands import TypedMove, Unclear

OURS = "games@parcellus.test"
KC = TypedMove(Play("KC"))


def raw(body, kind="text/plain; charset=utf-8", name="Ann Lee"):
    return f"From: {name} <ann@example.org>\nContent-Type: {kind}\n\n{body}".encode()


def read(message):
    return parse(message.as_bytes() if isinstance(message, EmailMessage) else message, OURS).read()


def text(body, **options):
    return read(raw(body, **options))


def page(body):
    return read(raw(body, "text/html; charset=utf-8"))


def nothing(reading):
    return isinstance(reading, Unclear)
