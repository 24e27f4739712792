"""The one path by which every request goes out."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from time import sleep
from typing import Any, TypeVar

import requests

from parcellus_client.answer import Json
from parcellus_client.errors import NotReached, Refused

T = TypeVar("T")

FIRST_PAUSE = 0.2
# A longer Retry-After is the caller's to sit out, or not.
LONGEST_PAUSE = 10.0
PASSING_STATUSES = (429, 502, 503, 504)


@dataclass
class Transport:
    url: str
    timeout: float
    retries: int
    token: str | None = field(default=None, repr=False)
    session: requests.Session = field(default_factory=requests.Session)

    def request(
        self,
        method: str,
        path: str,
        read: Callable[[Any], T],
        *,
        query: Mapping[str, Any] | None = None,
        body: Json | None = None,
        headers: Mapping[str, str] | None = None,
        wait: float = 0,
        repeatable: bool = False,
        ready_within: float | None = None,
        as_csv: bool = False,
    ) -> T:
        """Send a request and `read` its answer. A GET or a `repeatable` one is retried after a passing fault.

        With `ready_within`, a 202 means "not yet", and is asked again until the pauses add up to that many seconds.
        """
        retries = self.retries if repeatable or method == "GET" else 0
        attempt = 0
        while True:
            pause = min(FIRST_PAUSE * 2 ** min(attempt, 10), LONGEST_PAUSE)
            try:
                response = self.session.request(
                    method,
                    f"{self.url}/v1{path}",
                    params=query,
                    json=body,
                    headers=headers,
                    auth=self._sign,
                    timeout=(self.timeout, self.timeout + wait),
                    allow_redirects=False,
                )
            except (requests.RequestException, ValueError) as error:
                if attempt >= retries or isinstance(error, requests.exceptions.SSLError | ValueError):
                    raise NotReached(f"Could not reach the server at {self.url}: {_cause(error)}.") from error
            else:
                pause = max(pause, _retry_after(response) or 0)
                if response.status_code == 202 and ready_within is not None:
                    if ready_within <= 0:
                        raise NotReached(f"The server at {self.url} is still working that out. Ask again later.")
                    sleep(pause := min(pause, ready_within))
                    ready_within, attempt = ready_within - pause, 0
                    continue
                if response.status_code not in PASSING_STATUSES or attempt >= retries or pause > LONGEST_PAUSE:
                    return self._answer(response, read, as_csv)
            sleep(pause)
            attempt += 1

    def csv(self, path: str) -> bytes:
        return self.request("GET", path, bytes, as_csv=True)

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        # As `auth` and not a plain header, which requests would replace with an entry of ~/.netrc.
        if self.token:
            request.headers["Authorization"] = f"Bearer {self.token}"
        return request

    def _answer(self, response: requests.Response, read: Callable[[Any], T], as_csv: bool) -> T:
        status = response.status_code
        if response.is_redirect:
            raise NotReached(f"{self.url} redirects to {response.headers['Location']}. Use the server's own URL.")
        if as_csv and status == 200 and response.headers.get("Content-Type", "").startswith("text/csv"):
            return read(response.content)
        try:
            raw = response.json() if response.content else {}
            if status < 300 and not as_csv:
                return read(raw)
            refusal = Refused(raw, _retry_after(response))
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise NotReached(f"{self.url} answered HTTP {status}, but not as a Parcellus server does.") from error
        raise refusal

    def close(self) -> None:
        self.session.close()


def _retry_after(response: requests.Response) -> float | None:
    value = response.headers.get("Retry-After", "").strip()
    try:
        if value.isdigit():
            return float(value)
        return max(0.0, (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds())
    except (ValueError, TypeError):
        return None


def _cause(error: BaseException) -> str:
    """The system's own few words, from under the layers that requests and urllib3 wrap them in."""
    if isinstance(error, requests.Timeout):
        return "no answer in time"
    if isinstance(error, ValueError):
        return "the request has a URL or value that cannot be sent"
    while inner := error.__cause__ or error.__context__:
        error = inner
    return str(getattr(error, "strerror", None) or error).rstrip(".")
