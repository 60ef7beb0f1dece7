"""The time of day beside a date, and the zone that it was written in."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import NamedTuple

CLOCK = re.compile(
    r"""(?:^|(?<=[0-9])T|,?[ ]at[ ]|,[ ]?|[ ])
        (?P<hour>[0-9]{1,2}) (?=:|[ ]?[ap]\.?m\b)
        (?::(?P<minute>[0-9]{2}) (?::(?P<second>[0-9]{2}) (?:[.,](?P<fraction>[0-9]+))?)?)?
        (?:[ ]?(?P<half>[ap])\.?m\b\.?)?
        (?:[ ]?(?P<utc>Z|UTC|GMT)\b)?
        (?:[ ]?(?P<sign>[+-])(?P<hours>[0-9]{1,2})(?::?(?P<minutes>[0-9]{2}))?)?
        (?:[ ](?-i:[A-Z]{1,3}T|UTC)\b)?""",
    re.VERBOSE | re.IGNORECASE,
)
WEST_TO_EAST = (timezone(timedelta(hours=-12)), UTC, timezone(timedelta(hours=14)))


class Moment(NamedTuple):
    """On this computer's calendar."""

    day: date
    # With its zone, so that the hour which the clocks repeat in autumn still sorts.
    instant: datetime | None
    day_as_written: date
    # The other days that a computer in another zone would give it.
    days_elsewhere: tuple[date, ...] = ()


def without_clock(text: str) -> tuple[str, re.Match[str] | None]:
    clock = CLOCK.search(text)
    return (text[: clock.start()] + text[clock.end() :]).strip() if clock else text, clock


def moment_on(day: date, clock: re.Match[str] | None) -> Moment:
    """A zone's initials, such as CST, can mean several zones, so such a time counts as local. Raises ValueError."""
    if clock is None:
        return Moment(day, None, day)
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"].lower() == "p" else 0)
    microsecond = int((clock["fraction"] or "")[:6].ljust(6, "0"))
    written = datetime.combine(day, time(hour, minute, second, microsecond))
    if not (clock["utc"] or clock["sign"]):
        return Moment(day, written.replace(tzinfo=_local_zone(written)), day)
    offset = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
    instant = written.replace(tzinfo=timezone(-offset if clock["sign"] == "-" else offset))
    here = instant.astimezone(_local_zone(instant)).date()
    elsewhere = {instant.astimezone(zone).date() for zone in WEST_TO_EAST} - {here}
    return Moment(here, instant, day, tuple(sorted(elsewhere)))


def _local_zone(when: datetime) -> timezone:
    # Windows knows no zone for a story's far-off year.
    placeable = when if 1971 < when.year < 3000 else when.replace(year=2000)
    return timezone(placeable.astimezone().utcoffset() or timedelta())
