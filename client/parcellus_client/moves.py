"""Moves as people type them: `KC`, `give 9C 10H JS`, `KC then 9C 10C`, `KC auto`, `pass all`, `yes`.

The command and the server's mail both read moves here, and each has its own words for the errors. The whole text must
be the move. Whether it is legal is for the server to say. Reading takes linear time.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from parcellus_client.cards import normalised, read_cards
from parcellus_client.game import Action

ANSWERS = {
    **dict.fromkeys(("yes", "accept", "yes accept", "yes i accept"), "accept"),
    **dict.fromkeys(("no", "decline", "no decline", "no i decline"), "decline"),
}

_VERB = re.compile(r"(play|give)(?::? (?:the )?|$)|(pass)(?:,? |$)")
_THEN = re.compile(r",? (?:and )?then\b[,:]? ?")
_PASSING = re.compile(r"(?:^|[ ,] ?)(?:pass all|pass|all)$")
_AUTO = re.compile(r',? (?:and )?(?:then[,:]? )?auto[.!"]*$')
_STOPS = '.!"'


class MoveError(ValueError):
    """The words do not make one move. A fault in a card is a `CardError` instead."""


class SeveralCards(MoveError):
    """More than one card is to be played at once."""

    def __init__(self, cards: tuple[str, ...]) -> None:
        super().__init__(cards)
        self.cards = cards


class OrderAfterGift(MoveError):
    """`then` or `auto` follows cards that are to be given."""

    def __init__(self, cards: tuple[str, ...]) -> None:
        super().__init__(cards)
        self.cards = cards


class WordsAfterPass(MoveError):
    """`pass` is followed by something other than `all` or an order."""

    def __init__(self, words: str) -> None:
        super().__init__(words)
        self.words = words


class CardAfterPass(MoveError):
    """An order goes on after its `pass`, where it must end."""

    def __init__(self, words: str) -> None:
        super().__init__(words)
        self.words = words


class EmptyOrder(MoveError):
    """Nothing follows `then`."""


class MisplacedAuto(MoveError):
    """`auto` is a whole order, and goes right after a card to play or `pass`."""


@dataclass(frozen=True, slots=True)
class MoveParts:
    """`play KC then 9C then pass` has the verb `play`, names `kc`, and has the steps `9c` and `pass`."""

    verb: str | None
    named: str
    steps: tuple[str, ...]


def split_move(text: str) -> MoveParts:
    """Any text can be split, so this shows how much like a move an unreadable one is."""
    first, *steps = (step.strip() for step in _THEN.split(normalised(text)))
    if found := _VERB.match(first):
        return MoveParts(found[1] or found[2], first[found.end() :], tuple(steps))
    return MoveParts(None, first, tuple(steps))


def read_move(text: str, default_verb: Literal["play", "give"] | None = None) -> Action:
    """The move, with no turn. Cards with no verb take `default_verb`; without one, several cards are a gift.

    `auto` needs the hand, so it comes back as `take` with no `then`, for `Action.with_auto` to complete.
    """
    text, auto = _AUTO.subn("", normalised(text))
    if re.search(r"\bauto\b", text):
        raise MisplacedAuto
    move = _read_move(text, default_verb)
    if not auto:
        return move
    if move.cards:
        raise OrderAfterGift(move.cards)
    if move.type not in ("play", "pass") or move.then is not None:
        raise MisplacedAuto
    return replace(move, take=True)


def _read_move(text: str, default_verb: Literal["play", "give"] | None) -> Action:
    parts = split_move(text)
    if not parts.verb and not parts.steps and (answer := ANSWERS.get(parts.named.replace(", ", " "))):
        return Action(type=answer)
    if parts.verb == "pass":
        return _read_pass(parts)
    cards = tuple(read_cards(parts.named))
    if (parts.verb or default_verb or ("give" if len(cards) > 1 else "play")) == "give":
        if parts.steps:
            raise OrderAfterGift(cards)
        return Action(type="give", cards=cards)
    if len(cards) > 1:
        raise SeveralCards(cards)
    return Action(type="play", card=cards[0], then=_read_order(parts.steps))


def _read_pass(parts: MoveParts) -> Action:
    if not parts.named:
        return Action(type="pass", then=_read_order(parts.steps))
    if parts.named.rstrip(_STOPS) != "all":
        raise WordsAfterPass(parts.named)
    return Action(type="pass", then=_read_order(["pass", *parts.steps]))


def _read_order(steps: Sequence[str]) -> tuple[str, ...] | None:
    """Every order ends in passing, so only its cards are kept. A card named twice counts where it is first."""
    if not steps:
        return None
    named: list[str] = []
    passing = False
    for step in steps:
        words, passes = _PASSING.subn("", step.rstrip(_STOPS))
        if passing and not step:
            raise EmptyOrder
        if passing and words:
            raise CardAfterPass(words)
        if words:
            named.append(words.removeprefix("play "))
        passing = passing or bool(passes)
    if not named and not passing:
        raise EmptyOrder
    return tuple(dict.fromkeys(read_cards(" ".join(named)))) if named else ()
