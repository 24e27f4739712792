"""The messages that `mail check` sends to our own address.

Another process may be the one to receive a probe. It says so in a file that the check has made in the data folder.
"""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from email.utils import format_datetime
from pathlib import Path

from ...settings import Settings

_HEAD_BYTES = 64 * 1024
_NAME = re.compile(rb"^X-Parcellus-Check: *([0-9a-f]{20})\s*$", re.MULTILINE | re.IGNORECASE)
_DELIVERED_TO = re.compile(rb"^(?:Delivered-To|X-Delivered-To|X-Original-To|Envelope-To):.*", re.MULTILINE | re.I)
_TO = re.compile(rb"^To:.*", re.MULTILINE | re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Sighting:
    route: str
    plus_kept: bool


@dataclass(frozen=True, slots=True)
class Probe:
    # As long as a token, so that the address is as long as a reply address.
    name: str
    address: str
    file: Path

    def message(self, sender: str, now: datetime) -> bytes:
        lines = [
            f"From: Parcellus <{sender}>",
            f"To: {self.address}",
            f"Subject: Parcellus mail check [{self.name}]",
            f"Date: {format_datetime(now)}",
            f"Message-ID: <check.{self.name}@{sender.rpartition('@')[2]}>",
            "Auto-Submitted: auto-generated",
            f"X-Parcellus-Check: {self.name}",
            "",
            "parcellus-server mail check sent this to test the mail settings. It can be deleted.",
            "",
        ]
        return "\r\n".join(lines).encode()

    def sighting(self) -> Sighting | None:
        first, whole, _ = self.file.read_text().partition("\n")
        plus, _, route = first.partition(" ")
        return Sighting(route, plus == "kept") if whole else None


@contextmanager
def awaited_probe(settings: Settings, plus: bool) -> Iterator[Probe]:
    name = secrets.token_hex(10)
    local, _, domain = settings.mail_address.rpartition("@")
    probe = Probe(name, f"{local}+{name}@{domain}" if plus else settings.mail_address, _file(settings, name))
    probe.file.touch(mode=0o600)
    try:
        yield probe
    finally:
        probe.file.unlink()


def note_probe(settings: Settings, route: str, raw: bytes, recipients: Sequence[str] = ()) -> bool:
    """Whether this is a probe that a check is waiting for."""
    head = raw[:_HEAD_BYTES].replace(b"\r\n", b"\n").partition(b"\n\n")[0]
    if not (found := _NAME.search(head)):
        return False
    name = found[1].decode().lower()
    headers = _DELIVERED_TO.findall(head) or _TO.findall(head)
    addresses = " ".join(recipients) or b" ".join(headers).decode(errors="replace")
    try:
        with _file(settings, name).open("r+") as file:
            file.write(f"{'kept' if f'+{name}@' in addresses.lower() else 'lost'} {route}\n")
    except OSError:
        return False
    return True


def _file(settings: Settings, name: str) -> Path:
    return settings.data_dir / f"mail-check.{name}"
