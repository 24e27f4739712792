"""A person's reply to a club's mail, from reading it to queueing its answer."""

from collections.abc import Callable
from datetime import timedelta

import msgspec

from parcellus_engine.rules.prompt import AcceptOrDecline

from ...clubs.answering import standing_of
from ...clubs.tokens import ClubToken
from ...games.address_languages import language_in_club, own_language
from ...games.chores.running import changing_in_passing
from ...players.player import get_player, lock_player, owner_of
from ...refusals import Refusal
from ...storage.quotas import is_counted, spend
from ...storage.store import Store, Transaction
from ...wording.catalogues import language_of
from ...wording.language import speaking
from ..languages import understood
from ..parsing.incoming import Incoming
from ..reading.commands import Reading
from ..reading.plain import excerpt
from ..reading.situation import Situation
from .club_command import run_club_command
from .club_outcomes import ClubOutcome
from .outcomes import Outcome
from .refusal_words import in_words
from .send_club_answer import send_club_answer
from .set_language import adopt_language
from .take_reply import mark_of

_LONGER_THAN_ANY_TOKEN = timedelta(days=121)


def take_club_reply(store: Store, token: ClubToken, incoming: Incoming, raw: bytes) -> bool:
    """Returns whether its token still acts. Reading can be slow, so no lock is held for it."""
    with store.read() as tx:
        situation = club_situation_of(tx, token)
        code = language_in_club(tx, token.club_id, token.address)
        own = own_language(tx, token.address)
    reading = incoming.read(situation)
    # Refusals are worded now, and stored with the answer.
    with speaking(language_of(own or reading.language or code)):
        return _take(store, token, incoming, raw, reading)


def _take(store: Store, token: ClubToken, incoming: Incoming, raw: bytes, reading: Reading) -> bool:
    mark = mark_of(incoming, raw)
    typed = reading.unclear.words if reading.unclear else excerpt(reading.talk or reading.kept_back)

    def once(act: Callable[[Transaction], ClubOutcome | Outcome | None]) -> bool:
        with changing_in_passing(store) as tx:
            # A reply may change the player, who is locked before any club.
            if (owner := owner_of(tx, token.address)) and ((owner := lock_player(tx, owner.id)).blocked or owner.left):
                return False
            if not _is_new(tx, token, mark):
                return True
            adopt_language(tx, token.address, reading.language)
            if outcome := act(tx):
                if isinstance(outcome, ClubOutcome) and reading.command and not outcome.words:
                    outcome = msgspec.structs.replace(outcome, kept_back=typed)
                send_club_answer(tx, token.club_id, token.address, reading, outcome, incoming.message_id)
        return True

    try:
        return once(lambda tx: run_club_command(tx, token, reading, typed, incoming.sender_name))
    except Refusal as refusal:
        # That undid everything, so the answer gets a transaction of its own.
        why = in_words(refusal)
    return once(lambda tx: ClubOutcome("refused", refusal=why))


def club_situation_of(tx: Transaction, token: ClubToken) -> Situation:
    standing = standing_of(tx, token.club_id, token.address)
    member, player, club = standing.state == "member", standing.player, standing.club
    fingerprints = tuple(token.fingerprint.split("\n")) if token.fingerprint else ()
    return Situation(
        # After a no, and to a mail that did not ask, only a plain yes joins: an "ok" may just take note.
        asked=AcceptOrDecline() if token.question == "join" and standing.state not in ("member", "declined") else None,
        own_name=player.name if player else None,
        other_names=(get_player(tx, club.organiser_id).name,) if club else (),
        fingerprints=fingerprints,
        languages=understood(language_in_club(tx, token.club_id, token.address), fingerprints),
        question=token.question in ("leave", "stop", "start"),
        asked_name=token.question == "name" and member and player is not None and player.needs_name,
        in_club=member,
        newcomer=player is None,
        public_url=tx.settings.public_url,
    )


def _is_new(tx: Transaction, token: ClubToken, mark: str) -> bool:
    seen = f"club-reply:{token.notice_id}:{mark}"
    return not is_counted(tx, seen, mark) and spend(tx, seen, 1, _LONGER_THAN_ANY_TOKEN, item=mark) is None
