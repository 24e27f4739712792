"""Files of typed replies and their right outcomes, in the form that cases/README.md describes."""

import csv
from dataclasses import dataclass
from pathlib import Path

CASES = Path(__file__).with_name("cases")


@dataclass(frozen=True)
class Phrase:
    turn: str
    typed: str
    outcomes: tuple[str, ...]
    talk: str
    clear: bool

    @property
    def wants_talk(self):
        return self.talk not in ("", "-") and not self.talk.startswith("!")

    def leaks(self, talk):
        return bool(talk) if self.talk == "-" else self.talk.startswith("!") and self.talk[1:] in talk

    def allows(self, talk):
        return self.talk in talk if self.wants_talk else not self.leaks(talk)


def rows_in(path):
    with Path(path).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def phrases_in(path):
    """With no `clear` column, a reply is clear if doing nothing would be wrong."""
    return [_phrase(row) for row in rows_in(path)]


def _phrase(row):
    outcomes = tuple(map(_in_order, row["outcome"].split("|")))
    clear = row["clear"].lower() in ("1", "y", "yes", "true", "clear") if "clear" in row else "nothing" not in outcomes
    return Phrase(row["turn"], row["typed"].replace("\\n", "\n"), outcomes, row["talk"], clear)


def _in_order(outcome):
    verb, *rest = outcome.split()
    return " ".join([verb, *(sorted(rest) if verb == "give" else rest)])
