"""The base of every schema, and checking input against one."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from marshmallow import RAISE, Schema, ValidationError, fields

from ..quoting import quoted
from ..refusals.values import Invalid
from ..wording import later

Path = tuple[str | int, ...]


class Input(Schema):
    """marshmallow's own messages are replaced with ours, which can be translated."""

    error_messages: ClassVar = {"unknown": later("Unknown field."), "type": later("Invalid input type.")}  # type: ignore[misc]

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.error_messages["required"] = [later("Missing data for required field.")]
        field_obj.error_messages["null"] = [later("Field may not be null.")]
        if isinstance(field_obj, fields.List):
            field_obj.error_messages["invalid"] = [later("Not a valid list.")]
            self.on_bind_field(field_name, field_obj.inner)
        elif isinstance(field_obj, fields.String):
            field_obj.error_messages["invalid"] = [later("Not a valid string.")]


class Body(Input):
    example: ClassVar[dict[str, Any]] = {}

    class Meta:
        unknown = RAISE


def checked(schema: Schema, data: Mapping[str, Any]) -> Any:
    try:
        return schema.load(data)
    except ValidationError as error:
        raise Invalid(dict(_by_field(error.messages, ()))) from None


def _by_field(messages: Any, path: Path) -> Iterator[tuple[str, list[str]]]:
    """A list's errors are put under the list's name."""
    if not isinstance(messages, dict):
        yield field_name(path), [str(message) for message in messages]
    elif all(isinstance(key, int) for key in messages):
        found = (found for inner in messages.values() for _name, found in _by_field(inner, path))
        yield field_name(path), list(dict.fromkeys(message for some in found for message in some))[:5]
    else:
        for key, inner in messages.items():
            yield from _by_field(inner, path if key == "_schema" and path else (*path, key))


def field_name(path: Path) -> str:
    return ".".join(quoted(key)[1:-1] for key in path if isinstance(key, str)) or "body"
