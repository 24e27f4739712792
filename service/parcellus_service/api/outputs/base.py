"""What every answer's schema is built from."""

from typing import Any, ClassVar

from marshmallow import INCLUDE, Schema, fields

from parcellus_engine.rules.cards import DECK

from ...schemas.fields import about


class Output(Schema):
    """Later releases may add fields."""

    example: ClassVar[dict[str, Any]] = {}

    class Meta:
        unknown = INCLUDE


def described(kind: Any, description: str, *inner: Any, null: bool = False, always: bool = True) -> Any:
    return kind(*inner, required=always, allow_none=null, metadata=about(description))


def a_card() -> fields.String:
    return fields.String(metadata={"pattern": f"^({'|'.join(DECK)})$"})


def card_list(description: str, always: bool = True) -> Any:
    return described(fields.List, description, a_card(), always=always)


def number_list(description: str, always: bool = True) -> Any:
    return described(fields.List, description, fields.Integer(), always=always)


def many(schema: type[Schema]) -> Any:
    return fields.List(fields.Nested(schema), required=True)


class Problem(Output):
    title = described(fields.String, "The status in words.")
    status = described(fields.Integer, "The HTTP status.")
    code = described(fields.String, "Stable: for programs to act on.")
    detail = described(fields.String, "For a person to act on.")
    errors = fields.Dict(fields.String(), fields.List(fields.String()), metadata=about("With `invalid`: by field."))


class Note(Output):
    example: ClassVar = {"detail": "Done."}
    detail = described(fields.String, "What happened, in words.")
