"""Dates, as people write them. What could be two dates is refused."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta

from cli.readers.times import Moment, moment_on, without_clock
from ledger.entry import BEGINNING
from ledger.errors import InputError, Words

RELATIVE_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
YEAR_FIRST = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")
YEAR_LAST = re.compile(r"([0-9]{1,2})[-/.] ?([0-9]{1,2})[-/.] ?([0-9]{4}|[0-9]{2})")
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
DAY = r"[0-9]{1,2}(st|nd|rd|th)?"
IN_WORDS = rf"([a-z]{{3,9}},? )?({DAY}( of |[ -]){MONTH}|{MONTH} {DAY})(,?[ -][0-9]{{2,4}})?"
DASHES = str.maketrans("–—‑−", "----")


def _parts(text: str) -> tuple[str, re.Match[str] | None]:
    return without_clock(" ".join(text[:200].translate(DASHES).split()))


def looks_like_date(text: str) -> bool:
    """Even one that would be refused as ambiguous, or for want of a year."""
    day, _ = _parts(text)
    return bool(YEAR_FIRST.fullmatch(day) or YEAR_LAST.fullmatch(day) or re.fullmatch(IN_WORDS, day.lower()))


def order_shown_by(text: str) -> str | None:
    """Either "dmy" or "mdy", if the text is a date that can be only one of them."""
    found = YEAR_LAST.fullmatch(_parts(text)[0])
    if not found or (int(found[1]) > 12) == (int(found[2]) > 12):
        return None
    return "dmy" if int(found[1]) > 12 else "mdy"


def read_date(text: str, today: date | None = None) -> date:
    return read_moment(text, today).day


def read_moment(text: str, today: date | None = None, order: str | None = None, cure: Words = ()) -> Moment:
    """Words such as "yesterday" are dates only if `today` is given."""
    day, clock = _parts(text)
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


def _in_words(text: str) -> date:
    from dateutil.parser import parse

    if len(text) > 60 or not re.search("[A-Za-z]{3}", text):
        raise ValueError(text)
    # dateutil fills in what is missing, so a date is whole only if two different fillings agree.
    # Their days are over a week apart, because a weekday alone moves each to the next such day.
    first, second = (parse(text, default=each, ignoretz=True) for each in (datetime(4, 1, 1), datetime(8, 3, 15)))
    if first.date() != second.date() or f"{first.year:04}" not in text:
        raise InputError(f'"{text}" is not a whole date. Give the day, month and year, as in 7 March 2026.')
    return first.date()


def read_time(text: str, today: date | None = None) -> datetime:
    """A date alone means its end, and a time with no zone is local."""
    found = re.fullmatch(r"(.+?)[T ,]+(?:at )?([0-9]{1,2}):([0-9]{2}\S*)", text.strip())
    try:
        clock = time.fromisoformat(f"{found[2]:0>2}:{found[3]}") if found else time.max
        if ":" in text and not found:
            raise ValueError(text)
        return datetime.combine(read_date(found[1] if found else text, today), clock).astimezone()
    except (ArithmeticError, OSError, ValueError):
        raise InputError(f'"{text[:40]}" is not a time. Write it as "2026-03-07 23:10".') from None
