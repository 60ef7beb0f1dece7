import json
import re

import pytest

from tests.gm import EVEN, EXAMPLES

FIRST_TERM = (EXAMPLES / "first-term.txt").read_text()
NIGHT = "session start --on 2026-02-01\naward Ada --xp 1000\nlevel-up Ada\nrest Ada\n"
AWARD = "award Ada --xp 1"


def test_an_error_gives_the_line_and_nothing_is_recorded(academy):
    for bad, code, cause in [
        ("level-up Ben", 1, "not-enough-xp"),
        ("award Bne --xp 1", 2, "Did you mean Ben?"),
        ('award "Ben --xp 1', 2, "never closed"),
        ("award Ben --pxx 1", 2, "--pxx"),
        ("award Ben --help", 2, "--help"),
        ("award Ben --xp 1 --dry-run", 2, "whole file"),
        ("sheet Ben", 2, "only commands that record"),
        ("run notes.txt", 2, "only commands that record"),
        ("undo", 2, "cannot be in a notes file"),
    ]:
        academy.file("notes.txt", f"award Ada --xp 1\n\n# A comment\n{bad}\n")
        message = academy.fails("run notes.txt", code)
        assert message.startswith("Line 4: ")
        assert cause in message


def test_only_double_quotes_group_and_a_hash_starts_a_comment_only_at_a_word(academy):
    academy.given(
        "registrar award Ada --xp 1 --note O'Hara's#1 # not this",
        'award Ada --xp 1 --note "Room #4, the “blue” one"',
        "award Ada --xp 1 --note “She said “run” and ran”",
        'award Ada --xp 1 --note="a \\"b\\" c:\\d"',
    )
    notes = ["O'Hara's#1", "Room #4, the “blue” one", "She said “run” and ran", 'a "b" c:\\d']
    assert [line["note"] for line in academy.log("--limit 4")] == notes


def test_notes_from_a_word_processor(term, prepared, tmp_path):
    lines = [line[:1].upper() + line[1:] for line in FIRST_TERM.splitlines()]
    text = "\r\n".join(lines).replace(' "', " “").replace('"', "”").replace("'", "’").replace("--xp", "–xp")
    expected = term.roster()
    expected[1]["name"] = "Tobin O’Hara"
    gm = prepared(tmp_path, "init")
    gm.file("typed.txt", "\ufeff" + text.replace("2,300", "2 300").replace(" ", "\u00a0"))
    gm.do("run typed.txt")
    assert gm.roster() == expected


def test_a_path_is_relative_to_the_file(gm):
    gm.file("notes/gear.toml", '[[academy.item]]\nname = "Rope"\nkind = "supply"')
    gm.do(f"run {gm.file('notes/night.txt', 'catalog load gear.toml')}")
    assert "Rope" in gm.text("catalog list")


def test_running_again_records_only_added_lines_in_the_files_own_session(academy):
    academy.file("night.txt", NIGHT)
    academy.do("run night.txt")
    academy.file("night.txt", "# Tidied\n" + NIGHT.replace(" --", "   --"))
    assert academy.json("run night.txt")["entries"] == []
    academy.do("session start --on 2026-03-01")
    academy.file("night.txt", NIGHT + "award Ada --xp 5\nsession end\n")
    academy.do("run night.txt")
    award = academy.history("Ada")[-1]
    assert (award["date"], award["session"], award["changes"]["xp"]["to"]) == ("2026-02-01", 1, 5)
    assert [each["open_for"] for each in academy.json("session list")["sessions"]] == [None, "Sam"]


@pytest.mark.parametrize(
    ("edited", "cause"),
    [
        (NIGHT.replace("1000", "1200"), "line 2 was edited"),
        (NIGHT.replace("level-up", "award Ben --xp 1\nlevel-up"), "line 3 is new"),
        (NIGHT.replace("level-up Ada\n", ""), "is gone"),
    ],
)
def test_an_edited_file_stops_and_says_what_changed(academy, edited, cause):
    academy.do(f"run {academy.file('night.txt', NIGHT)}")
    message = academy.fails(f"run {academy.file('night.txt', edited)}")
    assert cause in message
    assert "--redo" in message


def test_redo_replaces_in_place_and_keeps_what_came_later(gm):
    notes = f"session start --on 2026-02-01\nenroll Aad --squad sage {EVEN} --approve\naward Aad --xp 1000\n"
    notes += "damage Aad --hp 20\n" + "rest Aad\n" * 4
    gm.do(f"run {gm.file('night.txt', notes)}")
    level = gm.do("level-up Aad")
    gm.given("session start --on 2026-03-01", "award Aad --xp 1")
    gm.file("night.txt", notes.replace("--xp 1000", "--xp 100"))
    assert gm.objections("run night.txt --redo") == [("not-enough-xp", level)]
    better = notes.replace("Aad", "Ada").replace("--xp 1000", "--xp 1200\nspend Ada --jp 1")
    assert "registrar revise Aad --name Ada" in gm.fails(f"run {gm.file('night.txt', better)} --redo")
    gm.do("revise Aad --name Ada")
    before = gm.sheet("Ada")
    gm.do("run night.txt --redo")
    assert gm.numbers("Ada", "level", "xp", "jp", "current") == [2, 201, 2099, before["current"]]
    assert [(each["number"], each["open_for"]) for each in gm.json("session list")["sessions"]] == [
        (1, None),
        (2, "Sam"),
    ]
    assert gm.json("run night.txt")["entries"] == []
    assert gm.json("verify")["ok"]
    gm.do("undo")
    assert gm.roster() == [before]


