"""The API reference, drawn from the OpenAPI document."""

import json
import re
from functools import cache, lru_cache
from typing import Any

import yaml
from flask import Blueprint, render_template
from markupsafe import Markup, escape

from ...refusals.codes import CODES
from ...wording.language import ENGLISH, speaking
from .. import session
from ..api_facts import api_facts

Node = dict[str, Any]

_LIMITS = {
    "minimum": "at least {:g}",
    "maximum": "at most {:.10g}",
    "minLength": "length at least {}",
    "maxLength": "length at most {}",
    "minItems": "at least {} items",
    "maxItems": "at most {} items",
}

blueprint = Blueprint("reference", __name__)


@blueprint.get("/docs")
def reference_page() -> str:
    api_url = session.store().settings.public_url + api_facts().prefix
    with speaking(ENGLISH):
        body = _body(api_facts().openapi_yaml(), api_url)
    return render_template("reference.html", body=body)


@lru_cache(maxsize=1)
def _body(document: str, api_url: str) -> Markup:
    """It costs twenty moves to draw, and is the same for every visitor."""
    spec = parsed_spec(document)
    operations = [
        {**operation, "method": method.upper(), "path": path}
        for path, methods in spec["paths"].items()
        for method, operation in methods.items()
    ]
    body = render_template(
        "reference_body.html",
        info=spec["info"],
        tags={tag["name"]: [each for each in operations if tag["name"] in each["tags"]] for tag in spec["tags"]},
        schemas=dict(sorted(spec["components"]["schemas"].items())),
        errors=sorted({error for operation in operations for error in _errors(operation)}),
        api_url=api_url,
        errors_of=_errors,
        type_of=_type,
        limits_of=_limits,
        prose=_prose,
        as_json=lambda example: json.dumps(example, indent=2, ensure_ascii=False),
    )
    return Markup(body)


@cache
def parsed_spec(document: str) -> Node:
    spec: Node = yaml.load(document, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return spec


def _errors(operation: Node) -> list[tuple[int, str, str]]:
    """Status, code and meaning."""
    codes = api_facts().refusal_codes[operation["operationId"]]
    return [(CODES[code].status, code, CODES[code].meaning) for code in codes]


def _type(schema: Node) -> Markup:
    if "$ref" in schema:
        return Markup('<a href="#schema-{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    if choices := schema.get("oneOf") or schema.get("anyOf") or schema.get("allOf"):
        return Markup(" and " if "allOf" in schema else " or ").join(map(_type, choices))
    kinds = schema.get("type", "any")
    return Markup(" or ").join(_kind(kind, schema) for kind in ([kinds] if isinstance(kinds, str) else kinds))


def _kind(kind: str, schema: Node) -> Markup:
    if kind == "array":
        return Markup("array of {}").format(_type(schema.get("items", {})))
    if kind == "object" and isinstance(values := schema.get("additionalProperties"), dict):
        return Markup("object of {}").format(_type(values))
    return escape(f"{kind} ({schema['format']})" if "format" in schema and kind != "null" else kind)


def _limits(schema: Node) -> Markup:
    notes = [words.format(schema[key]) for key, words in _LIMITS.items() if key in schema]
    if values := [value for value in schema.get("items", schema).get("enum", ()) if value]:
        notes.insert(0, ("one of " if len(values) > 1 else "always ") + ", ".join(f"`{value}`" for value in values))
    if "default" in schema:
        notes.append(f"`{json.dumps(schema['default'])}` by default")
    sentence = "; ".join(notes)
    return _prose(f"{sentence[:1].upper()}{sentence[1:]}." if notes else "")


def _prose(text: str) -> Markup:
    """The spec's only markup is `code`."""
    return Markup(re.sub("`([^`]*)`", r"<code>\1</code>", str(escape(text))))
