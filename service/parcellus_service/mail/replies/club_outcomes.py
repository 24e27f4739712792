"""What came of a reply to a club's mail. It is stored until the answer is sent, so fields are only ever added."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

import msgspec

from ...notices.kinds import NoticeKind
from ..reading.commands import Topic
from .outcomes import Outcome

ClubWhat = Literal[
    "joined",
    "declined",
    "may_leave",
    "left",
    "sits_out",
    "plays",
    "sits_out_rounds",
    "plays_rounds",
    "standings",
    "games",
    "not_a_game",
    "away",
    "clocks_back",
    "renamed",
    "language_set",
    "help",
    "unchanged",
    "unclear",
    "refused",
]


class ClubOutcome(msgspec.Struct, frozen=True):
    what: ClubWhat
    # A player's or a season's, or a language's code. With `joined`, only for a newcomer.
    name: str = ""
    # What was unclear, as it was typed. Empty if nothing was.
    words: str = ""
    refusal: str = ""
    topic: Topic | None = None
    # How many open turns are mailed again after this answer.
    turns: int = 0
    away_until: datetime | None = None
    # Talk beside the request. A club has nobody to pass it on to.
    kept_back: str = ""

    @property
    def did_nothing(self) -> bool:
        return self.what in ("unchanged", "unclear", "refused", "not_a_game")


@dataclass(frozen=True)
class ClubAnswer(NoticeKind):
    name = "club_answer"
    urgent = goes_first = True
    club_id: str
    # One of these two. Stopping and starting mail go as they do at a table.
    outcome: ClubOutcome | None
    about_mail: Outcome | None
    in_reply_to: str | None
    organiser_id: str | None
    # This answer uses up a cap.
    last: bool = False

    @property
    def charged_to(self) -> str | None:
        return self.organiser_id

    @property
    def is_farewell(self) -> bool:
        return self.about_mail is not None and self.about_mail.what == "stopped"


class ClubStartQuestion(ClubAnswer):
    """The one answer that an address can get while its mail is off."""

    name = "club_start_question"
    reopens_mailbox = True
