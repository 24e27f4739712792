"""The OpenAPI document, made from the routes and their schemas. `make spec` writes it to `openapi.yaml`."""

import inspect
import json
import re
from collections.abc import Iterable
from functools import cache
from http import HTTPStatus
from importlib.metadata import version
from itertools import groupby
from typing import Any

import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin

from ..refusals.codes import CODES
from ..schemas import actions
from . import outputs, queries
from .all_routes import ALL_ROUTES
from .problems import MEDIA_TYPE, problem_body
from .routing import Route

_PATH_PARAMETER = re.compile(r"<(\w+)>")
_ABOUT = (
    "Three people play a 24-card game over days. `you.turn.actions` lists every legal answer, ready to post back, so "
    "a client needs no rules. Times are RFC 3339 in UTC. Every error is problem+json with a stable `code`, and a "
    "refusal changes nothing. Sentences for people follow `Accept-Language`, and are in English without it."
)


def _link(operation: str, parameter: str, **more: Any) -> dict[str, Any]:
    return {operation: {"operationId": operation, "parameters": {parameter: "$response.body#/id"}, **more}}


_ANSWER_TURN = _link("act", "game_id", requestBody="$response.body#/you/turn/actions/0")
# Where an operation's answer leads.
_SEQUELS: dict[str, dict[str, Any]] = {
    "create_game": {
        "headers": {"Location": {"description": "The game's path.", "required": True, "schema": {"type": "string"}}},
        "links": {**_link("get_game", "game_id"), **_link("list_events", "game_id"), **_ANSWER_TURN},
    },
    "start_season": {"links": _link("get_season", "season_id")},
    "act": {"links": _ANSWER_TURN},
    "say": {
        "links": {
            "delete_message": {
                "operationId": "delete_message",
                "parameters": {"game_id": "$request.path.game_id", "message_id": "$response.body#/id"},
            }
        }
    },
    "subscribe_to_push": {"links": _link("remove_push_subscription", "subscription_id")},
    "create_token": {"links": _link("revoke_token", "token_id")},
}


@cache
def openapi_yaml(server: str | None = None) -> str:
    """With no `server`, a reader takes the paths to begin at the root of the host that gave the document."""
    spec = APISpec(
        "Parcellus",
        version("parcellus"),
        "3.1.0",
        plugins=[MarshmallowPlugin()],
        info={"description": _ABOUT, "license": {"name": "MIT", "identifier": "MIT"}},
        security=[{"token": []}],
        tags=[{"name": routes.tag} for routes in ALL_ROUTES],
    )
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    for schema in actions.SCHEMAS.values():
        spec.components.schema(type(schema).__name__, schema=schema)
    for routes in ALL_ROUTES:
        for route in routes:
            path = _PATH_PARAMETER.sub(r"{\1}", route.path)
            spec.path(path, operations={route.method.lower(): _operation(route, routes.tag)})
    document = spec.to_dict()
    for operation in (operation for path in document["paths"].values() for operation in path.values()):
        for parameter in operation.get("parameters", ()):
            if parameter["in"] == "query":
                _allow_empty(parameter)
    refs = {kind: f"#/components/schemas/{type(schema).__name__}" for kind, schema in actions.SCHEMAS.items()}
    document["components"]["schemas"][actions.AnyAction.__name__] = {
        "oneOf": [{"$ref": ref} for ref in refs.values()],
        "discriminator": {"propertyName": "type", "mapping": refs},
    }
    head = {"openapi": document["openapi"], "info": document["info"]}
    if server:
        head["servers"] = [{"url": server}]
    # Through JSON, so that shared examples are written out instead of becoming YAML aliases.
    plain = json.loads(json.dumps({**head, **document}))
    return yaml.dump(
        plain, Dumper=getattr(yaml, "CSafeDumper", yaml.SafeDumper), sort_keys=False, allow_unicode=True, width=110
    )


def refusal_codes() -> dict[str, list[str]]:
    """By operation id. The document has these only as prose."""
    return {route.handler.__name__: _codes_of(route) for routes in ALL_ROUTES for route in routes}


def _operation(route: Route, tag: str) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(route.handler) or "").partition("\n\n")
    path_names = _PATH_PARAMETER.findall(route.path)
    text = {"type": "string"}
    parameters: list[dict[str, Any]] = [{"in": "path", "name": name, "schema": text} for name in path_names]
    if "name" in path_names:
        parameters[path_names.index("name")]["description"] = "The names `.` and `..` are written `~.` and `~..`."
    short = {**text, "maxLength": queries.MAX_HEADER, "pattern": r"^[^\x00]*$"}
    parameters += [
        {"in": "header", "name": name, "description": about, "schema": short} for name, about in route.headers.items()
    ]
    success: dict[str, Any] = {"description": HTTPStatus(route.status).phrase}
    if route.answer:
        success["content"] = {"application/json": {"schema": route.answer, "example": route.answer.example}}
    if route.csv:
        success.update(_file(route.csv))
    success.update(_SEQUELS.get(route.handler.__name__, {}))
    operation: dict[str, Any] = {"operationId": route.handler.__name__, "tags": [tag], "summary": summary}
    if description:
        operation["description"] = " ".join(description.split())
    if route.open:
        operation["security"] = [{}, {"token": []}] if route.takes_token else []
    if route.query:
        parameters.append({"in": "query", "schema": route.query})
    if parameters:
        operation["parameters"] = parameters
    if route.body:
        content = {"application/json": {"schema": route.body, "example": route.body.example}}
        operation["requestBody"] = {"required": True, "content": content}
    not_yet = {"202": _not_yet()} if route.takes_time else {}
    return {**operation, "responses": {str(route.status): success, **not_yet, **_refusals(_codes_of(route))}}


def _file(example: str) -> dict[str, Any]:
    text = {"type": "string"}
    named = {"description": "The file's name.", "required": True, "schema": text}
    return {"headers": {"Content-Disposition": named}, "content": {"text/csv": {"schema": text, "example": example}}}


def _not_yet() -> dict[str, Any]:
    wait = {"description": "The seconds after which to ask again.", "required": True, "schema": {"type": "integer"}}
    content = {"schema": outputs.Note, "example": {"detail": "It is being worked out."}}
    return {"description": "Not yet.", "headers": {"Retry-After": wait}, "content": {"application/json": content}}


def _codes_of(route: Route) -> list[str]:
    """In order of status."""
    codes = {*route.refusals, "rate_limited", "unavailable"}
    if not route.open or route.takes_token:
        codes.add("unauthenticated")
    if _PATH_PARAMETER.search(route.path):
        codes.add("not_found")
    if route.query:
        codes.add("invalid")
    if route.body:
        codes |= {"malformed", "too_large", "invalid"}
    return [code for code in CODES if code in codes]


def _allow_empty(parameter: dict[str, Any]) -> None:
    """`?status=` is the same as leaving it out."""
    parameter["allowEmptyValue"] = True
    if "enum" in parameter["schema"]:
        parameter["schema"]["enum"] = [*parameter["schema"]["enum"], ""]


def _refusals(codes: Iterable[str]) -> dict[str, Any]:
    responses = {}
    for status, group in groupby(codes, key=lambda code: CODES[code].status):
        alike = list(group)
        example = json.loads(problem_body(status, alike[0], CODES[alike[0]].meaning))
        responses[str(status)] = {
            "description": " ".join(f"`{code}`: {CODES[code].meaning}" for code in alike),
            "content": {MEDIA_TYPE: {"schema": outputs.Problem, "example": example}},
        }
    return responses
