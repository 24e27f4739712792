"""Words at the prompt that are commands elsewhere: `away`, which is obeyed, and the rest, which get a pointer."""

from collections.abc import Iterable
from difflib import get_close_matches

import click

from parcellus_client.cards import is_rank_or_suit
from parcellus_client.cli.invocation import Invocation
from parcellus_client.cli.output.absence import tell_absence
from parcellus_client.cli.times import read_absence

_MOVES = ("give", "play", "pass", "accept", "decline")
# The prompt has a `watch` of its own, for a seat that the stand-in plays.
_MEANT_OTHERWISE = ("watch",)


def go_away(run: Invocation, typed: str) -> None:
    player = run.client.update_me(away_until=read_absence(run, typed)) if typed else run.client.me()
    tell_absence(run, player, typed)


def is_command(word: str) -> bool:
    """Moves aside."""
    root = click.get_current_context().find_root().command
    return isinstance(root, click.Group) and word in root.commands and word not in _MOVES + _MEANT_OTHERWISE


def near_word(word: str, at_prompt: Iterable[str]) -> str | None:
    """The word of the prompt's help for which this one may be a slip."""
    firsts = {part.split()[0] for entry in at_prompt for part in entry.split(", ")}
    known = sorted(first for first in firsts if first.islower())
    if word in known or not word.replace("-", "").isalpha() or is_rank_or_suit(word):
        return None
    return next(iter(get_close_matches(word, known, 1, 0.7)), None)


def pointer(word: str, at_prompt: Iterable[str]) -> str:
    """`at_prompt` has the entries of the prompt's help."""
    if any(word in entry.split(", ") for entry in at_prompt):
        return f"Nothing was done. At the prompt, type `{word}` by itself."
    return f"`{word}` is not for the prompt. Type `quit`, then run `parcellus {word}`. The game is saved."
