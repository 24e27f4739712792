"""What a seat is called."""

from collections.abc import Sequence
from typing import Protocol

from parcellus_client.names import could_be_mistaken
from parcellus_engine.bots import PREFIX

from .labels import level_tag
from .language import _, pgettext

# What is stored as the name of a player who has left. Nobody may choose it.
FORMER_PLAYER = "Former player"


class InvitationFacts(Protocol):
    @property
    def state(self) -> str: ...


class SeatFacts(Protocol):
    """A seat of GAME."""

    @property
    def known_as(self) -> str | None: ...

    @property
    def invitation(self) -> InvitationFacts | None: ...

    @property
    def accepted(self) -> bool: ...

    @property
    def declined(self) -> bool: ...

    @property
    def open(self) -> bool: ...

    @property
    def by_link(self) -> bool: ...


def player_name(name: str) -> str:
    """A name is marked as one if it could pass for the reader or for a seat, as in "You won" or "Seat 2 passed"."""
    if name == FORMER_PLAYER:
        return _("Former player")
    words = pgettext("words for the reader or a seat, in lower case", "you your yours yourself seat invited")
    return _("Player “{name}”", name=name) if could_be_mistaken(name, words.split()) else name


def seat_names(names: Sequence[str | None], seen_from: int | None = None) -> list[str]:
    """By seat, names that tell the three apart even when one house bot holds two. `names` is None where nobody sits.

    Two of a name go by their seats' numbers, or by their sides where the table is drawn as `seen_from` a seat.
    """
    return [_seat_name(names, seat, seen_from) for seat in range(len(names))]


def name_or_you(names: Sequence[str], seat: int, reader: int | None) -> str:
    """To stand alone, as in a list of scores. A sentence about the reader is a message of its own."""
    return pgettext("the reader, in a list of players", "You") if seat == reader else names[seat]


def name_in_list(seat: SeatFacts, game_is_over: bool = False) -> str:
    """Within a line about a game, where a seat may not be taken yet."""
    if seat.known_as:
        return player_name(seat.known_as)
    if game_is_over or seat.declined:
        return pgettext("in a list of players", "empty seat")
    if seat.by_link:
        return pgettext("in a list of players", "someone with the link")
    return pgettext("in a list of players", "open seat") if seat.open else _("invited friend")


def name_while_waiting(seat: SeatFacts, is_reader: bool) -> str:
    """On a line of its own, before the cards are dealt."""
    if is_reader:
        return pgettext("the reader, in a list of players", "You")
    if seat.known_as:
        return player_name(seat.known_as)
    if seat.declined:
        return _("Empty seat")
    if seat.by_link:
        return _("Whoever has the link")
    return pgettext("a seat that anyone may take", "Open seat") if seat.open else _("A friend, by mail")


def seat_state(seat: SeatFacts) -> str:
    """Beside `name_while_waiting`."""
    if seat.accepted:
        return pgettext("beside a player", "seated")
    if seat.declined:
        return pgettext("beside a player", "declined")
    if seat.open:
        return pgettext("beside a player", "in the lobby")
    if seat.by_link:
        return pgettext("beside a seat", "free")
    if seat.invitation and seat.invitation.state == "undelivered":
        return pgettext("beside an address", "not delivered")
    return pgettext("beside a player", "invited")


def opponent_choice(opponent: str) -> str:
    """For a seat of a new game: `invite:link`, `friend`, `open` or a house bot."""
    if opponent.startswith(PREFIX):
        return _("House: {level}", level=level_tag(opponent.removeprefix(PREFIX)))
    return {"invite:link": _("Send a link"), "friend": _("Name or address"), "open": _("Anyone, from the lobby")}[
        opponent
    ]


def _seat_name(names: Sequence[str | None], seat: int, seen_from: int | None) -> str:
    name = names[seat]
    if name is None:
        return _("Seat {number}", number=seat)
    shown = player_name(name)
    if names.count(name) == 1:
        return shown
    if seen_from is None or seat == seen_from:
        return _("{name} (seat {number})", name=shown, number=seat)
    on_left = (seat - seen_from) % 3 == 1
    if name.startswith(PREFIX):
        return _("house:left") if on_left else _("house:right")
    return _("{name} (left)", name=shown) if on_left else _("{name} (right)", name=shown)
