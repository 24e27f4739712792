"""Times as a player types and reads them."""

import contextlib
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from pathlib import Path

import click

from parcellus_client.cli import config
from parcellus_client.cli.invocation import Invocation, WrongUsage
from parcellus_client.durations import UNITS, DurationError, MissingUnit, read_duration
from parcellus_client.player import Player


def read_turn_time(text: str) -> int | None:
    if text.lower() in ("none", "off"):
        return None
    try:
        return read_duration(text)
    except MissingUnit as seconds:
        return seconds.count
    except DurationError as error:
        raise WrongUsage(
            f"--turn-time takes a time such as 90s, 10m, 36h or 3d, or none, and not {text[:40]!r}."
        ) from error


def read_clock(option: str, text: str | None) -> int | None:
    """A time of a season's, which cannot be none. None if it was not given."""
    try:
        return None if text is None else read_duration(text)
    except MissingUnit as seconds:
        return seconds.count
    except DurationError as error:
        raise WrongUsage(
            f"{option} takes a time such as 10m, 36h, 3d or 2w, and not {text!r:.42}. A season always has clocks."
        ) from error


def read_absence(run: Invocation, text: str) -> datetime | None:
    """When an absence ends. A date counts to its last minute, in my time zone."""
    text = text.strip()
    if text.lower() in ("off", "none", "null", "no", ""):
        return None
    try:
        with contextlib.suppress(DurationError):
            return datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=read_duration(text))
        try:
            moment = datetime.combine(date.fromisoformat(text), time(23, 59))
        except ValueError:
            moment = datetime.fromisoformat(text.upper())
        if moment.tzinfo is None:
            remember_zone(run, run.client.me())
            moment = moment.replace(tzinfo=_zone(run))
        return moment.astimezone(UTC)
    except (ValueError, OverflowError) as error:
        raise WrongUsage(
            f"Say how long you are away, up to 30 days: 36h, 3d, a date as YYYY-MM-DD, or off. Not {text[:40]!r}."
        ) from error


def length_in_words(text: str) -> str | None:
    """To say back what was typed, since `1m` could be meant as a month. None if it is no length of time."""
    try:
        seconds = read_duration(text)
    except MissingUnit as bare:
        seconds = bare.count
    except DurationError:
        return None
    return seconds_in_words(seconds)


def seconds_in_words(seconds: int) -> str:
    unit = next(unit for unit in ("week", "day", "hour", "minute", "second") if seconds % UNITS[unit[0]] == 0)
    count = seconds // UNITS[unit[0]]
    return f"{count} {unit}{'' if count == 1 else 's'}"


def time_left(until: datetime) -> str:
    seconds = int((until - datetime.now(UTC)).total_seconds())
    return f"{time_in_words(seconds)} left" if seconds >= 0 else "no time left"


def time_in_words(seconds: int) -> str:
    """Never rounded up, or someone would count on time that they do not have."""
    counts = {"day": seconds // UNITS["d"], "hour": seconds // UNITS["h"] % 24, "minute": seconds // UNITS["m"] % 60}
    if seconds < UNITS["m"]:
        return "under a minute"
    units = ("day", "hour") if counts["day"] else ("hour", "minute")
    return " ".join(f"{counts[it]} {it}{'' if counts[it] == 1 else 's'}" for it in units if counts[it])


def local_time(moment: datetime, form: str = "%a %d %b %H:%M %Z") -> str:
    return moment.astimezone(_zone(click.get_current_context().ensure_object(Invocation))).strftime(form)


def remember_zone(run: Invocation, player: Player) -> None:
    """Kept on disk, so that drawing a table needs no request for it."""
    file = _zone_file(run)
    with contextlib.suppress(OSError):
        if player.time_zone:
            config.make_folder(file.parent)
            config.write_privately(file, player.time_zone)
        else:
            file.unlink(missing_ok=True)


def _zone(run: Invocation) -> tzinfo | None:
    """None is the machine's own zone."""
    try:
        key = _zone_file(run).read_text("utf-8")
        from zoneinfo import ZoneInfo

        return ZoneInfo(key)
    except (OSError, ValueError, LookupError):
        return None


def _zone_file(run: Invocation) -> Path:
    return config.token_folder(run.url, run.token or "") / "zone"
