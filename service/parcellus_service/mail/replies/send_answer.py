"""Queueing the answer to a reply, within limits that end any loop between two machines."""

from dataclasses import replace
from datetime import timedelta

from ...games.seat_tokens import SeatToken
from ...games.store.card_table import CardTable
from ...notices import outbox
from ...storage.quotas import DAY, spend, tally
from ...storage.store import Transaction
from ..letters.answers import Answer, AnswerNotice

FAILURES_A_TURN = 5
ANSWERS_A_DAY = 10
_LONGER_THAN_ANY_TURN = timedelta(days=365)
_LAST = "This is the fifth reply to this mail that did nothing, and the last to be answered. A clear one still counts."
_LAST_TODAY = "This is the last answer that we will send about this game today. Your moves still count."


def send_answer(
    tx: Transaction, table: CardTable, seat_token: SeatToken, answer: Answer, in_reply_to: str | None
) -> None:
    """It goes to the seat's own address, never to whoever sent the reply."""
    seat = f"{seat_token.game_id}:{seat_token.seat}"
    failures = f"failures:{seat}:{seat_token.turn}"
    if answer.failed and tally(tx, failures) >= FAILURES_A_TURN:
        return
    if not answer.farewell and spend(tx, f"answers:{seat}", ANSWERS_A_DAY):
        return
    if not answer.farewell and tally(tx, f"answers:{seat}") == ANSWERS_A_DAY:
        answer = replace(answer, says=[*answer.says, _LAST_TODAY])
    if answer.failed:
        spend(tx, failures, FAILURES_A_TURN, _LONGER_THAN_ANY_TURN if seat_token.turn else DAY)
        if tally(tx, failures) == FAILURES_A_TURN:
            answer = replace(answer, says=[*answer.says, _LAST])
    player = table.chairs[seat_token.seat].player
    outbox.queue(
        tx,
        AnswerNotice(answer, in_reply_to),
        player.email if player and player.email else seat_token.address,
        player.id if player else None,
        game_id=seat_token.game_id,
        seat=seat_token.seat,
    )
