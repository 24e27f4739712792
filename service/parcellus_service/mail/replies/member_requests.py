"""What a member can ask of their club in reply to its mail, and also to the mail of a season's game."""

from ...clubs import membership
from ...clubs.club import get_club
from ...refusals.clubs import IsOrganiser
from ...seasons import entrants
from ...seasons.own_part import season_with_rounds_for
from ...storage.store import Transaction
from ..reading.commands import ClubKeyword
from .club_outcomes import ClubOutcome


def run_member_request(tx: Transaction, club_id: str, player_id: str, word: ClubKeyword) -> ClubOutcome:
    """The player is locked, and no game is. Leaving is only asked about. Raises `Refusal`."""
    if word == "standings":
        return ClubOutcome("standings")
    if word == "leave":
        if get_club(tx, club_id).organiser_id == player_id and membership.member_count(tx, club_id) > 1:
            raise IsOrganiser
        return ClubOutcome("may_leave")
    out = word in ("sit_out", "sit_out_next")
    if word in ("sit_out", "sit_in") and (season := season_with_rounds_for(tx, club_id, player_id)):
        entrants.sit_out(tx, season.id, player_id, out=out)
        return ClubOutcome("sits_out_rounds" if out else "plays_rounds", name=season.name)
    membership.sit_out(tx, club_id, player_id, out)
    return ClubOutcome("sits_out" if out else "plays")
