"""However a table is edited, an update of the whole leaves the sheets that a fresh import of it would."""

import random

import pytest

from tests.gm import EVEN

NAMES = ["Pell", "Wren", "Odo"]
DAYS = ["2026-01-05", "2026-01-12", "2026-01-19", "2026-01-26"]
COLUMNS = {
    "Date": DAYS,
    "Name": [*NAMES, "Pell", "Pell & Wren"],
    "XP": ["", "10", "200"],
    # Each starts with 1,000, so the order of a day can decide whether a loss is affordable.
    "Credits": ["", "900", "900", "-1100", "-5"],
    "Note": ["", "Race"],
    "GM note": ["", "", "Bribed"],
}


def edited(dice, rows):
    def any_row():
        return [dice.choice(choices) for choices in COLUMNS.values()]

    rows = [[dice.choice([old] * 9 + [new]) for old, new in zip(row, any_row(), strict=True)] for row in rows]
    rows = [row for row in rows if dice.random() < 0.85] if dice.random() < 0.9 else []
    rows += [dice.choice([any_row(), any_row(), *rows[:1]]) for _ in range(dice.randrange(6))]
    dice.shuffle(rows)
    return sorted(rows, key=lambda row: row[0], reverse=dice.random() < 0.3) if dice.random() < 0.7 else rows


def record_of(gm):
    awards = [line for name in NAMES for line in gm.history(name)[1:] if line["changes"]]
    notes = sorted((line["date"], line["character"], line["note"] or "", line["gm_note"] or "") for line in awards)
    return [gm.roster(f"--as-of {day}") for day in DAYS], notes


@pytest.mark.parametrize("is_dated", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_an_update_of_the_whole_gives_the_sheets_of_a_fresh_import(prepared, tmp_path, seed, is_dated):
    enrollments = [f"enroll {name} --squad scout {EVEN} --approve --on 2026-01-01" for name in NAMES]
    gm = prepared(tmp_path, "init", *enrollments)
    untouched, dice, rows, compared = gm.copy("untouched.db"), random.Random(seed), [], 0
    options = [] if is_dated else ["--on", DAYS[0]]
    while compared < 8:
        attempt = edited(dice, rows)
        lines = [",".join(row[not is_dated :]) for row in [list(COLUMNS), *attempt]]
        command, fresh = ["import", gm.file("log.csv", "\n".join(lines)), *options], untouched.copy("fresh.db")
        if fresh.type(command).code == 0:
            gm.text([*command, "--update", "--whole"])
            assert record_of(gm) == record_of(fresh)
            assert gm.json(command)["entries"] == []
            rows, compared = attempt, compared + 1
    assert gm.json("verify")["ok"]
