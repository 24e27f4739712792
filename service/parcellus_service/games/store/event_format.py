"""How an event is stored. Each type has a version of its own, and an older row is upgraded as it is read."""

from collections.abc import Callable
from typing import Any, get_args

import msgspec

from parcellus_engine.rules.events import Event

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]

# By event type, the step from version 1 to 2, then from 2 to 3, and so on. Adding a step raises that type's version.
# A new field whose default is right for old events needs none.
UPGRADES: dict[str, tuple[Upgrade, ...]] = {}

_DECODERS: dict[str, msgspec.json.Decoder[Event]] = {kind.type: msgspec.json.Decoder(kind) for kind in get_args(Event)}


def version_of(event_type: str) -> int:
    return 1 + len(UPGRADES.get(event_type, ()))


def encode(event: Event) -> dict[str, Any]:
    return {"type": event.type, "version": version_of(event.type), "data": msgspec.json.encode(event).decode()}


def decode(event_type: str, version: int, data: str) -> Event:
    if event_type not in _DECODERS or not 1 <= version <= version_of(event_type):
        raise ValueError(f"this release cannot read the event {event_type!r}, version {version}")
    for upgrade in UPGRADES.get(event_type, ())[version - 1 :]:
        data = msgspec.json.encode(upgrade(msgspec.json.decode(data))).decode()
    return _DECODERS[event_type].decode(data)
