"""The HTTP stack: gevent's WSGI server, in which a waiting long poll costs one small greenlet."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from io import BytesIO
from typing import Any
from wsgiref.types import WSGIApplication

import gevent
from gevent import pywsgi
from gevent.pool import Pool

from ..api.languages import language_headers
from ..api.problems import MEDIA_TYPE, problem_body
from ..limits import MAX_BODY_BYTES, check_body_size
from ..ports import ACCEPT_PAUSE_SECONDS, warn_of_failed_accept
from ..refusals import Refusal
from ..refusals.channels import Malformed, TooSlow, UrlTooLong
from ..wording import _
from ..wording.catalogues import best_accepted, language_of
from ..wording.language import speaking
from ..wording.refusals import explain

# From a request's first line to the end of its body.
REQUEST_SECONDS = 10.0
# Longer than proxies keep an idle connection, so that it is they who close it.
IDLE_SECONDS = 75.0
_DRAIN_SECONDS = 2.0
# gevent reads no more of a request's first line than this.
_MAX_LINE = 8192

log = logging.getLogger(__name__)


class Handler(pywsgi.WSGIHandler):
    """The body is read here, within bounds of size and time, before the app sees the request."""

    def handle(self) -> None:
        with suppress(OSError):
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # For a client that does not read its answer.
            self.socket.settimeout(IDLE_SECONDS)
            try:
                while self._take_request():
                    # Without a pause, a client that keeps its connection busy would starve the rest.
                    gevent.sleep(1e-6)
            except Refusal as refusal:
                self._refuse(refusal)
        self.rfile.close()

    def _take_request(self) -> bool:
        """Returns whether the connection stays open."""
        if not self.rfile.peek(1):
            return False
        with _in_time():
            self._read_head()
            body = self._read_body()
        assert self.environ is not None
        self.environ.update({"wsgi.input": BytesIO(body), "wsgi.input_terminated": True})
        self.application = self.server.application
        self.handle_one_response()
        return not self.close_connection and not self.rfile.closed

    def _read_head(self) -> None:
        self.requestline = self.read_requestline()
        if len(self.requestline) >= _MAX_LINE:
            raise UrlTooLong(_("The URL is too long."))
        try:
            if self.read_request(self.requestline):
                self.environ = self.get_environ()
                return
        except Exception as error:
            if isinstance(error, OSError):
                raise
        raise Malformed(_("The request is not valid HTTP, or its headers are too long."))

    def _read_body(self) -> bytes:
        assert self.wsgi_input is not None
        check_body_size(self.content_length)
        try:
            body: bytes = self.wsgi_input.read(MAX_BODY_BYTES + 1)
        except OSError:
            raise Malformed(_("The body broke off before its end.")) from None
        check_body_size(len(body))
        return body

    def _refuse(self, refusal: Refusal) -> None:
        """The request has not been read to its end, so its connection has to close."""
        accepted = self.environ.get("HTTP_ACCEPT_LANGUAGE", "") if self.environ else ""
        with speaking(language_of(code := best_accepted(accepted))):
            status, body = refusal.status, problem_body(refusal.status, refusal.code, explain(refusal))
        head = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\nConnection: close\r\nContent-Type: {MEDIA_TYPE}"
        if accepted:
            head += "".join(f"\r\n{name}: {value}" for name, value in language_headers(code))
        if self.environ and (cors := getattr(self.server.application, "extensions", {}).get("parcellus_cors")):
            head += "".join(f"\r\n{name}: {value}" for name, value in cors.for_unread(self.environ))
        self.socket.sendall(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
        self.socket.shutdown(socket.SHUT_WR)
        # Closing on a client that is still sending would reset the connection, and lose it the answer.
        with _for_at_most(_DRAIN_SECONDS):
            while self.socket.recv(1 << 16):
                gevent.sleep(1e-6)

    def log_request(self) -> None:
        """Request lines can hold secrets, so gevent logs none of them."""

    def log_error(self, msg: str, *args: Any) -> None:
        """These messages quote the request too."""

    def handle_error(self, *failure: Any) -> None:
        """The app answers its own faults, so this is a client that has gone. gevent would print its request."""
        self.close_connection = True


def _for_at_most(seconds: float) -> gevent.Timeout:
    """The block is then left quietly."""
    return gevent.Timeout(seconds, False)  # type: ignore[arg-type]


@contextmanager
def _in_time() -> Iterator[None]:
    with _for_at_most(REQUEST_SECONDS):
        yield
        return
    raise TooSlow(_("The request did not arrive within {seconds:g} seconds.", seconds=REQUEST_SECONDS))


class _Server(pywsgi.WSGIServer):
    def do_read(self) -> Any:
        """Accepts a connection. gevent would print a traceback for each try that fails."""
        try:
            accepted = super().do_read()
        except OSError as error:
            if self.is_fatal_error(error):
                raise
            warn_of_failed_accept(self.socket, error)
            self.stop_accepting()
            gevent.spawn_later(ACCEPT_PAUSE_SECONDS, self._accept_again)
            return None
        if accepted and self.pool is not None and self.pool.size == len(self.pool) + 1:
            log.warning(
                "%d connections are open, and more have to wait. To take more, raise the limit on open files.",
                self.pool.size,
            )
        return accepted

    def _accept_again(self) -> None:
        if self.started:
            self.start_accepting()


def http_server(listener: socket.socket, app: WSGIApplication, most: int | None = None) -> pywsgi.WSGIServer:
    listener.setblocking(False)
    # With a pool, stopping waits for the requests that are under way.
    return _Server(listener, app, spawn=Pool(most), handler_class=Handler, log=None)
