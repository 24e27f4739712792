"""Checking what a caller passes in. It takes what the API takes."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any, get_args, get_type_hints

from ..rules.actions import Accept, Action, Decline, Give, Pass, Play
from ..rules.cards import DECK, RANK, Card, Cards
from ..rules.illegal import illegal
from ..rules.options import MAX_TARGET, PRESETS, Rules
from ..rules.state import GIFT_SIZE, Setup
from .orders import Order

_CHOICES = {name: get_args(kind) for name, kind in get_type_hints(Rules).items()}
_FIELDS = {
    "give": {"type", "turn", "cards"},
    "play": {"type", "turn", "card", "then", "take"},
    "pass": {"type", "turn", "then", "take"},
    "accept": {"type", "turn"},
    "decline": {"type", "turn"},
    "cancel_order": {"type"},
}
_PLAYS = {card: Play(card) for card in DECK}
_BARE: dict[str, Action] = {"pass": Pass(), "accept": Accept(), "decline": Decline()}


def read_seat(seat: object) -> int:
    # Nearly every call of a search comes through here, so the usual case goes first.
    return seat if type(seat) is int and 0 <= seat <= 2 else _whole("seat", seat, 0, 2)


def read_seed(seed: object) -> int | str:
    if isinstance(seed, Integral):
        return int(seed)
    if isinstance(seed, str):
        return seed
    raise ValueError(f"seed must be a whole number or a string, not {seed!r:.60}")


def read_rules(preset: object, changes: object) -> Rules:
    rules = PRESETS[one_of("preset", preset, PRESETS)]
    given = {} if changes is None else _known("rules", changes, _CHOICES)
    checked: dict[str, Any] = {
        name: _whole(name, value, 1, MAX_TARGET) if name == "target" else one_of(name, value, _CHOICES[name])
        for name, value in given.items()
    }
    return replace(rules, **checked)


def read_setup(setup: object) -> Setup | None:
    if setup is None:
        return None
    given = _known("setup", setup, ("first_dealer", "decks"))
    dealer = _whole("first_dealer", given["first_dealer"], 0, 2) if "first_dealer" in given else None
    decks = given.get("decks", ())
    if not isinstance(decks, list | tuple):
        raise ValueError(f"decks must be a list of decks, not {decks!r:.60}")
    return Setup(dealer, tuple(_cards(f"decks[{at}]", deck, len(DECK)) for at, deck in enumerate(decks)))


def read_action(action: Any) -> tuple[Action | None, Order | None]:
    """The action is None for `cancel_order`. Raises `IllegalAction` with the code `invalid`."""
    try:
        return _action(action if type(action) is dict else _as_json(action))
    except ValueError as error:
        raise illegal("invalid", str(error)) from None


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if isinstance(value, str) and value in choices:
        return value
    raise ValueError(f"{name} must be one of {', '.join(choices)}, not {value!r:.60}")


def _as_json(action: Any) -> Mapping[str, Any]:
    """The client's `Action` is taken too."""
    found = action.to_json() if hasattr(action, "to_json") else action
    if not isinstance(found, Mapping):
        raise ValueError(f"an action must be a dict such as {{'type': 'pass'}}, not {action!r:.60}")
    return found


def _action(given: Mapping[str, Any]) -> tuple[Action | None, Order | None]:
    kind = one_of("type", given.get("type"), _FIELDS)
    if not given.keys() <= _FIELDS[kind]:
        _known(kind, given, sorted(_FIELDS[kind]))
    if kind == "give":
        return Give(_cards("cards", given.get("cards"), GIFT_SIZE)), None
    action = _PLAYS[_card("card", given.get("card"))] if kind == "play" else _BARE.get(kind)
    then, take = given.get("then"), given.get("take", False)
    if not isinstance(take, bool):
        raise ValueError(f"take must be True or False, not {take!r:.60}")
    if take and then is None:
        raise ValueError("take goes only with then")
    return action, None if then is None else Order(_cards("then", then), take)


def _known(name: str, given: object, fields: Collection[str]) -> Mapping[str, Any]:
    if not isinstance(given, Mapping):
        raise ValueError(f"{name} must be a dict, not {given!r:.60}")
    for field in given:
        if field not in fields:
            raise ValueError(f"{name} has no field {field!r:.60}; it has {', '.join(fields)}")
    return given


def _whole(name: str, value: object, least: int, most: int) -> int:
    whole = isinstance(value, Integral) or (isinstance(value, float) and value.is_integer())
    if whole and not isinstance(value, bool) and value in range(least, most + 1):
        return int(value)  # type: ignore[call-overload, no-any-return]
    raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r:.60}")


def _card(name: str, card: object) -> Card:
    if isinstance(card, str) and card.isascii() and (written := card.upper()) in RANK:
        return written
    raise ValueError(f"{name} has {card!r:.60}, which is not a card such as 9C, 10H or AS")


def _cards(name: str, cards: object, count: int | None = None) -> Cards:
    if not isinstance(cards, list | tuple):
        raise ValueError(f"{name} must be a list of cards, not {cards!r:.60}")
    if count not in (None, len(cards)):
        raise ValueError(f"{name} must have {count} cards, not {len(cards)}")
    read = tuple(_card(name, card) for card in cards)
    if len(set(read)) < len(read):
        raise ValueError(f"{name} has {next(card for card in read if read.count(card) > 1)} twice")
    return read
