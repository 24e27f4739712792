"""Starting a game from a form."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from flask import request

from ...games.setup.creation import Proposal, create_game
from ...games.setup.idempotency import fingerprint
from ...players.tokens import digest
from ...refusals import Refusal
from ...refusals.games import InviterNotConfirmed, UnknownPlayer
from ...refusals.values import Invalid, OpponentAddress, OpponentIsMe, OpponentTwice
from ...storage.store import Transaction
from ...wording.refusals import explain
from ...wording.refusals.values import what_is_wrong
from .. import forms
from ..table.seat_access import game_url


def form_key() -> str:
    """For the hidden field `key`. A refused form keeps its own."""
    return request.form.get("key") or secrets.token_urlsafe(12)


def start(tx: Transaction, player_id: str, proposal: Proposal, key: str | None) -> str:
    """The address of the table. The same form sent twice makes one game; changed and sent again, another."""
    return game_url(create_game(tx, player_id, proposal, digest(f"{key} {fingerprint(proposal)}") if key else None).id)


@contextmanager
def reasons_beside(opponents: Mapping[str, str]) -> Iterator[None]:
    """A refusal that is about one of these opponents is shown beside their field."""
    try:
        yield
    except Refusal as refusal:
        about = next(iter(refusal.faults.values()))[0] if isinstance(refusal, Invalid) else refusal
        if isinstance(about, UnknownPlayer | InviterNotConfirmed | OpponentIsMe | OpponentTwice | OpponentAddress):
            fields = [field for field, opponent in opponents.items() if opponent == about.opponent]
            if fields:
                # Of two fields that say the same, the second is the one too many.
                forms.show_beside(fields[-1], explain(about) if isinstance(about, Refusal) else what_is_wrong(about))
        raise
