"""Routes for table talk and mutes."""

import re
from typing import Any

from ..games.chores.running import changing
from ..games.store.card_table import load_table, lock_table
from ..games.talk import messages
from ..players import mutes
from ..players.player import lock_player
from ..refusals.talk import NoSuchMessage
from ..schemas.talk import NewMessage
from . import queries
from .outputs.talk import Message, MessagesPage, Mutes
from .routing import IDEMPOTENCY_KEY, Call, Routes

routes = Routes("Talk")


@routes.add(
    "POST",
    "/v1/games/<game_id>/messages",
    Message,
    status=201,
    body=NewMessage(),
    headers={
        IDEMPOTENCY_KEY: "A repeat in this game with my same key and text returns the same message; with another "
        "text it is refused. A key is forgotten when its message is deleted."
    },
    refusals=("not_seated", "too_many", "rate_limited"),
)
def say(call: Call, game_id: str) -> Any:
    """Say something to the other players

    Talk is not an event, and leaves `seq` alone. It is open from when I take my seat, and after the game has ended.
    """
    key = call.idempotency_key()
    with call.store.write() as tx:
        # So that no message slips in behind its author's leaving.
        lock_player(tx, call.player_id)
        table = lock_table(tx, game_id)
        return messages.say(tx, table, table.seat_of(call.player_id), call.body["text"], key)


@routes.add("GET", "/v1/games/<game_id>/messages", MessagesPage, query=queries.MessagesQuery())
def list_messages(call: Call, game_id: str) -> Any:
    """A game's talk, oldest first

    Players whom I have muted are left out. Until I take my seat, there is only the creator's note, without its links.
    """
    limit = call.query["limit"]
    with call.store.read() as tx:
        table = load_table(tx, game_id)
        found = messages.messages_for(tx, table, call.viewer(table), call.query["after"], limit + 1)
    return {"messages": found[:limit], "next": found[limit - 1].id if len(found) > limit else None}


@routes.add("DELETE", "/v1/games/<game_id>/messages/<message_id>", None, status=204)
def delete_message(call: Call, game_id: str, message_id: str) -> None:
    """Delete a message of mine

    Mail that has carried it cannot be called back.
    """
    with call.store.write() as tx:
        table = lock_table(tx, game_id)
        seat = table.seat_of(call.player_id)
        if not re.fullmatch("[0-9]{1,9}", message_id):
            raise NoSuchMessage
        messages.delete_message(tx, table, seat, int(message_id))


@routes.add("GET", "/v1/me/mutes", Mutes)
def list_mutes(call: Call) -> Any:
    """The players whom I have muted, by their present names"""
    with call.store.read() as tx:
        return {"mutes": [{"name": name} for name in mutes.muted_names(tx, call.player_id)]}


@routes.add("PUT", "/v1/me/mutes/<name>", None, status=204, refusals=("invalid", "too_many"))
def mute(call: Call, name: str) -> None:
    """Mute a player

    I get no talk or invitation from them, under any later name, and they cannot tell. Turns and results still come.
    """
    with changing(call.store) as tx:
        mutes.mute(tx, call.player_id, name)


@routes.add("DELETE", "/v1/me/mutes/<name>", None, status=204, refusals=("invalid",))
def unmute(call: Call, name: str) -> None:
    """Unmute a player

    What they said meanwhile can be read again, and their invitations that are still open are among my turns.
    """
    with changing(call.store) as tx:
        mutes.unmute(tx, call.player_id, name)
