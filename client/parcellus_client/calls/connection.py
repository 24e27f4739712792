"""What all calls stand on: one server, one token, and the spelling of paths and bodies."""

import uuid
from typing import Any, Self
from urllib.parse import quote

from parcellus_client.address import DEFAULT_URL, bearer_token, server_url
from parcellus_client.transport import Transport


class Connection:
    def __init__(
        self, url: str = DEFAULT_URL, token: str | None = None, *, timeout: float = 10, retries: int = 3
    ) -> None:
        self._transport = Transport(server_url(url), timeout, retries)
        self._request = self._transport.request
        self.token = token

    @property
    def url(self) -> str:
        return self._transport.url

    @property
    def token(self) -> str | None:
        return self._transport.token

    @token.setter
    def token(self, token: str | None) -> None:
        self._transport.token = None if token is None else bearer_token(token)

    def close(self) -> None:
        self._transport.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def keyed(idempotency_key: str | None) -> dict[str, str]:
    """The header that makes a call which creates something safe to retry."""
    return {"Idempotency-Key": idempotency_key or uuid.uuid4().hex}


def segment(text: str) -> str:
    """`.` and `..` would be steps along the path, even escaped, so the server takes them with a tilde before."""
    return f"~{text}" if text in (".", "..") else quote(text, safe="", errors="backslashreplace")
