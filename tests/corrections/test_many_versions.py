"""A file may correct one deed again and again."""

from random import Random

import pytest

GROUP, GIFT = 5, 7
LINES = [
    f"award {{one}} --xp {{n}} --replace {GROUP}",
    f"award {{one}} {{other}} --xp {{n}} --replace {GROUP + 1}",
    f"amend {GROUP} Ada --fame {{n}}",
    f"give {{one}} {{other}} --credits {{n}} --replace {GIFT}",
    f"amend {GIFT + 1} --credits {{n}}",
]
REMARKS = [f"redate {GIFT} --on 2026-02-{{day:02}}", f"amend {GROUP} --note N{{n}}", "void {newest}"]


@pytest.fixture
def deeds(trio):
    trio.given("award Ada Bo --xp 1 --on 2026-02-01", "give Ada Bo --credits 1 --on 2026-02-01")
    return trio


@pytest.mark.parametrize("seed", range(2))
def test_a_file_records_what_its_lines_do_one_by_one(deeds, seed):
    luck, by_hand, lines, newest = Random(seed), deeds.copy("by-hand.db"), [], None
    for n in range(2, 70):
        one, other = luck.sample(["Ada", "Bo", "Cy"], 2)
        line = luck.choice(LINES if n % 9 else REMARKS).format(one=one, other=other, n=n, day=n // 9 + 1, newest=newest)
        lines.append(line)
        newest = by_hand.do(line)
    deeds.given(*lines)
    columns = "stream", "date", "kind", "payload", "target", "marks", "note"
    typed, run = ([[getattr(row, each) for each in columns] for row in gm.rows()[8:]] for gm in (by_hand, deeds))
    assert [row for row in run if row[2] != "notes-run"] == [row for row in typed if row[2] != "notes-run"]
    assert deeds.roster() == by_hand.roster()
