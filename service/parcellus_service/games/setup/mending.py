"""What the creator of a waiting table can do: give a seat to someone else, or call the game off."""

from dataclasses import replace

from parcellus_engine.rules import events as ev
from parcellus_engine.rules.course import Outcome, happen
from parcellus_engine.rules.state import SEATS

from ...addresses import address_key
from ...players.names import name_key
from ...refusals.games import CreatorsChoice, GameOver, GameStarted, NotCreator, SeatTaken, TooManyOffers
from ...refusals.values import Invalid, SeatNeeded
from ...storage.store import Transaction
from ..play.chance import shuffle
from ..store.card_table import CardTable, Chair
from ..store.saving import save
from ..talk.messages import forget_talk_of, mark_strangers
from .creation import check_room_against_house
from .invitations import as_offered, beside
from .offers import LINK, LOBBY, Place, house_level, place_for
from .standing_up import MOST_EVENTS_BEFORE_DEAL


def call_off(tx: Transaction, table: CardTable, by_seat: int) -> CardTable:
    check_creator_waits(table, by_seat, "call_off")
    return save(tx, table, happen(table.game, ev.GameAbandoned("called_off"), shuffle))


def fill(
    tx: Transaction, table: CardTable, by_seat: int, opponent: str, seat: int | None, *, by_mail: bool = False
) -> CardTable:
    """With no `seat`, a house bot takes every seat that is not taken. Asking for what is so already changes nothing."""
    level = house_level(opponent)
    if seat is None and level is None:
        raise Invalid.at("seat", SeatNeeded())
    check_creator_waits(table, by_seat, "fill")
    empty = [other for other in SEATS if not table.game.seats[other].accepted and seat in (None, other)]
    if not empty:
        raise SeatTaken(seat)
    creator = {by_seat: replace(table.chairs[by_seat], at_table_at=None if by_mail else tx.now)}
    if level is None:
        return _offer(tx, table, empty[0], opponent, creator)
    outcome = Outcome(table.game, ())
    for other in empty:
        outcome = outcome.then(happen(outcome.game, ev.Joined(other, house=level), shuffle))
    check_room_against_house(tx, outcome.game, table.chairs[0].player)
    guests = {other: Chair(None) if other in empty else beside(tx, table, other, None) for other in SEATS[1:]}
    return save(tx, table, outcome, {**creator, **guests})


def _offer(tx: Transaction, table: CardTable, seat: int, opponent: str, changed: dict[int, Chair]) -> CardTable:
    game, creator = table.game, table.chairs[0].player
    if _is_offered_to(table, seat, opponent):
        return table
    if game.seq >= MOST_EVENTS_BEFORE_DEAL:
        raise TooManyOffers
    others = [Place(game.seats[other], table.chairs[other]) for other in SEATS if other != seat]
    # A link that has given all its seats is not used again, since it may have got about.
    sitter, chair = place_for(tx, opponent, others, link=game.link or game.seq + 1, field="opponent")
    assert creator is not None
    changed[seat] = as_offered(tx, table.id, creator, chair, rated=game.rated)
    changed[3 - seat] = beside(tx, table, 3 - seat, chair.player)
    forget_talk_of(tx, table, seat)
    if sitter.open:
        mark_strangers(tx, table)
    return save(tx, table, happen(game, ev.SeatOffered(seat, sitter), shuffle), changed)


def _is_offered_to(table: CardTable, seat: int, opponent: str) -> bool:
    sitter, chair, word = table.game.seats[seat], table.chairs[seat], opponent.strip().lower()
    if not sitter.invited:
        return (word == LOBBY and sitter.open) or (word == LINK and sitter.link > 0)
    if sitter.player:
        return chair.player is not None and name_key(chair.player.name) == name_key(opponent)
    return chair.invited_as is not None and address_key(chair.invited_as) == word


def check_creator_waits(table: CardTable, seat: int, choice: CreatorsChoice) -> None:
    if seat != 0:
        raise NotCreator(choice)
    if table.game.over:
        raise GameOver(table.game.status)
    if table.game.status != "waiting":
        raise GameStarted(choice)
