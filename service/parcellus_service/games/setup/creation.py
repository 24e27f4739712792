"""Starting a game."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from parcellus_engine.rules.course import begin
from parcellus_engine.rules.events import GameCreated
from parcellus_engine.rules.options import Rules
from parcellus_engine.rules.state import SEATS, Game, OnDecline, Seat, Setup

from ...players.player import Player, lock_present_player
from ...ratings.terms import check_may_be_rated
from ...refusals.players import LimitReached
from ...refusals.ratings import TooManyRatedAlone
from ...storage.ids import new_id
from ...storage.quotas import take_turns
from ...storage.store import Transaction
from ..play.chance import CHANCE, shuffle
from ..store.card_table import CardTable, Chair, load_table
from ..store.listing import counts_as, open_games_started_by, rated_games_alone
from ..store.saving import save_new
from ..talk.messages import say
from ..talk.titles import give_title
from .idempotency import game_made_with, remember_key
from .invitations import as_offered
from .offers import Place, place_for

DEFAULT_TURN_SECONDS = 3 * 24 * 3600
MAX_TURN_SECONDS = 30 * 24 * 3600
OPEN_GAMES = 200
RATED_GAMES_ALONE = 20


@dataclass(frozen=True, slots=True)
class Proposal:
    opponents: tuple[str, ...]
    rules: Rules = field(default_factory=Rules)
    turn_seconds: int | None = DEFAULT_TURN_SECONDS
    setup: Setup | None = None
    title: str | None = None
    note: str | None = None
    on_decline: OnDecline = "abandon"
    rated: bool = False
    season: str | None = None


def create_game(tx: Transaction, creator_id: str, proposal: Proposal, key: str | None = None) -> CardTable:
    """With a `key` that this player has used before, the answer is the game made then."""
    creator = lock_present_player(tx, creator_id)
    if key is None:
        return _create(tx, creator, proposal)
    if earlier := game_made_with(tx, creator_id, key, proposal):
        return load_table(tx, earlier)
    table = _create(tx, creator, proposal)
    remember_key(tx, creator_id, key, proposal, table.id)
    return table


def start_game(tx: Transaction, places: Sequence[Place], proposal: Proposal) -> CardTable:
    sitters, chairs = zip(*places, strict=True)
    setup = proposal.setup
    if proposal.rated:
        check_may_be_rated(proposal.rules, proposal.turn_seconds, practice=setup is not None)
    # Only the games that the player started count, so that nobody can use up another's quota.
    if tx.settings.rate_limits and not proposal.season and open_games_started_by(tx, sitters[0].player) >= OPEN_GAMES:
        raise LimitReached("open_games", OPEN_GAMES, timedelta(minutes=1))
    dealer = setup.first_dealer if setup and setup.first_dealer is not None else CHANCE.choice(SEATS)
    terms = setup, proposal.on_decline, proposal.rated, proposal.season
    created = GameCreated(proposal.rules, proposal.turn_seconds, sitters, dealer, *terms)
    game_id, host = new_id(10), chairs[0].player
    outcome = begin(created, shuffle)
    check_room_against_house(tx, outcome.game, host)
    # A season's seats are given, and not offered.
    if not proposal.season:
        chairs = (chairs[0], *(as_offered(tx, game_id, host, chair, rated=proposal.rated) for chair in chairs[1:]))
    return save_new(tx, game_id, chairs, outcome)


def check_room_against_house(tx: Transaction, game: Game, creator: Player | None) -> None:
    """Before a game is dealt. Nobody else hurries such games, so a player could finish only those that go well."""
    if tx.settings.rate_limits and creator and counts_as(game) == "rated_alone":
        take_turns(tx, f"rated-alone:{creator.id}")
        if rated_games_alone(tx, creator.id) >= RATED_GAMES_ALONE:
            raise TooManyRatedAlone(RATED_GAMES_ALONE)


def _create(tx: Transaction, creator: Player, proposal: Proposal) -> CardTable:
    places = {0: Place(Seat(creator.id, accepted=True), Chair(creator, at_table_at=tx.now))}
    # Names first, so that an address's owner is known to be seated already.
    for seat, opponent in sorted(enumerate(proposal.opponents, 1), key=lambda place: "@" in place[1]):
        places[seat] = place_for(tx, opponent, list(places.values()), link=1)
    table = start_game(tx, [places[seat] for seat in SEATS], proposal)
    if proposal.title:
        table = give_title(tx, table, proposal.title, creator.id)
    if proposal.note:
        table = replace(table, last_message=say(tx, table, 0, proposal.note).id)
    return table
