"""What a member is after whose reply to a club's mail holds no command. A loose reading is safe: it changes nothing."""

from collections.abc import Sequence

from .commands import Topic, Word
from .language import Language
from .meaning.cards import terms_in
from .meaning.senses import Sense

_MOST_LINES = 20


def topic_of(senses: Sequence[Sense], words: Language) -> Topic | Word | None:
    typed = [sense for sense in senses[:_MOST_LINES] if not sense.line.signed]
    terms = [term for sense in typed for term in terms_in(sense.tokens, words) if not term.wordlike]
    if any(term.card for term in terms):
        return "move"
    if any(sense.away or words.has("absences", sense.line.text) for sense in typed):
        return "absence"
    if any(_asks_for_standings(sense.line.text, words) for sense in typed):
        return Word("standings")
    # A number alone is more often a time or a date than a rank.
    return (
        "move"
        if any(_names_a_rank(sense, words) or words.has("attempts", sense.line.text) for sense in typed)
        else None
    )


def _asks_for_standings(text: str, words: Language) -> bool:
    """Our own mail speaks of them too, so naming them takes a question or a request."""
    if words.has("instructions", text):
        return False
    wanted = "?" in text or words.has("requesting", text) or words.is_just("the_standings", text)
    return words.has("asks_standings", text) or (wanted and words.has("the_standings", text))


def _names_a_rank(sense: Sense, words: Language) -> bool:
    return any(words.values["ranks"].get(it.key, "0").isalpha() and len(it.key) > 2 for it in sense.tokens)