def test_redo_follows_a_changed_date_and_leaves_hand_corrections_alone(academy):
    notes = "session start --on 2026-02-01\naward Ada --xp 1\naward Ben --xp 10\naward Ada --xp 100\n"
    first = academy.do(f"run {academy.file('night.txt', notes)}")
    academy.given(f"award Ben --xp 20 --replace {first + 2}", f"void {first + 3}")
    for amount in (2, 3):
        academy.file("night.txt", notes.replace("02-01", "02-08").replace("--xp 1\n", f"--xp {amount}\n"))
        academy.do("run night.txt --redo")
        assert [each["xp"] for each in academy.roster()] == [amount, 20]
    assert academy.history("Ada")[-1]["date"] == "2026-02-08"


def test_again_standard_input_and_an_undone_run_are_all_recorded(academy):
    academy.file("night.txt", "award Ada --xp 1")
    for line, xp in [
        ("run night.txt --dry-run", 0),
        ("run night.txt", 1),
        ("undo", 0),
        ("run night.txt", 1),
        ("run night.txt --again", 2),
    ]:
        academy.do(line)
        assert academy.numbers("Ada", "xp") == xp
    academy.given("award Ada --xp 1")
    academy.given("award Ada --xp 1")
    assert academy.numbers("Ada", "xp") == 4


def test_a_moved_or_copied_file_is_known_and_a_namesake_is_not(academy):
    academy.do(f"run {academy.file('one/notes.txt', NIGHT)}")
    for copy in ("two/notes.txt", "copy.txt"):
        assert academy.json(f"run {academy.file(copy, NIGHT)}")["entries"] == []
    academy.do(f"run {academy.file('three/notes.txt', 'award Ben --xp 5')}")
    assert "--again" in academy.fails(f"run {academy.file('next-week.txt', 'award Ben --xp 5')}")


def test_a_long_file_may_correct_its_own_lines_and_earlier_entries(academy):
    first = academy.do("award Ada --xp 7")
    rounds = [["award Ada --xp 1"] * 9 + [f"void {first + 10 * done + 1}"] for done in range(12)]
    academy.given(*(line for lines in rounds for line in lines), f"award Ada --xp 1000 --replace {first}")
    assert academy.numbers("Ada", "xp") == 1000 + 12 * 8


@pytest.mark.parametrize("last", ["award Ben --xp 1", "award Ada --xp 1 --before 1000", "# The end"])
def test_a_correction_that_breaks_a_rule_is_blamed_on_its_own_line(academy, last):
    small, large = academy.do("award Ada --xp 1"), academy.do("award Ada --xp 1000")
    academy.do("level-up Ada")
    academy.file("notes.txt", f"void {small}\naward Ada --xp 5 --replace {large}\namend {large} --note Hm\n{last}")
    assert academy.fails("run notes.txt", 1).startswith("Line 2: Entry")


def test_a_receipt_holds_only_the_lines_that_its_run_added(academy):
    for lines in (10, 20, 30):
        academy.file("notes.txt", "\n".join([AWARD] * lines))
        academy.do("run notes.txt")
    receipts = [row.payload for row in academy.rows() if row.kind == "notes-run"]
    assert [len(json.loads(each)["lines"]) for each in receipts] == [10, 10, 10]
    assert "10 more commands" in academy.log()[-1]["summary"]
    academy.file("notes.txt", "\n".join(["award Ada --xp 5", *[AWARD] * 29]))
    academy.do("run notes.txt --redo")
    assert academy.numbers("Ada", "xp") == 34


def test_every_line_that_is_not_understood_is_reported_at_once(academy):
    lines = ["award Bne --xp 1", AWARD, "level-up Ben", 'award "Ada', "awrad Ada", "award Ada --xp many", "rest Zed"]
    academy.file("notes.txt", "\n".join(lines))
    assert re.findall(r"^Line (\d):", academy.fails("run notes.txt"), re.MULTILINE) == ["1", "4", "5", "6", "7"]


@pytest.mark.parametrize("line", [f"{AWARD} --note Courier #2 is dead", "grant Ada Key #2", "#1 priority"])
def test_a_hash_before_a_digit_starts_no_comment(academy, line):
    academy.file("notes.txt", line)
    assert "in quotes" in academy.fails("run notes.txt")


def test_a_number_can_be_an_options_whole_value(academy):
    academy.given(f"{AWARD} --note #2 # The courier")
    assert academy.log()[-1]["note"] == "#2"
