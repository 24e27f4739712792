"""A player's time zone, and being away."""

from datetime import datetime, timedelta
from functools import cache
from zoneinfo import available_timezones

from ..refusals.values import AbsenceInPast, AbsenceTooLong, Invalid, UnknownTimeZone

LONGEST_ABSENCE = timedelta(days=30)
# The player's machine may be a little ahead of ours when it works out "in 30 days".
_SKEW = timedelta(minutes=5)


def read_time_zone(text: str) -> str:
    """Raises `BadValue`."""
    if zone := _zones().get(text.strip().lower().replace(" ", "_")):
        return zone
    raise UnknownTimeZone(text)


def zone_of_city(text: str) -> str | None:
    """`London` for Europe/London, if only one zone's name ends so."""
    city = "/" + text.strip().lower().replace(" ", "_")
    found = [zone for key, zone in _zones().items() if key.endswith(city) and not key.startswith("etc/")]
    return found[0] if len(found) == 1 else None


def check_absence(until: datetime, now: datetime) -> None:
    if until <= now:
        raise Invalid.at("away_until", AbsenceInPast())
    if until > now + LONGEST_ABSENCE + _SKEW:
        raise Invalid.at("away_until", AbsenceTooLong(LONGEST_ABSENCE.days))


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}
