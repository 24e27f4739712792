"""The API speaks the language of `Accept-Language`, whoever calls, so a program that sends none gets English."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from ..wording.catalogues import best_accepted, language_of
from ..wording.language import speaking, spoken


class Languages:
    """Around the app, so that errors are translated too, and so that no request leaves its language to the next."""

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if not environ.get("PATH_INFO", "").startswith("/v1/"):
            # A page chooses for itself.
            with speaking(spoken()):
                return self._app(environ, start_response)
        if not (header := environ.get("HTTP_ACCEPT_LANGUAGE")):
            return self._app(environ, start_response)
        code = best_accepted(header)

        def start_with_ours(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            return start_response(status, [*headers, *language_headers(code)], *failure)

        with speaking(language_of(code)):
            return self._app(environ, start_with_ours)


def language_headers(code: str) -> list[tuple[str, str]]:
    return [("Content-Language", code.replace("_", "-")), ("Vary", "Accept-Language")]
