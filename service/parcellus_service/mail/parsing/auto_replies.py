"""Knowing mail that no person wrote, which must never move and never be answered."""

import re

from ...storage.ids import TOKEN_LENGTH
from .headers import Headers, decoded
from .parts import Part

_ROBOT_FIELDS = ("x-autoreply", "x-autorespond", "x-failed-recipients", "mailing-list")
# What mail programs put before a subject. They go by their own language, which need not be one of ours.
_AUTO_REPLY = re.compile(
    r"(?:auto(?:matic|mated)?[ -]?(?:reply|respons)|out of (?:the )?office"
    r"|abwesend|(?:nicht im|außer) (?:büro|haus)|нет на (?:месте|работе)|вне офиса|не в офисе)[^:]{0,12}:"
    # These mean nothing else, so they need no colon, and may follow a "Re:".
    r"|(?:\w{2,5}: ?)?\[?(?:abwesenheits(?:notiz|nachricht|meldung)|auto(?:matische)?[ -]?antwort"
    r"|авто(?:матический)?[ -]?ответ(?:чик)?|réponse automatique|respuesta automática|risposta automatica"
    r"|automatisch antwoord)(?:\]|\s*(?:[:(–—-]|$))",
    re.IGNORECASE,
)
_NO_REPLY = re.compile(r"(?<![a-z])(?:no|do[._-]?not)[._-]?reply|noreply|donotreply")
STATUS_TYPES = ("message/delivery-status", "message/global-delivery-status")


def is_machine(message: Part, return_path: str | None) -> bool:
    """By evidence other than the spelling of an address. `return_path` is None if unknown, and empty if null."""
    headers = message.headers
    return (
        return_path == ""
        or headers.keyword("auto-submitted") not in ("", "no")
        or headers.keyword("precedence") in ("bulk", "junk", "list", "auto_reply")
        or headers.keyword("x-apple-action") == "vacation"
        or any(map(headers.every, _ROBOT_FIELDS))
        or is_auto_reply(headers)
        or _is_report(message)
    )


def is_auto_reply(headers: Headers) -> bool:
    return bool(_AUTO_REPLY.match(decoded(headers.first("subject"))))


def is_daemon(address: str) -> bool:
    return _letters(address) in ("mailerdaemon", "maildaemon", "postmaster", "maildeliverysystem")


def is_ours(address: str, own_address: str) -> bool:
    local, _, domain = own_address.lower().rpartition("@")
    return bool(re.fullmatch(rf"{re.escape(local)}(?:\+\w{{{TOKEN_LENGTH}}})?@{re.escape(domain)}", address))


def is_no_reply(address: str) -> bool:
    return bool(_NO_REPLY.search(re.split("[@+]", address, maxsplit=1)[0]))


def _letters(address: str) -> str:
    return re.sub(r"[^a-z]", "", re.split("[@+]", address, maxsplit=1)[0])


def _is_report(message: Part) -> bool:
    return message.type == "multipart/report" or any(part.type in STATUS_TYPES for part in message.leaves())
