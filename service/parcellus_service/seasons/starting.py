"""Starting a season."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

import msgspec
from sqlalchemy import func, insert, select, update

from parcellus_engine.rules.options import Rules

from ..clubs.club import Member, club_of_organiser, members_of
from ..games.play.chance import CHANCE
from ..games.setup.creation import DEFAULT_TURN_SECONDS
from ..games.setup.idempotency import fingerprint
from ..players.names import name_key
from ..players.player import Player, lock_present_player
from ..ratings.terms import check_may_be_rated
from ..refusals import seasons as refusals
from ..refusals.players import LimitReached
from ..refusals.values import BadValue, Invalid
from ..storage.ids import new_id
from ..storage.models import ClubMemberRow, SeasonPlayerRow, SeasonRow, SeasonTableRow, SeatRow
from ..storage.quotas import require_quota
from ..storage.store import Store, Transaction
from .running import move_on
from .season import running_season

FEWEST_PLAYERS, MOST_PLAYERS, MOST_ROUNDS = 3, 60, 12
DEFAULT_ROUND_SECONDS = 14 * 24 * 3600
MAX_ROUND_SECONDS = 365 * 24 * 3600
SEASONS_A_DAY = 10
# Nobody is entered who has this many games under way from the club's earlier seasons.
MOST_LEFT_OVER = 12
# The worker leaves the first round to the request for this long, so that it is not planned twice.
HEAD_START = timedelta(seconds=3)


@dataclass(frozen=True, slots=True)
class SeasonProposal:
    name: str
    rounds: int
    # By name. None is every member who can play.
    players: tuple[str, ...] | None = None
    round_seconds: int = DEFAULT_ROUND_SECONDS
    rated: bool = False
    rules: Rules = field(default_factory=Rules)
    turn_seconds: int = DEFAULT_TURN_SECONDS


def start_season(store: Store, club_id: str, player_id: str, proposal: SeasonProposal, key: str | None = None) -> str:
    """Makes the season and deals its first round. Returns its id. Call it outside any transaction."""
    with store.write() as tx:
        season_id = create_season(tx, club_id, player_id, proposal, key)
    # The season is made, so a crowded lane is no reason to refuse it. The worker deals the rest.
    with suppress(LimitReached):
        move_on(store, season_id, partial(store.organisers_lane.turn, player_id))
    return season_id


def create_season(
    tx: Transaction, club_id: str, player_id: str, proposal: SeasonProposal, key: str | None = None
) -> str:
    """With a `key` that this player has used in this club before, the answer is the season made then."""
    lock_present_player(tx, player_id)
    club_of_organiser(tx, club_id, player_id, lock=True)
    key = key and f"{player_id}:{key}"
    if key and (earlier := _made_with(tx, club_id, key, proposal)):
        return earlier
    if running := running_season(tx, club_id):
        raise refusals.SeasonRunning(running.name)
    players = _chosen(members_of(tx, club_id), proposal.players)
    if proposal.rated:
        check_may_be_rated(proposal.rules, proposal.turn_seconds)
    if tx.settings.rate_limits:
        _check_left_over(tx, club_id, players)
    require_quota(tx, "seasons", f"seasons:{player_id}", SEASONS_A_DAY)
    season_id = _add_season(tx, club_id, proposal, key)
    entered = {"season_id": season_id, "sits_out": False}
    drawn = enumerate(CHANCE.sample(players, len(players)))
    tx.execute(insert(SeasonPlayerRow), [{**entered, "number": number, "player_id": it.id} for number, it in drawn])
    tx.execute(update(ClubMemberRow).filter_by(club_id=club_id, sits_out=True).values(sits_out=False))
    return season_id


def _made_with(tx: Transaction, club_id: str, key: str, proposal: SeasonProposal) -> str | None:
    earlier = tx.execute(select(SeasonRow.id, SeasonRow.fingerprint).filter_by(club_id=club_id, key=key)).first()
    if earlier and earlier.fingerprint != fingerprint(proposal):
        raise Invalid.at("Idempotency-Key", refusals.KeyUsedForSeason())
    return earlier.id if earlier else None


def _chosen(members: Sequence[Member], names: Sequence[str] | None) -> list[Player]:
    players = [it.player for it in members if not (it.sits_out or it.player.blocked)]
    if len(players if names is None else names) > MOST_PLAYERS:
        raise Invalid.at("players", refusals.TooManyPlayers(MOST_PLAYERS))
    if names is not None:
        players = _named(members, names)
    if len(players) < FEWEST_PLAYERS:
        raise Invalid.at("players", refusals.TooFewPlayers(FEWEST_PLAYERS, len(players)))
    return players


def _named(members: Sequence[Member], names: Sequence[str]) -> list[Player]:
    """A refusal has every name that is at fault."""
    by_key, given = {name_key(it.player.name): it for it in members}, Counter(map(name_key, names))
    faults: list[BadValue] = []
    for key, typed in {name_key(name): name for name in names}.items():
        if (member := by_key.get(key)) is None:
            faults.append(refusals.NoMemberCalled(typed))
        elif given[key] > 1:
            faults.append(refusals.PlayerTwice(member.player.name))
        elif member.sits_out:
            faults.append(refusals.PlayerSitsOut(member.player.name))
        elif member.player.blocked:
            faults.append(refusals.PlayerBlocked(member.player.name))
    if faults:
        raise Invalid({"players": faults})
    return [by_key[key].player for key in given]


def _check_left_over(tx: Transaction, club_id: str, players: Sequence[Player]) -> None:
    """Only this club's games count, so that one organiser cannot keep a player out of another's season."""
    names = {player.id: player.name for player in players}
    piled_up = (
        select(SeatRow.player_id, func.count())
        .join(SeasonTableRow, SeasonTableRow.game_id == SeatRow.game_id)
        .join(SeasonRow)
        .where(SeatRow.player_id.in_(names), SeatRow.shelf == "running", SeasonRow.club_id == club_id)
        .group_by(SeatRow.player_id)
        .having(func.count() >= MOST_LEFT_OVER)
    )
    if (found := tx.execute(piled_up.limit(1)).first()) and found.player_id:
        raise refusals.GamesPiledUp(names[found.player_id], found[1])


def _add_season(tx: Transaction, club_id: str, proposal: SeasonProposal, key: str | None) -> str:
    season_id = new_id(10)
    latest = tx.execute(select(func.max(SeasonRow.number)).where(SeasonRow.club_id == club_id)).scalar()
    row = {
        "id": season_id,
        "club_id": club_id,
        "number": (latest or 0) + 1,
        "name": proposal.name,
        "planned_rounds": proposal.rounds,
        "round_seconds": proposal.round_seconds,
        "rated": proposal.rated,
        "rules": msgspec.json.encode(proposal.rules).decode(),
        "turn_seconds": proposal.turn_seconds,
        "created_at": tx.now,
        "key": key,
        "fingerprint": fingerprint(proposal),
        "round": 0,
        "round_started_at": tx.now,
        "last_round": proposal.rounds,
        "told_round": -1,
        "due_at": tx.now + HEAD_START,
        "ended_by_organiser": False,
    }
    tx.execute(insert(SeasonRow), row)
    return season_id
