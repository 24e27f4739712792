"""A route is declared once. Its declaration checks each request and writes the OpenAPI document."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from types import MappingProxyType
from typing import Any

import msgspec
from flask import Request, Response, request
from marshmallow import Schema

from ..games.store.card_table import CardTable
from ..games.views.game_view import GameView, game_view
from ..games.views.viewer import Viewer, viewer_at
from ..limits import REQUESTS_OF_TOKEN
from ..players.tokens import digest, token_holder
from ..refusals.channels import NothingThere, Unauthenticated
from ..refusals.values import Invalid
from ..responses import no_content
from ..schemas.checking import Body, checked
from ..schemas.path_names import name_at
from ..seasons.sheets import Sheet
from ..storage.store import Store
from ..wording import _
from .bodies import NOT_TEXT, read_json
from .outputs import Output
from .queries import MAX_HEADER

IDEMPOTENCY_KEY = "Idempotency-Key"


@dataclass(slots=True)
class Call:
    """A request that has passed its route's checks. On an open route, `player_id` and `token` are empty."""

    store: Store
    request: Request
    player_id: str = ""
    token: str = ""
    body: Any = None
    query: Any = None
    answer_headers: dict[str, str] = field(default_factory=lambda: {"Cache-Control": "no-store"})

    def idempotency_key(self) -> str | None:
        key = self.request.headers.get(IDEMPOTENCY_KEY) or None
        if key and (len(key) > MAX_HEADER or "\0" in key):
            raise Invalid.at(IDEMPOTENCY_KEY, _("Must be at most {most} characters, with no NUL.", most=MAX_HEADER))
        return key

    def authenticate(self) -> None:
        self.player_id, self.token = _authenticate(self.store, self.request)

    def viewer(self, table: CardTable) -> Viewer:
        return viewer_at(table, self.player_id)

    def view(self, table: CardTable) -> GameView:
        return game_view(table, self.viewer(table))


@dataclass(frozen=True, slots=True)
class NotYet:
    """What a route that `takes_time` returns until it has its answer."""

    detail: str
    retry_seconds: int


Handler = Callable[..., Any]


@dataclass(frozen=True)
class Route:
    """The handler's name is the operation's id, and its docstring the summary and description."""

    handler: Handler
    method: str
    path: str
    answer: type[Output] | None
    status: int = 200
    body: Body | None = None
    query: Schema | None = None
    headers: dict[str, str] = field(default_factory=dict)
    refusals: tuple[str, ...] = ()
    open: bool = False
    # An open route that does more for someone who sends a token.
    takes_token: bool = False
    # It answers 202 while its answer is worked out.
    takes_time: bool = False
    # For a route that answers with a `Sheet` and not with JSON: an example of its CSV.
    csv: str | None = None

    def respond(self, store: Store, **path: str) -> Response:
        incoming: Request = request._get_current_object()  # type: ignore[attr-defined]
        call = Call(store, incoming)
        if not self.open:
            call.authenticate()
        if any(map(NOT_TEXT.search, path.values())):
            raise NothingThere(_("Nothing has an id with a NUL in it."))
        if "name" in path:
            path["name"] = name_at(path["name"])
        if self.query:
            call.query = _read_query(self.query, incoming) if incoming.query_string else _defaults(self.query)
        if self.body:
            call.body = checked(self.body, read_json(incoming))
        answer = self.handler(call, **path)
        if isinstance(answer, Sheet):
            return Response(answer.content, self.status, call.answer_headers | answer.headers)
        if self.answer is None:
            return no_content(call.answer_headers)
        status = self.status
        if isinstance(answer, NotYet):
            call.answer_headers["Retry-After"] = str(answer.retry_seconds)
            answer, status = {"detail": answer.detail}, 202
        return Response(msgspec.json.encode(answer), status, call.answer_headers, content_type="application/json")


class Routes(list[Route]):
    def __init__(self, tag: str) -> None:
        self.tag = tag

    def add(self, method: str, path: str, answer: type[Output] | None, **details: Any) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.append(Route(handler, method, path, answer, **details))
            return handler

        return declare


def _authenticate(store: Store, incoming: Request) -> tuple[str, str]:
    scheme, _space, token = incoming.environ.get("HTTP_AUTHORIZATION", "").strip().partition(" ")
    token = token.strip()
    if scheme.lower() != "bearer" or not token:
        raise Unauthenticated(_("Send the header `Authorization: Bearer TOKEN`. Signing up gives a token."))
    store.limits.spend(REQUESTS_OF_TOKEN, digest(token))
    with store.read() as tx:
        player_id = incoming.environ["parcellus.player"] = token_holder(tx, token)
    if player_id is None:
        raise Unauthenticated(_("This server does not take that token: it is mistyped, revoked or blocked."))
    return player_id, token


@cache
def _defaults(schema: Schema) -> Mapping[str, Any]:
    return MappingProxyType(checked(schema, {}))


def _read_query(schema: Schema, incoming: Request) -> Any:
    given = {}
    for name in schema.fields:
        values = set(incoming.args.getlist(name)) - {""}
        if len(values) > 1:
            raise Invalid.at(name, _("Given twice, with different values."))
        if any(map(NOT_TEXT.search, values)):
            raise Invalid.at(name, _("Holds a NUL, which is not text."))
        if values:
            given[name] = values.pop()
    return checked(schema, given)
