"""Where a reply's own words end: sign-offs, names, device lines and contact details."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations

from ..language import Language, Token, any_on, only
from ..plain import LINK, key_of, words_of

_LONGEST_CLOSING = 80
_MOST_NAMES = 8
_DASHED = re.compile(r"[-–—~/]{1,2} ?[^\W\d][\w.]*+(?: [A-Z][\w.]*+)?(?: x++)?")
_PHONE = re.compile(r"(?<![\w:.])\+?\(?\d(?:[ ().-]{0,2}\d){6,}")
_POSTCODE = re.compile(r"\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\b[A-Z]{2} \d{5}\b|\b\d{4,5} [A-ZÄÖÜ][a-zäöü]")
_HOUSE = re.compile(r"\b\d{1,5}[a-z]?,? (?:[A-Z][\w'.]*+ ?){2,4}|\b\d{1,5}[a-z]? \w++ (?:street|road|lane|avenue)\b")
_NUMBERED = re.compile(r"(?<![\w:.])\d{1,5}[a-zA-B]?,? (?:(?:rue|via|de|du|la|the) ){0,3}([A-ZÀ-Þ][a-zß-ÿ']\w*+)")
_SITE = re.compile(r"\w\.(?:com|org|net|edu|gov|io|co|uk|de|ru|me|ly|info)\b|\w\.[a-z]{2,}+/|(?<!\w)@\w\w")
_CARDLIKE = re.compile(r"(?:9|10|[jqka])[cdhs♣♦♥♠]?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Sender:
    """The keys of the words of their names, and of the initials that those give."""

    names: frozenset[str]
    initials: frozenset[str]


def sender_called(*names: str | None) -> Sender:
    each = [[key_of(word) for word in words_of(LINK.sub("", name or ""))][:_MOST_NAMES] for name in names]
    letters = [[word[0] for word in words] for words in each]
    initials = {"".join(some) for own in letters for size in (2, 3) for some in permutations(own, size)}
    return Sender(frozenset(word for words in each for word in words), frozenset(initials))


def is_sign_off(line: str, sender: Sender, words: Language, *, opens: bool) -> bool:
    """A thanks that `opens` the reply is none, unless it is signed."""
    if len(line) > _LONGEST_CLOSING:
        return False
    tokens = [token for token in words.tokens(line) if token.on("word")]
    if not tokens or not tokens[0].on("farewells", "thanks"):
        return False
    rest = [token for token in tokens if not token.on("farewells", "thanks", "and", "everyone") and token.key != "x"]
    if rest and all(_is_own(token, sender) for token in rest):
        return True
    if tokens[0].on("thanks") and not any_on(tokens, "farewells"):
        # "Thanks, Bob" is said to Bob. With no full name to go by, initials under "Thanks," would pass for a card.
        return not rest and (not opens or (line.endswith(",") and not sender.initials))
    return len(rest) <= 2 and all(_may_be_a_name(token, words) for token in rest)


def is_signed(line: str, sender: Sender, words: Language) -> bool:
    """Whether the line is the sender's name or initials, perhaps with a title after it."""
    name = re.split(r" [|•·–—-] |, | \(", line[:_LONGEST_CLOSING], maxsplit=1)[0]
    tokens = [token for token in words.tokens(name) if token.on("word") and set(token.key) != {"x"}]
    if "".join(token.key for token in tokens) in sender.initials:
        return name == line
    own = [token for token in tokens if token.key in sender.names]
    others = [token for token in tokens if token not in own]
    if name != line and len(own) < 2:
        return False
    return bool(own) and len(others) < 3 and all(len(t.key) == 1 or _may_be_a_name(t, words) for t in others)


def is_dashed_name(line: str) -> bool:
    return bool(_DASHED.fullmatch(line))


