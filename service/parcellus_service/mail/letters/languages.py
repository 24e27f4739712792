"""What a letter says of its own language, and of the others for a reader who may not understand it."""

from ...wording import _, pgettext
from ...wording.catalogues import language_codes, language_of, name_in_a_sentence
from ...wording.language import ENGLISH, speaking, spoken
from .letter import Block, Paragraph


def language_tag() -> str:
    """For `Content-Language` and `lang`. Our English is no one country's."""
    return "en" if spoken() is ENGLISH else str(spoken().locale).replace("_", "-")


def other_languages() -> tuple[str, ...]:
    """A line in each. The word to reply is its own name, which is understood from everyone."""
    lines = []
    for code in language_codes():
        if (language := language_of(code)) is not spoken():
            with speaking(language):
                word = name_in_a_sentence(code)
                lines.append(pgettext("name your own language", "For mail in English, reply “{word}”.", word=word))
    return tuple(lines)


def with_other_languages(blocks: tuple[Block, ...]) -> tuple[Block, ...]:
    """Near the top, for a newcomer, who may be able to read nothing else."""
    lines = tuple(map(Paragraph, other_languages()))
    return (*blocks[:1], *lines, *(block for block in blocks[1:] if block not in lines))


def language_is_set(code: str) -> tuple[str, list[str]]:
    return _("Your language is set"), [_("Your language is now {language}.", language=name_in_a_sentence(code))]
