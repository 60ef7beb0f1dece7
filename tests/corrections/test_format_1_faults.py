"""What release 1.0.0 made of some tangled corrections. Its export is never regenerated."""

import shlex
from pathlib import Path

import pytest

from tests.storage.test_contract import forge

NIGHT = """#1 of the spring
award Flo --fame 1 --on 2026-03-01 --note Courier #2 is dead
award Flo --fame 20 --on 2026-03-01
"""
# Credits and XP as that release gave them: Bo keeps a gift that went to Cy, and Cy an award that went to Ada.
AS_IT_WAS = [(700, 150), (1100, 0), (1300, 100), (3, 0), (997, 40), (1000, 6)]


@pytest.fixture
def old(prepared, tmp_path):
    return prepared(tmp_path, f"restore {Path(__file__).with_name('format_1_faults.jsonl')}")


def sheets(gm):
    return [(sheet["credits"], sheet["xp"]) for sheet in gm.roster()]


def warnings(gm):
    verdict = gm.json("verify")
    assert verdict["ok"]
    return verdict["warnings"]


def test_the_sheets_stay_until_each_warnings_command_mends_its_fault(old):
    assert sheets(old) == AS_IT_WAS
    found = warnings(old)
    assert [each["entry"] for each in found] == [13, 23, 25, 44]
    assert "All well" not in old.text("verify")
    for mended, each in enumerate(found, start=1):
        old.do(shlex.split(each["command"])[1:])
        assert len(warnings(old)) == len(found) - mended
    assert sheets(old) == [(700, 150), (1000, 0), (1300, 0), *AS_IT_WAS[3:]]


def test_voiding_an_old_middle_version_mints_nothing(old):
    old.do("void 31")
    assert sheets(old) == AS_IT_WAS
    old.do("void 34")
    assert sheets(old)[3:] == [(0, 0), (999, 40), (1001, 6)]
    assert len(warnings(old)) == 4


def test_an_old_ruling_cannot_be_stretched(old):
    assert old.objections("spend Ed --jp 1 --on 2026-01-04") == [("not-enough-jp", 28)]


def test_an_old_move_of_a_session_is_voided_whole(old):
    old.do("void 47")
    dates = {entry["date"] for entry in old.log("--session 1") if not entry["target"]}
    assert dates == {"2026-02-01"}


def test_an_old_group_award_must_be_told_whether_it_was_split(old):
    assert "--each" in old.fails("amend 44 --jp 30")
    for how, jp in (("--each", [130, 30]), ("--split", [115, 15])):
        old.do(f"amend 44 --jp 30 {how}")
        assert [old.numbers(name, "jp") for name in ("Di", "Ed")] == jp


def test_an_old_notes_file_that_is_read_differently_is_refused_and_known_once_mended(old):
    old.file("night.txt", NIGHT)
    for options in ("", "--redo", "--again"):
        assert "a space after the #" in old.fails(f"run night.txt {options}")
    mended = NIGHT.replace("#", "# ")
    old.file("night.txt", mended)
    assert old.json("run night.txt")["entries"] == []
    old.file("night.txt", mended + "award Flo --fame 300")
    old.do("run night.txt")
    assert old.numbers("Flo", "Fame") == 321
    old.file("night.txt", mended.replace("20 --on", "40 --on") + "award Flo --fame 300")
    old.do("run night.txt --redo")
    assert old.numbers("Flo", "Fame") == 341
    assert old.json("run night.txt")["entries"] == []


def test_points_that_a_returning_maximum_made_and_that_were_spent_are_only_a_warning(prepared, tmp_path):
    """At 0 of 12 KI, Ada had -10 KI for a while and was healed 1. That release left her 11, and she spent 4 twice."""
    old = prepared(tmp_path, f"restore {Path(__file__).with_name('format_1_pools.jsonl')}")
    assert old.numbers("Ada", "current.KI", options="--known-at 8") == 1
    found = warnings(old)
    assert [each["entry"] for each in found] == [9, 10]
    for each in found:
        old.do(shlex.split(each["command"])[1:])
    assert warnings(old) == []
    assert old.refused("use Ada Mend") == {"not-enough-ki"}
    forge(old, kind="points-spent", payload='{"amounts":{"KI":1}}', target=None, marks=None, ruling=None)
    assert "not-enough-ki" in old.fails("verify", 1)
