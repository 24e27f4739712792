"""What every typed answer has in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self

Json = Mapping[str, Any]
# Kept, since a local arena reads a dozen answers for each move of a bot.
_FIELD_NAMES: dict[type, tuple[str, ...]] = {}


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A JSON object with its known fields typed. `raw` has all of it, with whatever a newer server adds."""

    raw: Json = field(default_factory=dict, repr=False, compare=False)

    # How to convert the fields that are not plain JSON values. Null stays None.
    _readers: ClassVar[Mapping[str, Callable[[Any], Any]]] = {}

    @classmethod
    def from_json(cls, raw: Json) -> Self:
        known = {name: raw[name] for name in _field_names(cls) if name in raw}
        for name, read in cls._readers.items():
            if known.get(name) is not None:
                known[name] = read(known[name])
        return cls(**{**known, "raw": raw})


def _field_names(kind: type[Answer]) -> tuple[str, ...]:
    if kind not in _FIELD_NAMES:
        _FIELD_NAMES[kind] = tuple(spec.name for spec in fields(kind))
    return _FIELD_NAMES[kind]


def each(kind: type[Answer]) -> Callable[[Any], tuple[Answer, ...]]:
    return lambda items: tuple(map(kind.from_json, items))
