"""Making a player of someone who says yes to an invitation by mail."""

import secrets
from collections.abc import Iterator

from sqlalchemy import update

from ..addresses import address_key
from ..refusals.values import BadValue
from ..storage.models import PlayerRow
from ..storage.store import Transaction
from .accounts import create_player
from .mailboxes import mailbox_of
from .names import read_name
from .player import Player, get_player, player_named


def admit(tx: Transaction, address: str, display_name: str | None, inviters_language: str) -> Player:
    """The invitation stands in for a signup code, and the reply for confirming the address."""
    language = mailbox_of(tx, address).language or inviters_language
    name = next(name for name in _names(address, display_name, language) if player_named(tx, name) is None)
    player = create_player(tx, name, "human", language)
    confirmed = {"email": address, "confirmed_key": address_key(address)}
    needs_name = _first_name(display_name or "", address.rpartition("@")[0]) is None
    tx.execute(update(PlayerRow).where(PlayerRow.id == player.id).values(**confirmed, needs_name=needs_name))
    return get_player(tx, player.id)


def _names(address: str, display_name: str | None, language: str) -> Iterator[str]:
    local = address.rpartition("@")[0]
    if stem := _first_name(display_name or "", local):
        yield stem
    elif language == "en":
        # Under half of the local part, which is too little to guess the rest from.
        letters = "".join(filter(str.isalpha, local))
        stem = letters[:3].title() if len(letters) > 6 else "Player"
    else:
        # A name is not translated, and our own is the one word that is harmless in every language.
        stem = "Parcellus"
    for digits in range(2, 10):
        yield f"{stem} {10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))}"


def _first_name(display_name: str, local: str) -> str | None:
    """Many mail programs put the address, or its local part, where the name belongs."""
    if "@" in display_name or display_name.strip() in (local, local.lower()):
        return None
    surname, _, rest = display_name.partition(",")
    first = ((rest if len(surname.split()) == 1 and rest.strip() else surname).split() or [""])[0]
    if len(first) > 20 or any(char.isdigit() or char in "._" for char in first):
        return None
    try:
        return read_name(first)
    except BadValue:
        return None
