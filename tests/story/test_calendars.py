import random
import re
import tomllib
from calendar import day_name, month_name, monthrange
from datetime import date
from itertools import count, cycle

import pytest

from ledger.errors import InputError
from projections.basics.calendar import GREGORIAN, Calendar, StoryDate
from projections.basics.strict import read_strictly
from tests.gm import EXAMPLES

MARSH = (EXAMPLES / "marsh-reckoning.toml").read_text("utf-8")
TIDE = (EXAMPLES / "tide-reckoning.toml").read_text("utf-8")
GREGORIAN_FILE = f"""
name = "Ours"
weekdays = {list(day_name)}
leap = {{ every = 4, except_every = 100, but_every = 400 }}
""" + "".join(
    f'[[month]]\nname = "{month_name[n]}"\ndays = {monthrange(2001, n)[1]}\nleap_days = {int(n == 2)}\n'
    for n in range(1, 13)
)


def calendar_in(text):
    return read_strictly(Calendar, tomllib.loads(text))


@pytest.mark.parametrize("calendar", [calendar_in(GREGORIAN_FILE), GREGORIAN], ids=["a file", "built in"])
def test_the_gregorian_year_agrees_with_datetime(calendar):
    dice = random.Random(16)
    edges = [date(year, 3, 1).toordinal() - back for year in (1, 4, 1900, 2000, 9999) for back in (0, 1, 59)]
    for number in [*edges, *(dice.randint(1, date.max.toordinal()) for _ in range(1000))]:
        day = date.fromordinal(number)
        assert calendar.date_of(number) == (day.year, month_name[day.month], day.day)
        assert calendar.weekday_of(number) == day_name[day.weekday()]
        assert calendar.read(day.isoformat()) == number


def test_the_clock_passes_days_as_datetime_does(gm):
    gm.do(f"calendar load {gm.file('ours.toml', GREGORIAN_FILE)}")
    gm.do("clock set 1899-12-30")
    dice, number = random.Random(1), date(1899, 12, 30).toordinal()
    for days in (dice.randint(1, 40_000) for _ in range(5)):
        gm.do(f"clock pass {days}")
        day = date.fromordinal(number := number + days)
        month, weekday = month_name[day.month], day_name[day.weekday()]
        text = f"{day.day} {month} {day.year}"
        assert gm.json("clock") == {"year": day.year, "month": month, "day": day.day, "weekday": weekday, "text": text}


@pytest.mark.parametrize(
    "text",
    [
        *("12 Long Dry 412", "long  dry 12, 412", "12th of Long Dry, 412", "412-04-12", "0412-4-12"),
        *("Long Dry 12th 412", "12 Lon. 412"),
    ],
)
def test_the_ways_to_type_a_date(text):
    marsh = calendar_in(MARSH)
    # 411 years of 136 days with 102 leap days, then Thaw, a leap year's Highwater, and Reed.
    assert marsh.read(text) == 411 * 136 + 102 + 30 + 2 + 30 + 12
    assert marsh.date_of(marsh.read(text)) == StoryDate(412, "Long Dry", 12)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2 Highwater 413", "Highwater has 1 day in 413"),
        ("0 Thaw 412", "Thaw has 30 days"),
        ("1 Thaw 0", "Years run from 1 to 999,999"),
        ("1 Thaw 1000000", "Years run from 1 to 999,999"),
        ("412-06-01", "has no month 6"),
        ("1 Thew 412", "Did you mean Thaw?"),
        ("Thaw 412", "not a date of the story"),
        ("Highwater 412", "not a date of the story"),
        ("9" * 5000, "not a date of the story"),
    ],
    ids=lambda text: text[:20],
)
def test_a_day_that_the_calendar_lacks(text, cause):
    with pytest.raises(InputError) as raised:
        calendar_in(MARSH).read(text)
    assert cause in raised.value.text


def test_a_festival_of_one_day_needs_no_number():
    marsh = calendar_in(MARSH)
    assert marsh.read("Highwater 413") == marsh.read("highwater, 413") == 412 * 136 + 103 + 30 + 1


def test_the_clock_stops_at_the_last_year(gm):
    gm.do("clock set 999999-12-30")
    gm.do("clock pass 1")
    assert "999,999" in gm.fails("clock pass 1")
    assert gm.refused("clock pass 1 --before 3 --ruling Fiat") == {"no-such-date"}


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("days = 45", "days = 4.5", "whole number"),
        ("days = 45", "days = 0", "Long Dry never has a day"),
        ("days = 45", "days = 1001", "from 0 to 1,000"),
        ("days = 45", "dais = 45", "Did you mean days?"),
        ('"Reed"', '"thaw"', "two months called thaw"),
        ("\nleap = { every = 4 }", "", "no year leaps"),
        ("\nleap = { every = 4 }", "\nleap = { every = 0 }", "from 1 to"),
        ("\nleap = { every = 4 }", "\nleap = { every = 4, but_every = 8 }", "but_every"),
        (
            "\nleap =",
            '\nfirst_weekday = "Flod"\nleap =',
            'first_weekday: There is no weekday "Flod". Did you mean Flood?',
        ),
        ("\nleap =", '\nera = "2"\nleap =', "has no letter"),
        ("\nleap =", "\noffset = 1\nleap =", "it goes under leap"),
        ("days = 45", 'days = 45\nin_week = "no"', "true or false"),
        ("days = 45", "days = 45" + "".join(f'\n[[month]]\nname = "M{n}"\ndays = 1' for n in range(96)), "100 months"),
    ],
    ids=lambda text: text[:20],
)
def test_a_faulty_calendar_is_refused_with_its_cause(gm, old, new, cause):
    assert cause in gm.fails(f"calendar load {gm.file('bad.toml', MARSH.replace(old, new))}")


