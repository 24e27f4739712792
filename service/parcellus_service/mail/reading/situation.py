"""All that the reader knows beside the reply itself."""

from dataclasses import dataclass

from parcellus_engine.rules.cards import Cards
from parcellus_engine.rules.prompt import Prompt


@dataclass(frozen=True, slots=True)
class Situation:
    # The seat's open turn. With none, only a move that is written out in full is read as one.
    asked: Prompt | None = None
    hand: Cards = ()
    # The sender's name as a player, and those of the other seats. The reader adds the name in From.
    own_name: str | None = None
    other_names: tuple[str, ...] = ()
    receiver_name: str | None = None
    # What the mail said: one fingerprint, or several if the reply could be to any of several. With none, it may be
    # a mail of the first release, so nothing in brackets counts, nothing past our first line is read, and no talk
    # is passed on.
    fingerprints: tuple[str, ...] = ()
    # The mail asked a question that takes yes or no, or asked a newcomer for their name.
    question: bool = False
    asked_name: bool = False
    # At a table with strangers from the lobby, only `say` talks.
    strangers: bool = False
    # The mail was about a club that the sender is in, so a member's requests are understood.
    in_club: bool = False
    # It was about a season's game, so those of them that could be nothing else are understood.
    in_season: bool = False
    # The mail went to an address with no player, whose language we have only guessed.
    newcomer: bool = False
    # Where our links lead, so that none is passed on.
    public_url: str = ""
    # The files in words/ whose words are understood.
    languages: tuple[str, ...] = ("en",)
