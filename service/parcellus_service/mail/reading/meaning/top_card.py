"""The top card where a move names it too, as in "king on the jack". There it is no answer, and no word of doubt."""

from collections.abc import Sequence

from parcellus_engine.rules.prompt import PlayOrPass, Prompt

from ..language import Language, Token, any_on
from .cards import terms_in

_HARMLESS = frozenset({"word", "fillers", "trails"})


def with_top_set_aside(tokens: list[Token], asked: Prompt | None, words: Language) -> list[Token]:
    if not isinstance(asked, PlayOrPass) or not any_on(tokens, "onto", "beating"):
        return tokens
    for term in terms_in(tokens, words):
        is_top = term.rank and term.among((asked.top,)) and not term.among(asked.fits)
        if is_top and not any_on(tokens[term.start : term.end], "instruments"):
            start = _start_of_mention(tokens, term.start)
            if start is not None:
                whole = Token(tokens[start].text, "top", tokens[start].start, tokens[term.end - 1].end, _HARMLESS)
                return [*tokens[:start], whole, *tokens[term.end :]]
    return tokens


def _start_of_mention(tokens: Sequence[Token], at: int) -> int | None:
    at -= any_on(tokens[max(at - 1, 0) : at], "articles", "theirs")
    before = tokens[max(at - 1, 0) : at]
    return at - 1 if any_on(before, "onto") else at if any_on(before, "beating") else None
