"""What a letter says of its own language, and of the others for a reader who may not understand it."""

from ...wording import _
from ...wording.catalogues import language_codes, language_of, own_name
from ...wording.language import ENGLISH, speaking, spoken


def language_tag() -> str:
    """For `Content-Language` and `lang`. Our English is no one country's."""
    return "en" if spoken() is ENGLISH else str(spoken().locale).replace("_", "-")


def other_languages() -> tuple[str, ...]:
    """A line in each. The words to reply are English, since those are understood from everyone."""
    lines = []
    for code in language_codes():
        if (language := language_of(code)) is not spoken():
            with speaking(language):
                words = f"language {code}"
                lines.append(_("For mail in {language}, reply “{words}”.", language=own_name(code), words=words))
    return tuple(lines)


def language_is_set(code: str) -> tuple[str, list[str]]:
    return _("Your language is set"), [_("Your language is now {language}.", language=own_name(code))]
