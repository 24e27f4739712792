"""Whether a reply about a club is answered."""

from ...clubs.answering import standing_of
from ...notices import outbox
from ...players.tokens import digest
from ...storage.ids import new_id
from ...storage.quotas import spend_all, tallies
from ...storage.store import Transaction
from ..parsing.decoding import short_digest
from ..reading.commands import Reading
from .club_outcomes import ClubAnswer, ClubOutcome, ClubStartQuestion
from .outcomes import Outcome
from .send_answer import FAILURES_A_TURN, REQUESTS_A_DAY, SAME_WORDS


def send_club_answer(
    tx: Transaction,
    club_id: str,
    address: str,
    reading: Reading,
    outcome: ClubOutcome | Outcome,
    in_reply_to: str | None,
) -> None:
    """It goes to the address that we wrote to, within caps that end any loop between two machines."""
    last = False
    if caps := _caps(club_id, address, reading, outcome):
        last = any(count + 1 == caps[what] for what, count in tallies(tx, caps).items())
        if not spend_all(tx, caps, new_id()):
            return
    standing = standing_of(tx, club_id, address)
    player, organiser_id = standing.player, standing.club.organiser_id if standing.club else None
    kind = ClubStartQuestion if outcome.what == "may_start" else ClubAnswer
    of_club, of_mail = (outcome, None) if isinstance(outcome, ClubOutcome) else (None, outcome)
    answer = kind(club_id, of_club, of_mail, in_reply_to, organiser_id, last)
    outbox.queue(tx, answer, (player and player.email) or address, player.id if player else None)


def _caps(club_id: str, address: str, reading: Reading, outcome: ClubOutcome | Outcome) -> dict[str, int]:
    """Each is for a day. What happens once for an invitation has none, nor has stopping or starting mail."""
    if outcome.what in ("joined", "declined", "left", "stopped", "started", "may_start"):
        return {}
    whose = f"{club_id}:{digest(address)[:16]}"
    if not outcome.did_nothing:
        # Counted apart, so that other requests cannot keep someone from leaving.
        return {f"club-answers:{whose}:{outcome.what == 'may_leave'}": REQUESTS_A_DAY}
    words = short_digest(repr(reading).encode(errors="replace"))[:16]
    return {f"club-same-words:{whose}:{words}": SAME_WORDS, f"club-failures:{whose}": FAILURES_A_TURN}
