"""What is posted. A chat message gets a line and a link that needs a login, since a whole room may read it."""

import base64
import hmac
from collections.abc import Callable
from datetime import datetime
from typing import Any

import msgspec

from ..games.views.game_view import GameView
from ..notices.claims import Notice
from ..notices.posting import Post
from ..wording import _, pgettext
from ..wording.formats import all_of
from ..wording.seats import page_name, player_name

_JSON = {"Content-Type": "application/json"}
_DISCORD_NO_PREVIEW = 1 << 2


def signed(notice: Notice, game: GameView | None, key: bytes, now: datetime) -> Post:
    """As Standard Webhooks has it. The id stays the same through retries."""
    body = msgspec.json.encode({"type": notice.kind, "timestamp": notice.created_at, "data": game or {}})
    message_id, timestamp = f"msg_{notice.id}", str(int(now.timestamp()))
    signature = base64.b64encode(hmac.digest(key, f"{message_id}.{timestamp}.".encode() + body, "sha256")).decode()
    headers = {"webhook-id": message_id, "webhook-timestamp": timestamp, "webhook-signature": f"v1,{signature}"}
    return Post({**_JSON, **headers}, body)


def for_chat(service: str, own_name: str, game: GameView | None, public_url: str) -> Post:
    link = f"{public_url}/games/{game.id}" if game else public_url
    if service == "discord":
        # A name cannot hold a backtick, and nothing between backticks is formatted or linked.
        line = _line(own_name, game, lambda name: f"`{name}`")
        return _json({"content": f"{line} {link}", "allowed_mentions": {"parse": []}, "flags": _DISCORD_NO_PREVIEW})
    line = _line(own_name, game, str)
    if service == "slack":
        button = "<{}|{}>".format(link, pgettext("a link to the game", "Open"))
        texts = [{"type": "plain_text", "text": line, "emoji": False}, {"type": "mrkdwn", "text": button}]
        # `text` is for notifications, and is formatted, so it has no names.
        nameless = _line_without_names(game)
        return _json({"text": f"{nameless} {link}", "blocks": [{"type": "section", "text": text} for text in texts]})
    headers = {"Content-Type": "text/plain; charset=utf-8", "Title": "Parcellus", "Click": link}
    return Post(headers, f"{line} {link}".encode())


def _line(own_name: str, game: GameView | None, written: Callable[[str], str]) -> str:
    return " ".join([_news(own_name, game, written), *(_stakes(game, written(player_name(own_name))) if game else [])])


def _stakes(game: GameView, me: str) -> list[str]:
    """Ratings are public, but a season's name is for its club."""
    says = [_("It is a season's game.")] if game.season else []
    if change := game.seats[game.own.seat].rating_change:
        says.append(
            _("The rating of {me} was {before}, and is {after}.", me=me, before=change.before, after=change.after)
        )
    elif game.rated and game.status == "playing":
        says.append(_("It is rated."))
    return says


def _news(own_name: str, game: GameView | None, written: Callable[[str], str]) -> str:
    me = written(player_name(own_name))
    if game is None:
        return _("Parcellus: this is a test of the webhook of {me}.", me=me)
    # Not `game.names`, which has the addresses that a creator typed.
    names = [written(page_name(seat.name)) if seat.name else _("an empty seat") for seat in game.seats]
    others = all_of(name for seat, name in enumerate(names) if seat != game.own.seat)
    if game.status == "waiting" and game.rated:
        return _("Parcellus: {host} invites {me} to a rated game.", host=names[0], me=me)
    if game.status == "waiting":
        return _("Parcellus: {host} invites {me} to a game.", host=names[0], me=me)
    if game.status == "playing":
        return _("Parcellus: {me} is to move against {others}.", me=me, others=others)
    if game.winner is None:
        return _("Parcellus: the game of {me} with {others} is off.", me=me, others=others)
    winner = names[game.winner]
    if game.seats[game.winner].stand_in:
        winner = _("the stand-in for {name}", name=winner)
    return _("Parcellus: the game of {me} with {others} was won by {winner}.", me=me, others=others, winner=winner)


def _line_without_names(game: GameView | None) -> str:
    if game is None:
        return _("Parcellus: a test.")
    return {
        "waiting": _("Parcellus: an invitation to a rated game.") if game.rated else _("Parcellus: an invitation."),
        "playing": _("Parcellus: your turn."),
        "finished": _("Parcellus: game over."),
        "abandoned": _("Parcellus: game off."),
    }[game.status]


def _json(message: dict[str, Any]) -> Post:
    return Post(_JSON, msgspec.json.encode(message))
