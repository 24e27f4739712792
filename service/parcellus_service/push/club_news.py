"""A club's news as a push, for a member who gets no mail."""

from ..clubs.club import get_club, is_member
from ..clubs.notify import ClubNotice, NowOrganiser, Removed
from ..refusals.clubs import NoSuchClub
from ..seasons.bulletin import bulletin_of
from ..seasons.news import SeasonNotice, SeasonStarted, season_to_tell_of
from ..seasons.own_part import part_in
from ..seasons.season import Season
from ..storage.store import Transaction
from ..wording import _
from ..wording.season_news import own_place, who_won_season
from .messages import Notification


def about_club(tx: Transaction, details: ClubNotice, player_id: str) -> tuple[Notification, str] | None:
    """And the path that it opens. None if it has lost its point."""
    try:
        club = get_club(tx, details.club_id)
    except NoSuchClub:
        return None
    if is_member(tx, club.id, player_id) != details.to_member:
        return None
    which = _("The club “{name}”", name=club.name)
    match details:
        case Removed():
            return Notification(_("You are no longer in the club"), which), ""
        case NowOrganiser() if club.organiser_id == player_id:
            return Notification(_("You are now the organiser"), which), f"clubs/{club.id}"
        case SeasonNotice() if season := season_to_tell_of(tx, details):
            title, says = (
                _start(tx, season, player_id)
                if isinstance(details, SeasonStarted)
                else _standings(tx, season, player_id)
            )
            return Notification(title, "\n".join([which, *says])), f"seasons/{season.id}"
    return None


def _start(tx: Transaction, season: Season, player_id: str) -> tuple[str, list[str]]:
    plays = part_in(tx, season, player_id) == "playing"
    return _("The season “{season}” has begun", season=season.name), [
        _("You play in it.") if plays else _("You can watch its games."),
        *([_("Its games are rated.")] if season.rated else []),
    ]


def _standings(tx: Transaction, season: Season, player_id: str) -> tuple[str, list[str]]:
    bulletin = bulletin_of(tx, season)
    mine = bulletin.row_of(player_id)
    says = [own_place(mine.place, len(bulletin.standings), mine.points)] if mine and bulletin.counted else []
    if not season.finished_at:
        return _("The standings of “{season}” so far", season=season.name), says
    won = who_won_season([row.name for row in bulletin.leaders], mine in bulletin.leaders)
    return _("The final standings of “{season}”", season=season.name), [won, *says]
