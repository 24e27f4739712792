"""What a seat is called. People read a house bot's label, and the API has the name by which it is typed."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Protocol

from parcellus_client.names import could_be_mistaken
from parcellus_engine.bots import PREFIX

from .cutting import cut_unlike
from .language import Language, _, pgettext, spoken

# What is stored as the name of a player who has left. Nobody may choose it.
FORMER_PLAYER = "Former player"
_GAP = re.compile(r"[\W_]+")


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
    """A name is marked as one if it could pass for the reader, a seat or a house bot, as in "You won"."""
    if name == FORMER_PLAYER:
        return _("Former player")
    return _("Player “{name}”", name=name) if _misleads(name, spoken()) else name


@lru_cache(maxsize=1000)
def _misleads(name: str, language: Language) -> bool:
    """Kept for each `language`, since one letter or page asks this many times."""
    words = pgettext("words for the reader or a seat, in lower case", "you your yours yourself seat invited")
    return could_be_mistaken(name, words.split()) or _holds_a_bots_label(name)


def page_name(name: str) -> str:
    return _bot_labels()[name.removeprefix(PREFIX)] if name.startswith(PREFIX) else player_name(name)


def seat_names(names: Sequence[str | None], seen_from: int | None = None) -> list[str]:
    """By seat, names that tell the three apart even when one house bot holds two. `names` is None where nobody sits.

    Two of a name go by their seats' numbers. A page draws the table as `seen_from` a seat: there they go by their
    sides, and house bots by their labels.
    """
    named = player_name if seen_from is None else page_name
    return [_seat_name(names, seat, seen_from, named) for seat in range(len(names))]


def labelled_names(names: Sequence[str | None]) -> list[str]:
    """For mail and push, which label house bots as pages do, but draw no table."""
    return [_seat_name(names, seat, None, page_name) for seat in range(len(names))]


def short_names(names: Sequence[str], most: int) -> list[str]:
    """Shown names, cut to about `most` characters so that they still differ. A wide character counts as two."""
    short = [cut_unlike(name, names, most) for name in names]
    if len(set(short)) == len(set(names)):
        return short
    # Some names, such as one letter 20 times and 21 times, have no part that tells them apart.
    return [
        cut if short.count(cut) == 1 else f"{cut_unlike(name, (), most - 2)}#{number}"
        for number, (name, cut) in enumerate(zip(names, short, strict=True), 1)
    ]


def name_or_you(names: Sequence[str], seat: int, reader: int | None) -> str:
    """To stand alone, as in a list of scores. A sentence about the reader is a message of its own."""
    return pgettext("the reader, in a list of players", "You") if seat == reader else names[seat]


def who_won(names: Sequence[str], winner: int, reader: int | None, *, by_stand_in: bool) -> str:
    """As a headline."""
    if by_stand_in and winner == reader:
        return _("The stand-in won in your seat")
    if by_stand_in:
        return _("The stand-in for {name} won", name=names[winner])
    return _("You won") if winner == reader else _("{name} won", name=names[winner])


def name_in_list(seat: SeatFacts, game_is_over: bool = False, named: Callable[[str], str] = page_name) -> str:
    """Within a line about a game, where a seat may not be taken yet."""
    if seat.known_as:
        return named(seat.known_as)
    if game_is_over or seat.declined:
        return pgettext("in a list of players", "empty seat")
    if seat.by_link:
        return pgettext("in a list of players", "someone with the link")
    return pgettext("in a list of players", "open seat") if seat.open else _("invited friend")


def name_while_waiting(seat: SeatFacts, is_reader: bool, named: Callable[[str], str] = page_name) -> str:
    """On a line of its own, before the cards are dealt."""
    if is_reader:
        return pgettext("the reader, in a list of players", "You")
    if seat.known_as:
        return named(seat.known_as)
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
        return page_name(opponent)
    return {"invite:link": _("Send a link"), "friend": _("Name or address"), "open": _("Anyone, from the lobby")}[
        opponent
    ]


def _seat_name(names: Sequence[str | None], seat: int, seen_from: int | None, named: Callable[[str], str]) -> str:
    name = names[seat]
    if name is None:
        return _("Seat {number}", number=seat)
    shown = named(name)
    if names.count(name) == 1 or (seat == seen_from and name.startswith(PREFIX)):
        return shown
    if seen_from is None or seat == seen_from:
        return _("{name} (seat {number})", name=shown, number=seat)
    on_left = (seat - seen_from) % 3 == 1
    if name.startswith(PREFIX):
        return _bot_labels()["left" if on_left else "right"]
    return _("{name} (left)", name=shown) if on_left else _("{name} (right)", name=shown)


def _bot_labels() -> dict[str, str]:
    return {
        "easy": _("Easy bot"),
        "medium": _("Medium bot"),
        "hard": _("Hard bot"),
        "master": _("Master bot"),
        "left": _("Left bot"),
        "right": _("Right bot"),
    }


def _holds_a_bots_label(name: str) -> bool:
    """However its words are parted, and among other words too, since those may be cut off."""
    words = _GAP.split(name)
    joined = " ".join("".join(words[start:end]) for start, end in combinations(range(len(words) + 1), 2))
    return could_be_mistaken(joined, [_GAP.sub("", label) for label in _bot_labels().values()])
