"""The story's commands refuse what is out of range too."""

import pytest

from projections.engine.commands import SetClock, StartSession
from projections.mechanics.effects import AddEffect
from projections.mechanics.places import Deploy
from projections.story.attendance import MarkAbsent, MarkPresent
from projections.story.noting import RevealNote, WriteNote
from projections.story.operations import CloseOperation, MarkObjective, OpenOperation, Outcome
from projections.story.stashes import OpenStash
from projections.story.timekeeping import LoadCalendar, PassDays
from tests.academy.cadets import ADA
from tests.operations import test_ranges


def calendar(v):
    month = {"name": v.name("March"), "days": v.number(31, 0, 1000), "leap_days": v.number(1, 0, 1000)}
    return {"name": v.name("Ours"), "weekdays": [v.name("Ebb")], "leap": {"every": v.number(4, 1)}, "month": [month]}


# The entry after the catalog, the two cadets and their session.
SECRET_NOTE = 24

CALLS = [
    (WriteNote, lambda v: [v.one_of("Rain", " ", "x" * 10_001, "a\x1b[2J"), [v.known("Ada")]]),
    (WriteNote, lambda v: ["Rain", v.one_of(["Ada"], ["Ada"] * 101)]),
    (RevealNote, lambda v: [v.one_of(SECRET_NOTE, -1, 0, 1, 999)]),
    (OpenOperation, lambda v: [v.name("Ford"), [v.text("Cross")], v.amounts("xp")]),
    (OpenOperation, lambda v: ["Ford", v.one_of(["Cross"], [" "], ["Cross"] * 101)]),
    (MarkObjective, lambda v: [v.known("Bell"), v.number(1, 1, 1), Outcome.DONE]),
    (CloseOperation, lambda v: [v.known("Bell"), v.known("Mantodean Academy")]),
    (MarkAbsent, lambda v: [v.one_of([v.known("Ada")], [])]),
    (MarkPresent, lambda v: [v.one_of([v.known("Ben")], [])]),
    (StartSession, lambda v: [v.name("The ford"), [v.known("Ada")]]),
    (OpenStash, lambda v: [v.name("Chest"), v.known("academy")]),
    (LoadCalendar, lambda v: [calendar(v)]),
    (SetClock, lambda v: [v.one_of("1888-03-02", "1888-02-30", "banana", " ")]),
    (PassDays, lambda v: [v.number(1, 1, 366 * 999_999)]),
    (AddEffect, lambda v: [ADA, "Chilled", [], None, False, None, [], v.number(1, 1)]),
]


@pytest.fixture(scope="module")
def ready(_cadets):
    play = _cadets.copy()
    play.do(StartSession, None)
    assert play.do(WriteNote, "Hush", secret=True) == SECRET_NOTE
    play.do(MarkAbsent, ["Ben"])
    play.do(SetClock, "1888-03-01")
    play.do(OpenOperation, "Bell", ["Find it"], {"xp": 1})
    play.do(Deploy, ADA, "Bell")
    return play


@pytest.mark.parametrize(("command", "arguments"), CALLS, ids=[command.__name__ for command, _ in CALLS])
def test_each_bad_value_is_bad_input_and_records_nothing(ready, command, arguments):
    test_ranges.test_each_bad_value_is_bad_input_and_records_nothing(ready, command, arguments)
