"""Fields that take exactly what their JSON Schema says, and explain a refusal."""

import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any

from marshmallow import ValidationError, fields, validate

from parcellus_engine.rules.cards import DECK

from ..addresses import read_address
from ..players.names import MAX_LENGTH, read_name
from ..quoting import quoted
from ..refusals.values import BadValue
from ..wording import _, later
from ..wording.cards import in_a_sentence
from ..wording.refusals.values import what_is_wrong

# Python's validators cannot read \p{L}, so beyond ASCII the pattern leaves it to `read_name` to know a letter.
_NEVER = r"\x00-\x1f!-&(-,/:-@\[-^`{-\x9f"
_OUTER = r"[\s\x1c-\x1f\x85]*"
_NAME = rf"^{_OUTER}[^{_NEVER}'’\s][^{_NEVER}]{{0,{MAX_LENGTH - 1}}}{_OUTER}$"
_HUGE = 10**30
_MOST_BAD_ITEMS = 5
_CARDS = frozenset(DECK)


class Whole(fields.Integer):
    """Takes 17 and 17.0, but not "17" or true."""

    def __init__(self, least: int, most: int, **options: Any) -> None:
        self.wanted = later("Must be a whole number from {min} to {max}.")
        self.range = validate.Range(least, most, error=self.wanted)
        super().__init__(validate=self.range, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if type(value) is int or (type(value) is float and value.is_integer()):
            return int(value)
        raise ValidationError(self.wanted.format(min=self.range.min, max=self.range.max))


class Capped(fields.Integer):
    """A whole number in a query string. One that is too large is cut down, not refused."""

    def __init__(self, least: int, cap: int, **options: Any) -> None:
        self.cap = cap
        super().__init__(validate=validate.Range(least, error=later("Must be {min} or more.")), **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> int:
        if not re.fullmatch("-?[0-9]+", value):
            raise ValidationError(_("{text} is not a whole number.", text=quoted(value)))
        return min(whole_number(value), self.cap)


class Seconds(fields.Float):
    """Like `Capped`, with fractions."""

    def __init__(self, cap: float, **options: Any) -> None:
        self.cap = cap
        super().__init__(validate=validate.Range(0, error=later("Must be {min} or more.")), **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> float:
        if not re.fullmatch(r"-?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?", value):
            raise ValidationError(_("{text} is not a number of seconds.", text=quoted(value)))
        return min(float(value), self.cap)


class Flag(fields.Boolean):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError(_("Must be true or false."))
        return value


class Switch(Flag):
    """A setting that is on or off, with its words for the settings page."""

    def __init__(self, label: str, hint: str, **options: Any) -> None:
        self.label, self.hint = label, hint
        super().__init__(**options)


class Read(fields.String):
    """Text that a function turns into its stored form, or refuses with a `BadValue`."""

    def __init__(self, read: Callable[[str], Any], **options: Any) -> None:
        self.read = read
        super().__init__(**options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(value, str):
            raise ValidationError(_("Must be a string."))
        try:
            return self.read(value)
        except BadValue as error:
            raise ValidationError(what_is_wrong(error)) from error


class Items(fields.List[Any]):
    """A list that costs little to refuse, however long it is.

    Of one that is longer than `most`, only the start is read, so its validators must refuse that start too.
    """

    def __init__(self, inner: fields.Field[Any], most: int | None = len(DECK), **options: Any) -> None:
        self._read_up_to = most and most + 1
        super().__init__(inner, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.make_error("invalid")
        items, errors = [], {}
        for at, item in enumerate(value[: self._read_up_to]):
            try:
                items.append(self.inner.deserialize(item, **kwargs))
            except ValidationError as error:
                errors[at] = error.messages
                if len(errors) == _MOST_BAD_ITEMS:
                    break
        if errors:
            raise ValidationError(errors)
        return items


class _Cards(Items):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> list[Any]:
        """A game may be given hundreds of decks, so cards that are written as we write them need no reading."""
        if isinstance(value, list) and all(type(card) is str and card in _CARDS for card in value):
            return value[: len(DECK) + 1]
        return super()._deserialize(value, *args, **kwargs)


def whole_number(digits: str) -> int:
    """Python refuses to convert thousands of digits; any field's range refuses this stand-in instead."""
    if len(digits) <= 30:
        return int(digits)
    return -_HUGE if digits.startswith("-") else _HUGE


def about(description: str, **schema: Any) -> dict[str, Any]:
    return {"description": description, **schema}


def text(description: str, **options: Any) -> fields.String:
    """`read_json` refuses a NUL anywhere."""
    return fields.String(metadata=about(description, pattern=r"^[^\x00]*$"), **options)


def choice(values: Iterable[str], description: str, **options: Any) -> fields.String:
    one_of = validate.OneOf(list(values), error=later("Must be one of: {choices}."))
    return fields.String(validate=one_of, metadata=about(description, **options.pop("metadata", {})), **options)


def card(**options: Any) -> Read:
    written = about("Rank then suit, in any letter case.", pattern="^(9|10|[JQKAjqka])[CDHScdhs]$")
    return Read(_read_card, metadata=written, **options)


def different_cards(count: int, **options: Any) -> fields.List[Any]:
    checks: list[Any] = [validate.Length(equal=count, error=later("Must be exactly {equal} cards.")), _all_different]
    # `uniqueItems` tells 9c from 9C, so the schema names one spelling.
    each = Read(_read_card, metadata=about("Lower case is taken too.", enum=list(DECK)))
    return _Cards(each, validate=checks, metadata={"uniqueItems": True}, **options)


def order(description: str) -> fields.List[Any]:
    each = Read(_read_card, metadata=about("Lower case is taken too.", enum=list(DECK)))
    return _Cards(each, validate=_all_different, allow_none=True, metadata=about(description, uniqueItems=True))


def moment(description: str, **options: Any) -> Read:
    return Read(_read_moment, metadata=about(description, format="date-time"), **options)


def name(**options: Any) -> Read:
    rule = (
        "1 to 32 letters, digits, `_`, `-`, `.`, inner spaces or apostrophes. Unique, ignoring case and Unicode form."
    )
    return Read(read_name, metadata=about(rule, pattern=_NAME), **options)


def address(description: str, **options: Any) -> Read:
    return Read(read_address, metadata=about(description, format="email", maxLength=254), **options)


def _read_moment(text: str) -> datetime:
    try:
        if re.fullmatch(r"[0-9-]{10}[Tt ][0-9:]{8}(\.[0-9]+)?([Zz]|[-+][0-9]{2}:[0-9]{2})", text):
            return datetime.fromisoformat(text.upper()).astimezone(UTC)
    except (ValueError, OverflowError):
        pass
    raise ValidationError(_("{text} is not a time with a zone, such as 2030-01-31T18:00:00Z.", text=quoted(text)))


def _read_card(text: str) -> str:
    if not text.isascii() or text.upper() not in DECK:
        raise ValidationError(
            _("{text} is not a card. Write the rank (9 10 J Q K A), then the suit (C D H S).", text=quoted(text))
        )
    return text.upper()


def _all_different(cards: list[str]) -> None:
    if len(set(cards)) < len(cards):
        raise ValidationError(_("{card} is there more than once.", card=in_a_sentence(max(DECK, key=cards.count))))
