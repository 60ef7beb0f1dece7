"""A table of times in UTC, imported again by a computer in another zone."""

import time
from contextlib import contextmanager

import pytest

LOS_ANGELES, BERLIN = "PST8", "CET-1"
WEEKLY = [("06 03:30", 1), ("13 03:30", 20), ("20 03:30", 300)]
NIGHTLY = [("06 03:30", 1), ("07 03:30", 20), ("08 03:30", 300)]
ONE_MOVES = [("06 03:30", 1), ("06 13:30", 320)]


@contextmanager
def zone(name):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", name)
        time.tzset()
        yield
    time.tzset()


def importing(gm, name, rows):
    lines = [f"2026-01-{stamp}:00 UTC,Pell,{xp}\n" for stamp, xp in rows]
    return ["import", gm.file(name, "".join(["Date,Name,XP\n", *lines]))]


@pytest.mark.parametrize(("first", "second"), [(LOS_ANGELES, BERLIN), (BERLIN, LOS_ANGELES)])
@pytest.mark.parametrize(
    ("rows", "name"), [(WEEKLY, "xp.csv"), (WEEKLY, "log.csv"), (NIGHTLY, "log.csv"), (ONE_MOVES, "xp.csv")]
)
def test_no_row_counts_twice(trio, first, second, rows, name):
    with zone(first):
        trio.do(importing(trio, "xp.csv", rows))
    with zone(second):
        grown = importing(trio, name, [*rows, ("27 03:30", 4000)])
        assert "--update" in trio.fails(grown)
        trio.do([*grown, "--update"])
        assert trio.json(grown)["entries"] == []
    assert trio.numbers("Pell", "xp") == 4321


def test_an_export_may_begin_with_the_award_that_the_last_one_ended_with(trio):
    with zone(BERLIN):
        trio.do(importing(trio, "xp.csv", [("05 03:30", 1), ("06 03:30", 20)]))
        trio.do([*importing(trio, "xp.csv", [("07 03:30", 20), ("08 03:30", 300)]), "--partial"])
    assert trio.numbers("Pell", "xp") == 341
