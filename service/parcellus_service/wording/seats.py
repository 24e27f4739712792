"""What a seat is called."""

from collections.abc import Sequence

from parcellus_client.names import could_be_mistaken
from parcellus_engine.bots import PREFIX

from .language import _, pgettext


def player_name(name: str) -> str:
    """A name is marked as one if it could pass for the reader or for a seat, as in "You won" or "Seat 2 passed"."""
    words = pgettext("words for the reader or a seat, in lower case", "you your yours yourself seat invited")
    return _("Player “{name}”", name=name) if could_be_mistaken(name, words.split()) else name


def seat_names(names: Sequence[str | None], seen_from: int | None = None) -> list[str]:
    """By seat, names that tell the three apart even when one house bot holds two. `names` is None where nobody sits.

    Two of a name go by their seats' numbers, or by their sides where the table is drawn as `seen_from` a seat.
    """
    return [_seat_name(names, seat, seen_from) for seat in range(len(names))]


def _seat_name(names: Sequence[str | None], seat: int, seen_from: int | None) -> str:
    name = names[seat]
    if name is None:
        return _("Seat {number}", number=seat)
    if names.count(name) == 1:
        return player_name(name)
    if seen_from is None or seat == seen_from:
        return _("{name} (seat {number})", name=name, number=seat)
    on_left = (seat - seen_from) % 3 == 1
    if name.startswith(PREFIX):
        return _("house:left") if on_left else _("house:right")
    return _("{name} (left)", name=name) if on_left else _("{name} (right)", name=name)
