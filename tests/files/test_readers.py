import calendar
from datetime import UTC, date, datetime

import pytest

from cli.readers.dates import read_date, read_moment
from ledger.errors import InputError
from projections.basics.dice import Dice
from projections.basics.numbers import read_number


@pytest.mark.parametrize(
    "text",
    [
        "1200",
        "1,200",
        "1 200",
        "+1200",
        "1\u202f200",
        "1'200",
        " 1200.00 ",
        "1.200,00",
        "01200",
        "1.200E+03",
        "1.200000e3",
    ],
)
def test_ways_to_write_a_number(text):
    assert read_number(text) == 1200


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.200", "ambiguous"),
        ("1.000", "ambiguous"),
        ("1200,000", "ambiguous"),
        ("2.5", "whole"),
        ("1,20", "whole"),
        ("1.20E+03", "may have rounded"),
        ("1.2005E+03", "whole"),
        ("1_000", "not a number"),
        ("", "not a number"),
        ("9" * 5000, "must be from"),
    ],
)
def test_numbers_that_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_number(text)


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-25",
        "25 March 2026",
        "Mar 25, 2026",
        "2026/03/25",
        "25/03/2026",
        "3/25/2026",
        "25.03.2026",
        "2026-03-25T19:00:00",
        "Wed 25/03/2026",
        "2026-03-25 (Wed)",
        "Wednesday, the 25th of March, 2026",
        "25-Mar-2026 19:00 WED",
    ],
)
def test_ways_to_write_a_date(text):
    assert read_date(text) == date(2026, 3, 25)


def test_relative_dates():
    days = [read_date(word, today=date(2026, 3, 1)) for word in ("Yesterday", "today", "tomorrow")]
    assert days == [date(2026, 2, 28), date(2026, 3, 1), date(2026, 3, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "2026-03-25T19:05:00Z",
        "2026-03-25 19:05:00.000 UTC",
        "2026-03-26 04:35+09:30",
        "2026-03-25 11:05:00 -0800",
        "2026/03/25 8:05:00 PM GMT+1",
        "Wed Mar 25 19:05:00 UTC 2026",
        "March 25, 2026 at 7:05 p.m. GMT",
        "25.03.2026, 20:05 +0100 CET",
    ],
)
def test_ways_to_write_a_time_with_its_zone(text):
    assert read_moment(text).instant == datetime(2026, 3, 25, 19, 5, tzinfo=UTC)


@pytest.mark.parametrize(("clock", "hour"), [("12:00 AM", 0), ("12pm", 12), ("9 pm", 21), ("9:00:00 PM EST", 21)])
def test_a_time_with_no_offset_is_local(clock, hour):
    moment = read_moment(f"3/25/2026 {clock}")
    assert (moment.day, moment.instant.hour) == (date(2026, 3, 25), hour)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/07/2026", "ambiguous"),
        ("Sat 03/07/2026", "ambiguous"),
        ("Tue 25/03/2026", "2026-03-25 is a Wednesday"),
        ("Monday 25 March 2026", "wrong weekday"),
        ("on 03/07/2026", "not a date"),
        ("03/07/2026 UTC", "not a date"),
        ("25 March 2026 BC", "not a date"),
        ("25 or 26 March 2026", "not a date"),
        ("25/03/26", "two digits"),
        ("46039", "day number"),
        ("7 March", "whole date"),
        ("March 2026", "whole date"),
        ("7 March 26", "whole date"),
        *((f"March 2026 {weekday}", "whole date") for weekday in calendar.day_name),
        ("Monday March 2026", "whole date"),
        ("2026-02-30", "not a date"),
        ("46039", "not a date"),
    ],
)
def test_dates_that_are_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_date(text)


@pytest.mark.parametrize(
    ("text", "meant"), [("4+1D8", "1d8+4"), ("1d8 + 4", "1d8+4"), ("D6", "1d6"), ("2d6−1", "2d6-1"), ("3", "3")]
)
def test_dice(text, meant):
    assert str(Dice.read(text)) == meant


@pytest.mark.parametrize("text", ["", "d", "60d6+60d4", "4-1d8", "0d6", "101d6", "1d1001", "1d6+", "1d6 4"])
def test_dice_that_are_refused(text):
    with pytest.raises(InputError):
        Dice.read(text)


def test_a_weekday_changes_no_rule_of_a_typed_date(academy):
    assert "ambiguous" in academy.fails("award Ada --xp 1 --on 'Fri 03/04/2026'")
    assert "wrong weekday" in academy.fails("award Ada --xp 1 --on 'Thu 3 April 2026'")
