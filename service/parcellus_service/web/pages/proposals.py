"""The choices that the forms offer for a new game, and starting it from them."""

import secrets
from collections.abc import Mapping

from flask import request

from parcellus_engine.rules.options import Rules

from ...games.setup.creation import Proposal, create_game
from ...players.tokens import digest
from ...refusals import Refusal
from ...refusals.games import InviterNotConfirmed, UnknownPlayer
from ...refusals.values import BadValue, Invalid, OpponentAddress, OpponentTwice
from ...storage.store import Transaction
from ...wording.refusals import explain

TARGETS = {"short": 12, "full": Rules().target}


def form_key() -> str:
    """For the hidden field `key`. A refused form keeps its own."""
    return request.form.get("key") or secrets.token_urlsafe(12)


def start(tx: Transaction, player_id: str, proposal: Proposal, key: str | None) -> str:
    """The path of the table. The same form sent twice makes one game; changed and sent again, another."""
    return f"/games/{create_game(tx, player_id, proposal, digest(f'{key} {proposal}') if key else None).id}"


def beside_opponent(refusal: Refusal, opponents: Mapping[str, str]) -> Refusal:
    """The refusal, moved to the field of the opponent that it is about."""
    about: BadValue | str | Refusal = (
        refusal.faults.get("opponents", [""])[0] if isinstance(refusal, Invalid) else refusal
    )
    if isinstance(about, UnknownPlayer | InviterNotConfirmed | OpponentTwice | OpponentAddress):
        reason = explain(about) if isinstance(about, Refusal) else about
        # Of two fields that say the same, the second is the one too many.
        for field, opponent in reversed(list(opponents.items())):
            if opponent == about.opponent:
                return Invalid.at(field, reason)
    return refusal
