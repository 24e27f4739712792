"""Choosing who gets a seat: the same on the form for a new game, and at a table that waits."""

from collections.abc import Mapping

from ...addresses import address_key, read_address
from ...clubs.mates import club_mates
from ...games.store.listing import past_opponents
from ...players.player import Player, player_named
from ...quoting import quoted
from ...refusals.values import BadValue, Invalid, OpponentIsMe, OpponentTwice
from ...schemas.forms import FRIEND, OPPONENTS, PLAYED
from ...storage.store import Transaction
from ...wording import _
from ...wording.seats import opponent_choice, player_name

_MOST_OFFERED = 3
_MOST_SUGGESTED = 30
_MOST_MATES = 100


def choices_for(tx: Transaction, player: Player | None, but: tuple[str | None, ...] = ()) -> dict[str, object]:
    """For the template's macro `sitter`."""
    known = [*past_opponents(tx, player.id, _MOST_SUGGESTED), *club_mates(tx, player.id, _MOST_MATES)] if player else []
    played = [name for name in dict.fromkeys(known) if name not in but]
    options = [(opponent, opponent_choice(opponent)) for opponent in OPPONENTS]
    offered = [(PLAYED + name, player_name(name)) for name in played[:_MOST_OFFERED]]
    return {"opponents": [*options, *offered], "played": played}


def opponent_in(choice: str, friend: str | None) -> str:
    """As the API would take it."""
    return (friend or "") if choice == FRIEND else choice.removeprefix(PLAYED)


def check_friends(tx: Transaction, friends: Mapping[str, str], me: Player, my_address: str | None) -> None:
    """By field. Starting the game would refuse these too, but one at a time, and maybe only after a wait for a code."""
    faults: dict[str, list[BadValue | str]] = {}
    mine, seen = {me.id, address_key(my_address or "")}, set[str]()
    for field, friend in friends.items():
        player = None if "@" in friend else player_named(tx, friend)
        key = player.id if player else address_key(read_address(friend)) if "@" in friend else None
        if key is None:
            unknown = _(
                "No player here is called {name}. Check the spelling, or send them a link.", name=quoted(friend)
            )
            faults[field] = [unknown]
        elif key in mine or key in seen:
            faults[field] = [OpponentIsMe(friend) if key in mine else OpponentTwice(friend)]
        else:
            seen.add(key)
    if faults:
        raise Invalid(faults)
