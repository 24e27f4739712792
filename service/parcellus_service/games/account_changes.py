"""Changes to a player that reach into their games. Each is made at once, and leaves chores for the games."""

from collections.abc import Mapping
from typing import Any

from ..clubs.accounts import leave_every_club
from ..players import accounts, address_changes
from ..players.leaving import depart, guests_of
from ..players.mailboxes import mailbox_of
from ..players.player import Player, lock_present_player, lock_to_retire
from ..ratings.accounts import unlist_rating
from ..storage.store import Store, Transaction
from .chores.running import ask_for, changing


def change_player(store: Store, player_id: str, changes: Mapping[str, Any]) -> Player:
    with changing(store) as tx:
        return change_player_in(tx, player_id, changes)


def change_player_in(tx: Transaction, player_id: str, changes: Mapping[str, Any]) -> Player:
    """Like `change_player`, within `changing`."""
    had_mail = lock_present_player(tx, player_id).mail_to
    player = accounts.change_player(tx, player_id, changes)
    if player.mail_to and not had_mail:
        ask_for(tx, player_id, "mail_turns")
    if changes.get("webhook_url"):
        ask_for(tx, player_id, "call_webhook")
    if "away_until" in changes:
        ask_for(tx, player_id, "hold_clocks")
    if changes.get("auto_pass") or changes.get("auto_accept"):
        ask_for(tx, player_id, "auto_moves")
    return player


def revoke_links(store: Store, player_id: str) -> None:
    """No link or reply token in mail sent so far acts any more, so open turns are mailed afresh."""
    with changing(store) as tx:
        if address := lock_present_player(tx, player_id).confirmed_key:
            ask_for(tx, player_id, "end_links", address)
            ask_for(tx, player_id, "mail_turns")


def leave(store: Store, player_id: str) -> None:
    """Resign every game, and erase the player."""
    with changing(store) as tx:
        player = lock_to_retire(tx, player_id)
        depart(tx, player)
        leave_every_club(tx, player)
        unlist_rating(tx, player_id)
        if address := player.confirmed_key:
            ask_for(tx, player_id, "end_links", address)
            ask_for(tx, player_id, "erase_invitations", address)
        for kind in ("resign", "erase_seats", "erase_titles"):
            ask_for(tx, player_id, kind)
        for guest_id in guests_of(tx, player_id):
            ask_for(tx, player_id, "erase_seats", guest_id)
        ask_for(tx, player_id, "erase_rest", address or "")


def confirm_address(store: Store, player_id: str, code: str) -> Player:
    """Turns whose mail could not reach the player, or went to the address before this one, are sent now."""
    with changing(store) as tx:
        before = lock_present_player(tx, player_id)
        missed_mail = not before.mail_to or mailbox_of(tx, before.email).blocked
        player = address_changes.confirm_address(tx, player_id, code)
        ask_for(tx, player_id, "take_invitations", player.confirmed_key or "")
        if missed_mail or player.confirmed_key != before.confirmed_key:
            ask_for(tx, player_id, "mail_turns")
    return player
