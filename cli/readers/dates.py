"""Reading dates and times as people write them. Text that could be two dates is refused."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from typing import NamedTuple

from ledger.entry import BEGINNING
from ledger.errors import InputError, Words
from projections.basics.calendar import GREGORIAN

RELATIVE_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
YEAR_FIRST = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")
YEAR_LAST = re.compile(r"([0-9]{1,2})[-/.] ?([0-9]{1,2})[-/.] ?([0-9]{4}|[0-9]{2})")
WEEKDAY = re.compile(r"\(?\b((?:mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?)\b\.?\)?,?", re.I)
PIECE = re.compile(r"([0-9]+)(?:st|nd|rd|th)?|\b(?:of|the)\b|([a-z]+|[^ ,./-])")
DASHES = str.maketrans("–—‑−", "----")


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


class DayAndTime(NamedTuple):
    """A date, in this computer's time zone, and the time of day if one was written."""

    day: date
    # It has its zone, so that times still sort in the hour that repeats when the clocks go back.
    instant: datetime | None
    day_as_written: date
    # The other days that a computer in another zone would give it.
    days_elsewhere: tuple[date, ...] = ()


class DateParts(NamedTuple):
    day: str
    clock: re.Match[str] | None
    weekdays: list[str]


def _parts(text: str) -> DateParts:
    text = " ".join(text.translate(DASHES).split())[:200]
    day, clock = without_clock(" ".join(WEEKDAY.sub(" ", text).split()))
    weekdays = WEEKDAY.findall(text)
    return DateParts(day.strip(" ,-") if weekdays else day, clock, weekdays)


def looks_like_date(text: str) -> bool:
    """True even for a date that would be refused as ambiguous, or for having no year."""
    day = _parts(text).day
    return bool(YEAR_FIRST.fullmatch(day) or YEAR_LAST.fullmatch(day) or _month_and_numbers(day))


def order_shown_by(text: str) -> str | None:
    """Either "dmy" or "mdy", if the text is a date that can be only one of them."""
    found = YEAR_LAST.fullmatch(_parts(text).day)
    if not found or (int(found[1]) > 12) == (int(found[2]) > 12):
        return None
    return "dmy" if int(found[1]) > 12 else "mdy"


def read_date(text: str, today: date | None = None) -> date:
    return read_moment(text, today).day


def read_moment(text: str, today: date | None = None, order: str | None = None, cure: Words = ()) -> DayAndTime:
    """Words such as "yesterday" are dates only if `today` is given."""
    day, clock, weekdays = _parts(text)
    if re.fullmatch(r"[0-9]{5}([.,][0-9]+)?", day):
        raise InputError(f'"{day}" is not a date, but may be a spreadsheet\'s day number. Format it as a date.')
    with suppress(ArithmeticError, ValueError):
        if today and day.lower() in RELATIVE_DAYS:
            written = today + timedelta(days=RELATIVE_DAYS[day.lower()])
        elif found := YEAR_FIRST.fullmatch(day):
            written = date(*map(int, found.groups()))
        elif found := YEAR_LAST.fullmatch(day):
            written = _year_last(found, order or order_shown_by(day), cure)
        else:
            written = _in_words(day)
        weekday = GREGORIAN.weekdays[written.weekday()]
        if any(each[:3].title() != weekday[:3] for each in weekdays):
            raise InputError(
                f'"{text.strip()[:40]}" has the wrong weekday: {written} is a {weekday}. Mend one of them.'
            )
        if (moment := moment_on(written, clock)).day != BEGINNING:
            return moment
    raise InputError(f'"{text.strip()[:40]}" is not a date. Write it as 2026-03-07 or 7 March 2026.')


def _year_last(found: re.Match[str], order: str | None, cure: Words) -> date:
    first, second, year = map(int, found.groups())
    if len(found[3]) == 2:
        raise InputError(f'"{found[0]}" is ambiguous: its year has two digits. Write all four, as in 2026-03-07.')
    if order is None and first != second:
        readings = f"{date(year, second, first)} or {date(year, first, second)}"
        raise InputError(f'"{found[0]}" is ambiguous: it could be {readings}. Write the one you mean', *cure, ".")
    return date(year, first, second) if order == "mdy" else date(year, second, first)


def _month_and_numbers(text: str) -> tuple[int, list[str]] | None:
    """Reads a month's name with one or two numbers and nothing else. The shorter number is returned first."""
    pieces = PIECE.findall(text.lower())
    numbers, words = sorted((number for number, _ in pieces if number), key=len), [word for _, word in pieces if word]
    if len(words) != 1 or len(words[0]) < 3 or len(numbers) not in (1, 2):
        return None
    months = (number for number, month in enumerate(GREGORIAN.month, 1) if month.name.lower().startswith(words[0]))
    return next(((month, numbers) for month in months), None)


def _in_words(text: str) -> date:
    if not (found := _month_and_numbers(text)):
        raise ValueError(text)
    month, numbers = found
    if [len(each) for each in numbers] not in ([1, 4], [2, 4]):
        raise InputError(f'"{text}" is not a whole date. Give the day, month and year, as in 7 March 2026.')
    return date(int(numbers[1]), month, int(numbers[0]))


def read_time(text: str, today: date | None = None) -> datetime:
    """Reads a date and a time. A date alone means the end of that day, and a time with no zone is local."""
    found = re.fullmatch(r"(.+?)[T ,]+(?:at )?([0-9]{1,2}):([0-9]{2}\S*)", text.strip())
    try:
        clock = time.fromisoformat(f"{found[2]:0>2}:{found[3]}") if found else time.max
        if ":" in text and not found:
            raise ValueError(text)
        return datetime.combine(read_date(found[1] if found else text, today), clock).astimezone()
    except (ArithmeticError, OSError, ValueError):
        raise InputError(f'"{text[:40]}" is not a time. Write it as "2026-03-07 23:10".') from None


def without_clock(text: str) -> tuple[str, re.Match[str] | None]:
    clock = CLOCK.search(text)
    return (text[: clock.start()] + text[clock.end() :]).strip() if clock else text, clock


def moment_on(day: date, clock: re.Match[str] | None) -> DayAndTime:
    """Raises ValueError for an impossible time. Initials such as CST can mean several zones, so they count as local."""
    if clock is None:
        return DayAndTime(day, None, day)
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if clock["half"] and hour <= 12:
        hour = hour % 12 + (12 if clock["half"].lower() == "p" else 0)
    microsecond = int((clock["fraction"] or "")[:6].ljust(6, "0"))
    written = datetime.combine(day, time(hour, minute, second, microsecond))
    if not (clock["utc"] or clock["sign"]):
        return DayAndTime(day, written.replace(tzinfo=_local_zone(written)), day)
    offset = timedelta(hours=int(clock["hours"] or 0), minutes=int(clock["minutes"] or 0))
    instant = written.replace(tzinfo=timezone(-offset if clock["sign"] == "-" else offset))
    here = instant.astimezone(_local_zone(instant)).date()
    elsewhere = {instant.astimezone(zone).date() for zone in WEST_TO_EAST} - {here}
    return DayAndTime(here, instant, day, tuple(sorted(elsewhere)))


def _local_zone(when: datetime) -> timezone:
    # Windows cannot give the zone for a year that is far from now.
    placeable = when if 1971 < when.year < 3000 else when.replace(year=2000)
    return timezone(placeable.astimezone().utcoffset() or timedelta())
