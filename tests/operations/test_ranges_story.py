"""The story's operations refuse what is out of range too."""

import pytest

from projections.games.academy import deployment
from projections.mechanics import effects
from projections.story import attendance, noting, objectives, session_changes, stashes, timekeeping
from tests.academy.cadets import ADA
from tests.operations import test_ranges


def calendar(v):
    month = {"name": v.name("March"), "days": v.number(31, 0, 1000), "leap_days": v.number(1, 0, 1000)}
    return {"name": v.name("Ours"), "weekdays": [v.name("Ebb")], "leap": {"every": v.number(4, 1)}, "month": [month]}


# The entry after the catalog, the two cadets and their session.
SECRET_NOTE = 24

CALLS = [
    (noting.note, lambda v: [v.one_of("Rain", " ", "x" * 10_001, "a\x1b[2J"), [v.known("Ada")]]),
    (noting.note, lambda v: ["Rain", v.one_of(["Ada"], ["Ada"] * 101)]),
    (noting.reveal, lambda v: [v.one_of(SECRET_NOTE, -1, 0, 1, 999)]),
    (objectives.open_operation, lambda v: [v.name("Ford"), [v.text("Cross")], v.amounts("xp")]),
    (objectives.open_operation, lambda v: ["Ford", v.one_of(["Cross"], [" "], ["Cross"] * 101)]),
    (objectives.mark, lambda v: [v.known("Bell"), v.number(1, 1, 1), True]),
    (objectives.close, lambda v: [v.known("Bell"), v.known("Mantodean Academy")]),
    (attendance.mark, lambda v: [v.one_of([v.known("Ada")], []), True]),
    (attendance.start_without, lambda v: [v.name("The ford"), [v.known("Ada")]]),
    (stashes.open_stash, lambda v: [v.name("Chest"), v.known("academy")]),
    (timekeeping.load_calendar, lambda v: [calendar(v)]),
    (timekeeping.set_clock, lambda v: [v.one_of("1888-03-02", "1888-02-30", "banana", " ")]),
    (timekeeping.pass_days, lambda v: [v.number(1, 1, 366 * 999_999)]),
    (effects.add, lambda v: [ADA, "Chilled", [], None, False, None, [], v.number(1, 1)]),
]


@pytest.fixture(scope="module")
def ready(_cadets):
    play = _cadets.copy()
    play.do(session_changes.start_session, None)
    assert play.do(noting.note, "Hush", secret=True) == SECRET_NOTE
    play.do(timekeeping.set_clock, "1888-03-01")
    play.do(objectives.open_operation, "Bell", ["Find it"], {"xp": 1})
    play.do(deployment.deploy, ADA, "Bell")
    return play


@pytest.mark.parametrize(("operation", "arguments"), CALLS, ids=[operation.__name__ for operation, _ in CALLS])
def test_each_bad_value_is_bad_input_and_records_nothing(ready, operation, arguments):
    test_ranges.test_each_bad_value_is_bad_input_and_records_nothing(ready, operation, arguments)
