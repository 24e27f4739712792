"""Telling KOI8-R from Windows-1251, and both from Western text, where a message has no label or a false one.

The two have their letters in the same bytes, in another order and with the cases swapped. So the wrong one gives rare
letters, and capitals within words.
"""

import re
from itertools import islice
from math import log

CODECS = ("koi8-r", "cp1251")
_RUN = re.compile(rb"[\xc0-\xff]{1,30}+")
_MOST_RUNS = 200
_LETTERS = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъ"
# How often each comes in a thousand.
_USUAL = (110, 85, 80, 74, 67, 63, 55, 47, 45, 44, 35, 32, 30, 28, 26, 20)
_RARE = (19, 17, 17, 16, 16, 14, 12, 10, 9, 7, 6, 5, 4, 3, 3, 1)
# Above zero for a letter that is more usual than the average one.
_WEIGHTS = {it: log(count * len(_LETTERS) / 1000) for it, count in zip(_LETTERS, _USUAL + _RARE, strict=True)}
# The lead that one needs over the other, and over a label.
_SURE, _SURER_THAN_A_LABEL = 1.0, 4.0


def cyrillic_codec(data: bytes, labelled: str | None) -> str | None:
    """None unless the bytes leave little doubt. `labelled` is the one of `CODECS` that the message names."""
    runs = list(islice(_RUN.finditer(data), _MOST_RUNS))
    # An accented letter stands beside plain ones, and in UTF-8 no two of these bytes are neighbours.
    words = [run[0] for run in runs if not _touches_latin(data, run)]
    if sum(len(word) for word in words if len(word) > 1) <= len(runs) - len(words):
        return None
    (worse, _), (better, codec) = sorted((sum(_score(word.decode(it)) for word in words), it) for it in CODECS)
    lead = _SURER_THAN_A_LABEL if labelled else _SURE
    return codec if better - worse >= lead and better > -sum(map(len, words)) / 2 else None


def _touches_latin(data: bytes, run: re.Match[bytes]) -> bool:
    return data[run.start() - 1 : run.start()].isalpha() or data[run.end() : run.end() + 1].isalpha()


def _score(word: str) -> float:
    usual = word.islower() or word.istitle()
    return sum(_WEIGHTS[letter] for letter in word.lower()) - (0 if usual else 1 if word.isupper() else 4)
