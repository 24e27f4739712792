"""Choosing a language by reply, to a game's mail or a club's."""

from ...games.account_changes import change_player_in
from ...games.address_languages import own_language
from ...players.mailboxes import choose_language
from ...players.player import Player
from ...refusals.values import BadValue, Invalid
from ...storage.store import Transaction
from ...wording.catalogues import read_language


def adopt_language(tx: Transaction, address: str, code: str | None) -> None:
    """That in which a newcomer has answered, unless they have chosen one."""
    if code and own_language(tx, address) is None:
        choose_language(tx, address, code)


def set_language(tx: Transaction, player: Player | None, address: str, typed: str) -> str:
    """Returns its code. Someone who is only invited may need it in order to read the invitation. Raises `Refusal`."""
    try:
        code = read_language(typed)
    except BadValue as fault:
        raise Invalid.at("reply", fault) from None
    if player:
        change_player_in(tx, player.id, {"language": code})
    else:
        choose_language(tx, address, code)
    return code
