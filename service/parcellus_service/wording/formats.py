"""Lists, shares, durations and times, as the spoken language writes them."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_datetime
from babel.lists import format_list
from babel.numbers import format_percent
from babel.units import format_unit

from .language import ENGLISH, npgettext, pgettext, spoken

_UNITS = {"day": 86400, "hour": 3600, "minute": 60, "second": 1}


class Duration(str):
    """A sentence that needs it in another grammatical case has `{time:1}` or `{time:2}` for `{time}`.

    The catalogue gives those forms of each unit, with `|` between them.
    """

    amounts: Sequence[tuple[int, str]]

    def __format__(self, spec: str) -> str:
        if not spec:
            return str(self)
        forms = (_inflected(number, unit).split("|") for number, unit in self.amounts)
        return _together([it[min(int(spec), len(it)) - 1].strip() for it in forms])


def all_of(items: Iterable[str]) -> str:
    return format_list(list(items), "standard", spoken().locale)


def one_of(items: Iterable[str]) -> str:
    return format_list(list(items), "or", spoken().locale)


def percent(share: float) -> str:
    return format_percent(share, locale=spoken().locale)


def exactly(seconds: int) -> str:
    """In the largest unit that divides it."""
    unit = next(unit for unit, size in _UNITS.items() if seconds % size == 0)
    return _duration((seconds // _UNITS[unit], unit))


def roughly(span: timedelta | int) -> str:
    """In the largest unit that does not round too much away. A number is seconds."""
    seconds = int(max(0, span.total_seconds() if isinstance(span, timedelta) else span))
    unit = next((unit for unit, size in _UNITS.items() if seconds >= 2 * size or seconds == size), "second")
    return _duration((round(seconds / _UNITS[unit]), unit))


def time_left(span: timedelta) -> str:
    """Never more than there is: in its largest unit, with the next one too while that matters."""
    seconds, sizes = int(max(0, span.total_seconds())), list(_UNITS.items())
    place = next((place for place, (_unit, size) in enumerate(sizes) if seconds >= size), len(sizes) - 1)
    unit, size = sizes[place]
    amounts = [(seconds // size, unit)]
    if unit in ("day", "hour") and seconds < 3 * size and (rest := seconds % size // sizes[place + 1][1]):
        amounts.append((rest, sizes[place + 1][0]))
    return _duration(*amounts)


def short_moment(when: datetime, time_zone: str | None) -> str:
    return moment(when, time_zone, pgettext("date pattern: Tue 1 Jan, 09:00 CET", "EEE d MMM, HH:mm z"))


def padded_moment(when: datetime, time_zone: str | None) -> str:
    return moment(when, time_zone, pgettext("date pattern: Tue 01 Jan, 09:00 CET", "EEE dd MMM, HH:mm z"))


def dated_moment(when: datetime, time_zone: str | None) -> str:
    return moment(when, time_zone, pgettext("date pattern: 01 Jan 2030, 09:00", "dd MMM y, HH:mm"))


def day(when: datetime, time_zone: str | None) -> str:
    return moment(when, time_zone, pgettext("date pattern: 1 Jan 2030", "d MMM y"))


def moment(when: datetime, time_zone: str | None, pattern: str) -> str:
    """`pattern` is CLDR's. A `z` at its end is the zone's usual letters, which CLDR has for only a few zones."""
    local = when.astimezone(ZoneInfo(time_zone or "UTC"))
    # British English has "Sept", where every other month has three letters.
    locale = "en" if spoken() is ENGLISH else spoken().locale
    written = format_datetime(local, pattern.removesuffix("z"), local.tzinfo, locale)
    return f"{written}{local:%Z}" if pattern.endswith("z") else written


def _duration(*amounts: tuple[int, str]) -> Duration:
    duration = Duration(_together([_amount(number, unit) for number, unit in amounts]))
    duration.amounts = amounts
    return duration


def _together(amounts: list[str]) -> str:
    return format_list(amounts, "unit-narrow", spoken().locale)


def _inflected(number: int, unit: str) -> str:
    match unit:
        case "day":
            return npgettext("duration in other cases: form 1|form 2", "{n} day", "{n} days", number)
        case "hour":
            return npgettext("duration in other cases: form 1|form 2", "{n} hour", "{n} hours", number)
        case "minute":
            return npgettext("duration in other cases: form 1|form 2", "{n} minute", "{n} minutes", number)
    return npgettext("duration in other cases: form 1|form 2", "{n} second", "{n} seconds", number)


def _amount(number: int, unit: str) -> str:
    return format_unit(number, f"duration-{unit}", format="0", locale=spoken().locale)
