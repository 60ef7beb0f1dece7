"""A row whose date is changed is never recorded twice."""

import pytest

from tests.files.test_importing_again import ROWS, table, xp

MOVED = ["2026-01-13,Pell,20,Race", ROWS[4]]


@pytest.mark.parametrize("options", [["--partial"], ["--update", "--partial"]])
def test_a_first_row_with_a_later_date_stops_a_partial_import(trio, options):
    trio.do(table(trio, "xp.csv", ROWS))
    answer = trio.fails([*table(trio, "xp.csv", MOVED), *options])
    assert "Row 2 differs from entry 7 (2026-01-12) only in its date" in answer
    assert xp(trio) == [120, 104, 30]


def test_a_note_says_that_both_happened(trio):
    trio.do(table(trio, "xp.csv", ROWS))
    trio.do([*table(trio, "xp.csv", ["2026-01-13,Pell,20,Second race", ROWS[4]]), "--partial"])
    assert xp(trio) == [140, 104, 30]
