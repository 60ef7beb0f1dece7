"""Dates, as people write them. What could be two dates is refused."""

import re
from datetime import date, datetime, time, timedelta

from ledger.entry import BEGINNING
from ledger.errors import InputError

RELATIVE_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
CLOCK = r"(?:[T ,]+[0-9]{1,2}:[0-9]{2}(?::[0-9.]+)?(?: ?[ap]m)?(?: ?(?:Z|UTC|[+-][0-9:]{2,5}))?)?"
YEAR_FIRST = re.compile(rf"([0-9]{{4}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){CLOCK}", re.IGNORECASE)
YEAR_LAST = re.compile(rf"([0-9]{{1,2}})[-/.] ?([0-9]{{1,2}})[-/.] ?([0-9]{{4}}|[0-9]{{2}}){CLOCK}", re.IGNORECASE)
DASHES = str.maketrans("–—‑−", "----")


def order_shown_by(text: str) -> str | None:
    """Either "dmy" or "mdy", if the text is a date that can be only one of them."""
    found = YEAR_LAST.fullmatch(text.strip())
    if not found or (int(found[1]) > 12) == (int(found[2]) > 12):
        return None
    return "dmy" if int(found[1]) > 12 else "mdy"


def read_date(text: str, order: str | None = None, cure: str = "") -> date:
    text = " ".join(text.translate(DASHES).split())
    if text.lower() in RELATIVE_DAYS:
        return date.today() + timedelta(days=RELATIVE_DAYS[text.lower()])
    if re.fullmatch("[0-9]{5}", text):
        raise InputError(f'"{text}" is not a date, but may be a spreadsheet\'s day number. Format it as a date.')
    try:
        if found := YEAR_FIRST.fullmatch(text):
            day = date(*map(int, found.groups()))
        elif found := YEAR_LAST.fullmatch(text):
            day = _year_last(found, order or order_shown_by(text), cure)
        else:
            day = _in_words(text)
    except (ArithmeticError, ValueError):
        day = BEGINNING
    if day == BEGINNING:
        raise InputError(f'"{text[:40]}" is not a date. Write it as 2026-03-07 or 7 March 2026.')
    return day


def _year_last(found: re.Match[str], order: str | None, cure: str) -> date:
    first, second, year = map(int, found.groups())
    if len(found[3]) == 2:
        raise InputError(f'"{found[0]}" is ambiguous: its year has two digits. Write all four, as in 2026-03-07.')
    if order is None and first != second:
        readings = f"{date(year, second, first)} or {date(year, first, second)}"
        raise InputError(f'"{found[0]}" is ambiguous: it could be {readings}. Write the one you mean{cure}.')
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


def read_time(text: str) -> datetime:
    """A date alone means its end, and a time with no zone is local."""
    found = re.fullmatch(r"(.+?)[T ,]+(?:at )?([0-9]{1,2}):([0-9]{2}\S*)", text.strip())
    try:
        clock = time.fromisoformat(f"{found[2]:0>2}:{found[3]}") if found else time.max
        if ":" in text and not found:
            raise ValueError(text)
        return datetime.combine(read_date(found[1] if found else text), clock).astimezone()
    except (ArithmeticError, OSError, ValueError):
        raise InputError(f'"{text[:40]}" is not a time. Write it as "2026-03-07 23:10".') from None
