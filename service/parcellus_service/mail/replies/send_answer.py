"""Whether a reply is answered, within caps that end any loop between two machines."""

import hashlib
from datetime import timedelta
from typing import NamedTuple

from ...games.store.card_table import load_table
from ...notices import outbox
from ...players.player import owner_of
from ...players.tokens import digest
from ...storage.quotas import DAY, spend, tally
from ...storage.store import Transaction
from .outcomes import Answer, Cap, Outcome, StartQuestion, TalkOutcome
from .reply import Reply
from .talk_receipts import keep_receipt

SAME_WORDS = 5
FAILURES_A_TURN = 20
REQUESTS_A_DAY = 10
RECEIPTS_A_DAY = 10
_LONGER_THAN_ANY_TURN = timedelta(days=365)
_LONGER_THAN_ANY_GAME = timedelta(days=3650)


class _Allowance(NamedTuple):
    kind: Cap | None
    what: str
    most: int
    span: timedelta


def is_worn_out(tx: Transaction, reply: Reply, outcome: Outcome) -> bool:
    """Whether these very words have done nothing so often that they must be a machine's. They are not passed on."""
    return outcome.did_nothing and tally(tx, _same_words(reply)) >= SAME_WORDS


def send_answer(tx: Transaction, reply: Reply, outcome: Outcome, talk: TalkOutcome) -> None:
    """It goes to the seat's own address, never to whoever sent the reply."""
    seat_token = reply.seat_token
    # Loaded again, since a newcomer has only now become a player.
    table = load_table(tx, reply.table.id)
    player = table.chairs[reply.seat].player if seat_token.holds_at(table) else owner_of(tx, seat_token.address)
    if _is_wanted(tx, reply, outcome, talk) and (answer := _within_caps(tx, reply, outcome, talk)):
        address, player_id = (player.email or seat_token.address, player.id) if player else (seat_token.address, None)
        turn = seat_token.turn if outcome.question and outcome.question.move else None
        outbox.queue(tx, answer, address, player_id, game_id=table.id, seat=reply.seat, turn=turn)
    elif talk and player:
        keep_receipt(tx, player.id, table.id, talk)


def _is_wanted(tx: Transaction, reply: Reply, outcome: Outcome, talk: TalkOutcome) -> bool:
    if outcome.what == "no_move":
        # A bare thanks needs no answer, unless it leaves something undone.
        return bool(talk) or reply.turn_is_open or reply.question is not None
    if outcome.what != "moved":
        return True
    # Only a game's first move by mail, and its first talk, are answered. The next mail shows what came of the rest.
    firsts = [f"acknowledged:{_seat(reply)}", *([f"talk-acknowledged:{_seat(reply)}"] if talk else [])]
    is_first = [spend(tx, what, 1, _LONGER_THAN_ANY_GAME) is None for what in firsts]
    return any(is_first) or outcome.away_until is not None or talk.of_absence


def _within_caps(tx: Transaction, reply: Reply, outcome: Outcome, talk: TalkOutcome) -> Answer | None:
    caps = _caps(reply, outcome, talk)
    left = [cap.most - tally(tx, cap.what) for cap in caps]
    if any(count <= 0 for count in left):
        return None
    for cap in caps:
        spend(tx, cap.what, cap.most, cap.span)
    last = next((cap.kind for cap, count in zip(caps, left, strict=True) if count == 1), None)
    return (StartQuestion if outcome.what == "may_start" else Answer)(outcome, talk or None, reply.message_id, last)


def _caps(reply: Reply, outcome: Outcome, talk: TalkOutcome) -> list[_Allowance]:
    """Chat, requests and failed tries are counted apart, so that a chatty day cannot leave a failed move unanswered."""
    seat, span = _seat(reply), _LONGER_THAN_ANY_TURN if reply.turn_is_open else DAY
    # Mail must stay easy to stop and to start. The first of these happen once, and admission limits the last.
    if outcome.what in ("stopped", "started", "may_start", "moved", "joined", "declined"):
        return []
    # It may be the only word of what a game did to a rating, and a seat resigns once.
    game = reply.table.game
    if outcome.what == "resigned" and game.rated and not game.seats[reply.seat].resigned:
        return []
    if not outcome.did_nothing:
        return [_Allowance("today", f"answers:{seat}", REQUESTS_A_DAY, DAY)]
    same_words = _Allowance("to_these_words", _same_words(reply), SAME_WORDS, span)
    if outcome.doubt == "may_stop":
        return [same_words, _Allowance(None, f"may-stop:{seat}", SAME_WORDS, DAY)]
    if outcome.what == "no_move" and talk.passed_on and not talk.kept_back:
        return [same_words, _Allowance("talk_today", f"receipts:{seat}", RECEIPTS_A_DAY, DAY)]
    turn = reply.seat_token.turn if reply.turn_is_open else None
    return [same_words, _Allowance("of_turn", f"failures:{seat}:{turn}", FAILURES_A_TURN, span)]


def _seat(reply: Reply) -> str:
    """Someone who has lost the seat is counted apart, and cannot use up the answers of its next player."""
    former = "" if reply.seat_token.holds_at(reply.table) else f":{digest(reply.seat_token.address)[:16]}"
    return f"{reply.table.id}:{reply.seat}{former}"


def _same_words(reply: Reply) -> str:
    words = hashlib.sha256(repr(reply.reading).encode(errors="replace")).hexdigest()[:16]
    return f"same-words:{_seat(reply)}:{reply.seat_token.turn}:{words}"
