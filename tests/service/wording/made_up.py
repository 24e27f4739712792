"""A made-up language, in which every message is bracketed. English outside the brackets has missed the catalogue.

It passes for Russian, so that lists, dates and durations have no Latin letters. Nor should what the tests type.
"""

import re
from html.parser import HTMLParser
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

ROOT = Path(__file__).parents[3]
_PLACE_OR_TAG = re.compile(r"(<[^>]*>|\{[^}]*\})")
# The same in every language: our name, addresses, house bots, cards, time zones and languages' own names.
_NOT_WORDS = re.compile(r"Parcellus|[\w.…]+@[\w.]+|house:\w+|\b(9|10|[JQKA])[CDHS]?\b|\bUTC\b|\w+ \([a-z]{2,3}\)")
_FITS = re.compile('"fits":"(.*?)"')
_SHOWN_ATTRIBUTES = ("alt", "title", "placeholder", "label", "aria-label", "aria-description", "aria-valuetext")
# Any other data attribute is taken to hold words for a script.
_DATA_FOR_MACHINES = ("data-path", "data-live", "data-state", "data-turn", "data-locale", "data-icon", "data-place")


def write_catalogue(messages, folder):
    catalogue = Catalog(locale="ru", fuzzy=False)
    for message in messages:
        if message.pluralizable:
            one, several = map(_bracketed, message.id)
            string = (one, several, several)
        else:
            string = message.id if (message.context or "").startswith("date pattern") else _bracketed(message.id)
        catalogue.add(message.id, string, context=message.context)
    with (folder / "ru.po").open("wb") as file:
        write_po(file, catalogue)
    return folder / "ru.po"


def _bracketed(message):
    """Its places stay outside the brackets, so that what is put into them is checked too."""
    parts = _PLACE_OR_TAG.split(message)
    return "".join(part if index % 2 or not part else f"⟦{part}⟧" for index, part in enumerate(parts))


def bare_english(text, allowed=()):
    outside = _NOT_WORDS.sub(" ", re.sub("⟦[^⟦⟧]*⟧", " ", text))
    return [word for word in re.findall("[A-Za-z][A-Za-z_]*", outside) if word not in allowed]


def texts_of(html):
    """All that a page shows, or has read aloud, but for what is in `<code>`."""
    parser = _Texts()
    # Of the playback's frames, only what fits is words.
    html = re.sub('id="frames">(.*?)<', lambda found: ">{}<".format(" ".join(_FITS.findall(found[1]))), html)
    # Each language is offered in its own name.
    html = re.sub(r'translate="no"[^>]*>[^<]*', ">", html)
    parser.feed(re.sub("<code[ >].*?</code>", "", html))
    parser.close()
    return parser.found


class _Texts(HTMLParser):
    def __init__(self):
        super().__init__()
        self.found = []

    def handle_data(self, data):
        self.found.append(data)

    def handle_starttag(self, tag, attrs):
        for name, value in attrs:
            for_script = name.startswith("data-") and name not in _DATA_FOR_MACHINES
            describes = name == "content" and ("name", "description") in attrs
            if value and (name in _SHOWN_ATTRIBUTES or for_script or describes):
                self.found.append(value)
