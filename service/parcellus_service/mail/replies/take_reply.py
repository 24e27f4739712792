"""A person's reply, from reading it to queueing its answer."""

import hashlib
from collections.abc import Callable
from dataclasses import replace

from sqlalchemy import insert, select

from parcellus_engine.rules.prompt import GiveThree

from ...games.address_languages import language_at_table, own_language
from ...games.chores.running import changing_in_passing
from ...games.seat_tokens import SeatToken
from ...games.store.card_table import load_table, lock_table
from ...games.talk.messages import has_strangers
from ...games.views.game_view import game_view, prompt_view
from ...games.views.viewer import Viewer
from ...players.player import lock_player, owner_of
from ...refusals import Refusal
from ...seasons.own_part import fixture_of
from ...storage.models import ReplyRow
from ...storage.store import Store, Transaction
from ...wording.catalogues import language_of
from ...wording.language import speaking
from ...wording.seats import page_name
from ..languages import understood
from ..parsing.decoding import short_digest
from ..parsing.incoming import Incoming
from ..reading.commands import Reading, Word, is_for_club
from ..reading.situation import Situation
from ..sent_mails import fingerprints_for
from .club_outcomes import ClubOutcome
from .member_requests import run_member_request
from .outcomes import Outcome
from .pass_on_talk import pass_on_talk
from .refusal_words import in_words
from .reply import Reply, question_of
from .run_command import run_command
from .send_answer import is_worn_out, send_answer
from .send_club_answer import send_club_answer
from .set_language import adopt_language


def take_reply(store: Store, seat_token: SeatToken, incoming: Incoming, raw: bytes) -> bool:
    """Returns whether its token still acts. Reading can be slow, so no lock is held for it."""
    with store.read() as tx:
        situation = situation_of(tx, seat_token, incoming)
        code = language_at_table(tx, seat_token.game_id, seat_token.address)
        own = own_language(tx, seat_token.address)
    reading = incoming.read(situation)
    # Refusals are worded now, and stored with the answer.
    with speaking(language_of(own or reading.language or code)):
        return _take(store, seat_token, incoming, raw, situation, reading)


def _take(
    store: Store, seat_token: SeatToken, incoming: Incoming, raw: bytes, situation: Situation, reading: Reading
) -> bool:
    mark = mark_of(incoming, raw)
    if _taken_by_club(store, seat_token, reading, incoming.message_id, mark):
        return True

    def once(act: Callable[[Transaction, Reply], Outcome | None]) -> bool:
        with changing_in_passing(store) as tx:
            # A reply may change the player, who is locked before any game.
            if owner := owner_of(tx, seat_token.address):
                lock_player(tx, owner.id)
            table = lock_table(tx, seat_token.game_id)
            if owner and owner.blocked:
                return False
            reply = Reply(table, seat_token, reading, incoming.sender_name, incoming.message_id)
            if not _is_new(tx, reply, mark):
                return True
            adopt_language(tx, seat_token.address, reading.language)
            if (outcome := act(tx, reply)) and not is_worn_out(tx, reply, outcome):
                send_answer(tx, reply, outcome, pass_on_talk(tx, reply, outcome))
        return True

    try:
        return once(run_command)
    except Refusal as refusal:
        # That undid everything, so the answer gets a transaction of its own.
        why = in_words(refusal)
    asks_name = question_of(seat_token) if situation.asked_name else None
    return once(lambda tx, reply: Outcome("refused", refusal=why, question=asks_name))


def _taken_by_club(store: Store, seat_token: SeatToken, reading: Reading, message_id: str | None, mark: str) -> bool:
    """A member's request in reply to a season's game. The game is not locked, since clubs come before games."""
    if not (isinstance(reading.command, Word) and is_for_club(word := reading.command.word)):
        return False

    def once(act: Callable[[Transaction, str, str], ClubOutcome]) -> bool:
        with changing_in_passing(store) as tx:
            if (owner := owner_of(tx, seat_token.address)) is None or lock_player(tx, owner.id).blocked:
                return False
            table = load_table(tx, seat_token.game_id)
            if not seat_token.holds_at(table) or (fixture := fixture_of(tx, table, seat_token.seat)) is None:
                return False
            if _is_new(tx, Reply(table, seat_token, reading, None, message_id), mark):
                club_id = fixture.season.club_id
                send_club_answer(tx, club_id, seat_token.address, reading, act(tx, club_id, owner.id), message_id)
        return True

    try:
        return once(lambda tx, club_id, player_id: run_member_request(tx, club_id, player_id, word))
    except Refusal as refusal:
        why = in_words(refusal)
    return once(lambda tx, club_id, player_id: ClubOutcome("refused", refusal=why))


def mark_of(incoming: Incoming, raw: bytes) -> str:
    """The same for a message that is delivered again."""
    return short_digest(f"{incoming.message_id} {incoming.text_digest()}".encode() if incoming.message_id else raw)


def situation_of(tx: Transaction, seat_token: SeatToken, incoming: Incoming) -> Situation:
    table, seat, question = load_table(tx, seat_token.game_id), seat_token.seat, question_of(seat_token)
    about, player = question.about if question else None, table.chairs[seat].player
    fingerprints = fingerprints_for(tx, seat_token, incoming.answers)
    known = Situation(
        fingerprints=fingerprints,
        languages=understood(language_at_table(tx, table.id, seat_token.address), fingerprints),
        question=about not in (None, "name"),
        newcomer=owner_of(tx, seat_token.address) is None,
        public_url=tx.settings.public_url,
    )
    if not seat_token.holds_at(table):
        return known
    game = game_view(table, Viewer(seat))
    # Even in reply to an older mail, a try at the open turn must not pass for talk. It is refused, not played.
    asked = None if about == "name" else prompt_view(table, Viewer(seat))
    others = [it for it in game.seats if it.seat != seat]
    labels = [page_name(it.name) for it in others if it.name and it.kind == "house"]
    return replace(
        known,
        asked=asked,
        hand=game.own.hand,
        own_name=player.name if player else None,
        other_names=(*(it.name for it in others if it.name), *labels),
        receiver_name=game.names[asked.receiver] if isinstance(asked, GiveThree) else None,
        asked_name=about == "name" and player is not None and player.needs_name,
        strangers=has_strangers(tx, table),
        in_season=game.season is not None,
    )


def _is_new(tx: Transaction, reply: Reply, mark: str) -> bool:
    # The first release went by the Message-ID alone.
    marks = [mark, hashlib.sha256((reply.message_id or "").encode()).hexdigest()[:32]]
    seen = select(ReplyRow.message).where(ReplyRow.ticket_id == reply.seat_token.id, ReplyRow.message.in_(marks))
    if tx.execute(seen).first():
        return False
    tx.execute(insert(ReplyRow), {"ticket_id": reply.seat_token.id, "message": mark})
    return True
