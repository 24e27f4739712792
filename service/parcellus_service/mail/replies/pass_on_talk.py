"""Passing what was written beside a move, or in place of one, to the others at the table."""

from ...games.store.card_table import load_table
from ...games.talk.messages import say
from ...players.mailboxes import mailbox_of
from ...refusals import Refusal
from ...storage.store import Transaction
from ...wording import _
from ...wording.refusals import explain
from .outcomes import Outcome, TalkOutcome
from .reply import Reply


def pass_on_talk(tx: Transaction, reply: Reply, outcome: Outcome) -> TalkOutcome:
    reading = reply.reading
    if not (reading.talk or reading.kept_back) or not reply.seat_token.holds_at(reply.table):
        return TalkOutcome()
    # Their answers are about the mail, and could not tell what had become of any talk.
    if outcome.doubt in ("may_stop", "may_resign") or outcome.what in ("stopped", "may_start", "started", "mail_is_on"):
        return TalkOutcome()
    # The words round a move that was not made may be about that move.
    attempted = outcome.did_nothing and outcome.what != "no_move"
    # And the answer to a question of ours, or a reply to our last mail, is for us.
    for_us = reply.question is not None and outcome.what != "moved"
    text = reading.said if attempted or for_us or _has_stopped(tx, reply, outcome) else reading.talk
    held = "" if text == reading.talk else reading.talk.replace(text, "", 1).strip()
    kept_back = " ".join(filter(None, [held, reading.kept_back]))
    of_absence = reading.topic == "absence" and outcome.away_until is None
    if text and (why_not := _say(tx, reply, text)):
        return TalkOutcome(kept_back=" ".join(filter(None, [text, kept_back])), refusal=why_not, of_absence=of_absence)
    return TalkOutcome(text, kept_back, of_absence=of_absence)


def _has_stopped(tx: Transaction, reply: Reply, outcome: Outcome) -> bool:
    return outcome.what != "moved" and mailbox_of(tx, reply.seat_token.address).stopped


def _say(tx: Transaction, reply: Reply, text: str) -> str | None:
    """Why it was not said, if it was not. The move stands either way."""
    table = load_table(tx, reply.table.id)
    if all(seat.house for place, seat in enumerate(table.game.seats) if place != reply.seat):
        return _("The other two seats are house bots, who do not read.")
    try:
        say(tx, table, reply.seat, text)
    except Refusal as refusal:
        return explain(refusal)
    return None