def test_a_calendar_may_not_take_a_recorded_date_away(gm):
    gm.text("calendar template own.toml")
    loaded, leap_day = gm.do("calendar load own.toml"), gm.do("clock set 2 Highwater 412")
    no_leap_year = gm.file("other.toml", MARSH.replace("{ every = 4 }", "{ every = 5 }"))
    for line in (f"calendar load {no_leap_year} --ruling Fiat", f"void {loaded}"):
        assert gm.objections(line) == [("no-such-date", leap_day)]
    assert gm.json("calendar load own.toml")["entries"] == []
    gm.do(f"calendar load {gm.file('longer.toml', MARSH.replace('days = 45', 'days = 46'))}")
    assert gm.json("clock")["text"] == "2 Highwater 412"


def test_a_month_is_renamed_together_with_the_dates_in_it(gm):
    loaded = gm.do(f"calendar load {gm.file('own.toml', MARSH)}")
    dated = gm.do("clock set 12 Thaw 412")
    gm.file("own.toml", MARSH.replace("Thaw", "Melt"))
    assert gm.refused("calendar load own.toml") == {"no-such-date"}
    gm.given(f"calendar load own.toml --replace {loaded}", f'amend {dated} --date "12 Melt 412"')
    assert gm.json("clock")["text"] == "12 Melt 412"


def test_a_festival_outside_the_week(gm):
    gm.do(f"calendar load {EXAMPLES / 'tide-reckoning.toml'}")
    for day, weekday in {
        "1 Thaw 1": "Slack",
        "4 Thaw 1": "Slack",
        "1 Feast 1": None,
        "2 Feast 1": None,
        "1 Reed 1": "Flood",
        "1 Thaw 2": "Flood",
    }.items():
        gm.do(f"clock set {day}")
        assert [gm.json("clock")[key] for key in ("weekday", "text")] == [weekday, f"{day} TR"]
    assert "Feast has 1 day in 2" in gm.fails("clock set 2 Feast 2")
    gm.do(f"amend {gm.do('clock set 1 Feast 5 TR')} --date '2 Feast 5 TR'")
    assert gm.text("clock") == "2 Feast 5 TR\n"
    assert gm.json("clock --as-of 'story:1 Reed 1 TR'")["text"] == "1 Reed 1 TR"


@pytest.mark.parametrize("offset", [0, 1, 3, 7, 1372])
def test_every_day_is_the_one_that_counting_comes_to(offset):
    rule = f"every = 2, except_every = 6, but_every = 12, offset = {offset}"
    tide = calendar_in(TIDE.replace("every = 4, offset = 1", rule).replace("days = 3", "days = 3\nleap_days = 2"))
    numbers, weekdays = count(1), cycle(["Slack", "Flood", "Ebb"])
    for year in range(1, 40):
        leaps = (year - offset) % 12 in (0, 2, 4, 8, 10)
        for month, length in {"Thaw": 4, "Feast": 1 + leaps, "Reed": 3 + 2 * leaps}.items():
            for day in range(1, length + 1):
                assert tide.read(f"{day} {month} {year}") == (number := next(numbers))
                assert tide.date_of(number) == (year, month, day)
                assert tide.weekday_of(number) == (None if month == "Feast" else next(weekdays))


@pytest.mark.parametrize("era", ["TR", "T.R.", "3rd Age", "Ára"])
def test_the_era_may_be_typed(era):
    tide = calendar_in(TIDE.replace('"TR"', f'"{era}"'))
    for text in ("1 Feast 2", "Feast 1, 2", "2-02-01", "Feast 2"):
        # Year 1 has nine days, and Thaw has four.
        assert {tide.read(text + ending) for ending in ("", f" {era}", f", {era.lower().replace('.', '')}")} == {14}
    with pytest.raises(InputError) as raised:
        tide.read("1 Feast 2 DR")
    assert f"Write it as 1 Thaw 412 {era}" in raised.value.text


def test_the_template_s_optional_keys_work_once_uncommented(gm):
    text = re.sub(r"(?m)^# (?=\w+ = )", "", gm.text("calendar template"))
    gm.given(f"calendar load {gm.file('own.toml', text)}", "clock set 1 Thaw 1")
    assert gm.text("clock") == "Flood, 1 Thaw 1 MR\n"
    gm.do("clock pass 30")
    assert gm.text("clock") == "1 Highwater 1 MR\n"
