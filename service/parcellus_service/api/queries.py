"""What query strings and headers may hold."""

from typing import Any, get_args

from marshmallow import EXCLUDE, fields, validate

from parcellus_engine.rules import options
from parcellus_engine.rules.state import Status

from ..clubs import views as club_views
from ..games.setup import lobby_order
from ..games.store.listing import Shelf
from ..players.player import Kind
from ..ratings import leaderboard
from ..schemas import fields as our
from ..schemas.checking import Input
from ..schemas.fields import about, choice
from ..wording import later

MAX_WAIT = 50
MAX_LIMIT = 100
MAX_HEADER = 255
EVENTS_PAGE = 1000
_MAX_SEQ = 2**31 - 1


class Query(Input):
    class Meta:
        unknown = EXCLUDE


def _wait() -> our.Seconds:
    return our.Seconds(MAX_WAIT, load_default=0, metadata=about(f"Seconds to wait; cut to {MAX_WAIT}."))


def _limit(default: int) -> our.Capped:
    return our.Capped(1, MAX_LIMIT, load_default=default, metadata=about(f"The most to list; cut to {MAX_LIMIT}."))


def _after(description: str, **options: Any) -> our.Capped:
    return our.Capped(0, _MAX_SEQ, metadata=about(description), **options)


def _cursor(pattern: str) -> fields.String:
    return fields.String(
        validate=validate.Regexp(f"^({pattern})?$", error=later("Use the value of `next` from the page before.")),
        metadata=about("`next` from the page before."),
    )


class GamesQuery(Query):
    status = choice(get_args(Status), "Only games with this status.")
    shelf = choice(
        get_args(Shelf),
        "Only games that are `running`; that are `stalled`, and wait for me to return or to fill a seat; that were "
        "`played`; or that are `unplayed`, since they never began or I declined. Those that are over go by when they "
        "ended.",
    )
    limit = _limit(50)
    cursor = _cursor("[0-9a-z]{10}")


class GameQuery(Query):
    after = _after("Answer as soon as `seq` is past this.", load_default=0)
    after_message = _after("Also answer as soon as `last_message` is past this. If left out, talk ends no wait.")
    wait = _wait()


class SharedQuery(Query):
    after = _after("Answer as soon as `seq` is past this.", load_default=0)
    wait = _wait()


class TurnsQuery(Query):
    wait = _wait()
    limit = _limit(MAX_LIMIT)


class LobbyQuery(Query):
    limit = _limit(50)
    cursor = _cursor(lobby_order.CURSOR.pattern)
    ladder = choice(
        ("true", "false"),
        "Only ladder tables, or none of them. If left out, a bot gets them too, and a person does not.",
    )


class EventsQuery(Query):
    after = _after("Start after this `seq`.", load_default=0)


class MessagesQuery(Query):
    after = _after("Start after the message with this id.", load_default=0)
    limit = _limit(MAX_LIMIT)


class LeaderboardQuery(Query):
    kind = choice(get_args(Kind), "People, or bots with the house bots among them.", load_default="human")
    limit = _limit(50)
    cursor = _cursor(leaderboard.CURSOR.pattern)


class HistoryQuery(Query):
    limit = _limit(MAX_LIMIT)
    cursor = _cursor("[0-9]{1,9}")


class ClubsQuery(Query):
    limit = _limit(50)
    cursor = _cursor(club_views.CURSOR)


class SeasonsQuery(Query):
    limit = _limit(50)
    cursor = _cursor("[0-9a-z]{10}")


class RulesQuery(Query):
    preset = choice(options.PRESETS, "Which rules to tell.", load_default="standard")
