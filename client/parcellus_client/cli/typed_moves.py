"""Moves from the command line and the prompt, with the command's words for what is wrong with one."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from parcellus_client import moves
from parcellus_client.cards import UnreadableCard
from parcellus_client.game import Action, Turn

_FIRST_WORDS = ("play", "give", *moves.ANSWERS)
# What makes `--then=9C` an option. Mail must not read it, as our letters show whole commands and are quoted back.
_OPTION_MARKS = re.compile(r"--(?=(?:then|auto)\b)|(?<=then)=", re.IGNORECASE)


def read_arguments(verb: str, words: Sequence[str], then: Sequence[str] = (), *, auto: bool = False) -> Action:
    """`words` follow the command `verb`, and `then` has the values of `--then`."""
    return _read(" then ".join([" ".join([verb, *words]), *then]) + (" auto" if auto else ""))


def read_at_prompt(typed: str, turn: Turn) -> Action:
    """Cards alone are given or played, whichever the turn asks for."""
    word, rest = first_word(typed)
    if word.rstrip(",") == "pass":
        typed = f"pass {rest}"
    elif word.rstrip(",:") in _FIRST_WORDS:
        typed = f"{word} {rest}"
    return replace(_read(typed, "give" if turn.offers("give") else "play"), turn=turn.id)


def first_word(typed: str) -> tuple[str, str]:
    """And the rest of the line, which may have been copied from a hint with its quotes."""
    words = typed.strip("`'\"“”‘’.! ").lower().removeprefix("parcellus ").split()
    return words[0] if words else "", " ".join(words[1:])


def _read(text: str, default_verb: Literal["play", "give"] | None = None) -> Action:
    try:
        return moves.read_move(_OPTION_MARKS.sub(" ", text), default_verb)
    except moves.SeveralCards as error:
        why = f"That is {len(error.cards)} cards, and one is wanted."
    except moves.OrderAfterGift:
        why = "A standing order goes with playing a card or passing, not with giving. Name just the cards to give."
    except moves.MisplacedAuto:
        why = "`auto` is a whole order, and goes right after your move. Write `play KC auto` or `pass auto`."
    except moves.WordsAfterPass:
        why = "A pass takes no card. Write `pass`, `pass all`, `pass auto` or `pass then 9C`."
    except moves.CardAfterPass:
        why = "An order passes when none of its cards fits, so no card can follow `pass`."
    except moves.EmptyOrder:
        why = "After `then`, name the cards to play later, or write `pass`."
    raise UnreadableCard(why)