def closing_start(line: str, sender: Sender, words: Language) -> int | None:
    """Where "Love, Sam" or "Sent from my phone" begins, at the end of a line that has more."""
    offset = max(len(line) - _LONGEST_CLOSING, 0)
    tokens = words.tokens(line[offset:])
    for token in tokens[1:]:
        if token.text[0].isupper() and words.begins("devices", line[offset + token.start :]):
            return offset + token.start
    at, signed = len(tokens), False
    while at and (not tokens[at - 1].on("word") or set(tokens[at - 1].key) == {"x"} or _is_own(tokens[at - 1], sender)):
        at -= 1
        # A word that could be a card is a signature only after a farewell.
        signed = signed or (_is_own(tokens[at], sender) and not _is_cardlike(tokens[at], words))
    named = next((place for place in range(at, len(tokens)) if _is_own(tokens[place], sender)), None)
    if named is None or not at:
        return None
    farewell = at
    while farewell and tokens[farewell - 1].on("farewells", "thanks"):
        farewell -= 1
    if 0 < farewell < at:
        return offset + tokens[farewell].start
    return offset + tokens[named].start if signed and named > at and farewell else None


def farewell_at(tokens: Sequence[Token], players: frozenset[str]) -> int | None:
    """Where "Cheers, Grandad" begins: a farewell, a comma and a name that is no other player's end the line."""
    end = len(tokens)
    while end and (not tokens[end - 1].on("word") or set(tokens[end - 1].key) == {"x"}):
        end -= 1
    for comma in (end - 2, end - 3):
        parts = comma > 0 and tokens[comma].key == "," and tokens[comma - 1].on("farewells", "thanks")
        if parts and all(token.text[0].isupper() and token.key not in players for token in tokens[comma + 1 : end]):
            return comma - 1
    return None


def has_contact(line: str, words: Language) -> bool:
    """Whether it has a link, an address of either kind or a phone number."""
    if has_link(line) or _PHONE.search(line) or _POSTCODE.search(line) or _has_street(line, words):
        return True
    # Where every noun has a capital, a number before one only counts it.
    counts = "capital_nouns" in words.rules and words.is_strict_about(words.tokens(line))
    numbered = () if counts else _NUMBERED.finditer(line)
    if any(not words.has("calendar", house[1]) for house in numbered):
        return True
    return any(words.has("streets", house[0]) for house in _HOUSE.finditer(line))


def has_link(line: str) -> bool:
    return bool(LINK.search(line) or _SITE.search(line))


def is_address(line: str, words: Language) -> bool:
    house = _HOUSE.match(line)
    return bool(house and words.has("streets", house[0])) or any(it.match(line) for it in words.addresses)


def _has_street(line: str, words: Language) -> bool:
    return any(pattern.search(line) for pattern in words.addresses)


def names_the_sender(line: str, sender: Sender) -> bool:
    """A name such as Will or May is a word too, unless it has its capital."""
    return any(
        (key_of(word) in sender.names and len(word) > 1 and word[0].isupper())
        or (word.isupper() and key_of(word) in sender.initials)
        for word in words_of(line)
    )


def looks_like_a_title(line: str, words: Language, players: frozenset[str]) -> bool:
    """As "Mum", "Head of Sales" and "Example Ltd" do, in a signature that begins with no name we know."""
    tokens = words.tokens(line, players)
    if " | " in line or (len(tokens) < 9 and line[-1] not in "!?" and words.has("companies", line)):
        return True
    named = [token for token in tokens if token.on("word") and not token.on("of", "and") and set(token.key) != {"x"}]
    if not named or line[-1] in "!?" or any_on(named, "player", "idioms", "openers") or only(named, "fillers"):
        return False
    return all(token.text[0].isupper() for token in named) and not (line.isupper() and len(named) > 2)


def _is_own(token: Token, sender: Sender) -> bool:
    return token.key in sender.names or token.key in sender.initials


def _is_cardlike(token: Token, words: Language) -> bool:
    return bool(_CARDLIKE.fullmatch(token.key)) or token.on("pass") or _names_cards(token, words)


def _names_cards(token: Token, words: Language) -> bool:
    tables = ("ranks", "suits") if "capital_nouns" in words.rules else ("ranks",)
    return any(token.key in words.values[table] for table in tables)


def _may_be_a_name(token: Token, words: Language) -> bool:
    return token.text[0].isupper() and token.kinds == {"word"} and not _is_cardlike(token, words)
