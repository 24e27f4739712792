"""A reply that has been read, with the seat and the table that it acts on."""

from dataclasses import dataclass
from datetime import timedelta

import msgspec

from ...games.seat_tokens import SeatToken
from ...games.store.card_table import CardTable
from ...players.player import Player
from ...refusals.channels import NotYet
from ...wording import _
from ..reading.commands import Reading
from .outcomes import Question

# Resigning cannot be undone, and mail lies about for years, so a yes to those questions must be a fresh one.
QUESTION_LIFETIME = timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Reply:
    """`table` is locked, and as it stood before the reply."""

    table: CardTable
    seat_token: SeatToken
    reading: Reading
    sender_name: str | None
    message_id: str | None

    @property
    def seat(self) -> int:
        return self.seat_token.seat

    @property
    def player(self) -> Player | None:
        return self.table.chairs[self.seat].player if self.seat_token.holds_at(self.table) else None

    @property
    def own_player(self) -> Player:
        if self.player is None:
            raise NotYet(_("That is for players, so first join the game."))
        return self.player

    @property
    def turn_is_open(self) -> bool:
        return self.seat_token.turn is not None and self.table.game.turns[self.seat] == self.seat_token.turn

    @property
    def question(self) -> Question | None:
        return question_of(self.seat_token)

    @property
    def question_is_fresh(self) -> bool:
        return self.table.as_of - self.seat_token.created_at < QUESTION_LIFETIME


def question_of(seat_token: SeatToken) -> Question | None:
    return msgspec.json.decode(seat_token.question, type=Question) if seat_token.question else None
