"""The log: one JSON object a line, or plain lines for a person at a terminal."""

import logging
import sys
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import msgspec

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    """Pass them as `extra={"fields": ...}`."""
    this_request = request_id.get()
    return {**({"request_id": this_request} if this_request else {}), **getattr(record, "fields", {})}


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage().encode(errors="backslashreplace").decode()
        line = {"time": datetime.fromtimestamp(record.created, UTC), "level": record.levelname.lower()}
        return msgspec.json.encode({**line, "message": message, **_fields(record)}).decode()


class PlainLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = "".join(f" {name}={value}" for name, value in _fields(record).items())
        return f"{self.formatTime(record)} {record.levelname} {record.getMessage()}{fields}"


def start_logging(as_json: bool) -> None:
    """Neither format prints a traceback, whose text could hold a card or a secret. See `failures.whereabouts`."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonLines() if as_json else PlainLines())
    logging.basicConfig(handlers=[handler], force=True)
    logging.getLogger("parcellus_service").setLevel(logging.INFO)
    # A full disk must not fill the error stream with complaints about itself.
    logging.raiseExceptions = False
