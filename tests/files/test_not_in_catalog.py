"""An entry needs its definition to be in the catalog on the entry's own date."""

import pytest

from tests.gm import PLAIN

NEEDS = [
    ('academy.ability = [{ name = "Feint", jp = 50 }]', "learn Ada Feint"),
    ('battle-values.tech = [{ name = "Feint", tp = 1 }]', "fighter learn Gar Feint"),
    (
        'battle-values.weapon = [{ name = "Flail", type = "club", damage = "1D6", weight = 5 }]',
        "fighter card Gar Field --weapon Flail",
    ),
    ('battle-values.armor = [{ name = "Hide", rating = 5, points = 9 }]', "fighter card Gar Field --armor Hide"),
    ('battle-values.race = [{ name = "Gnoll" }]', f"fighter add Hal {PLAIN} --race Gnoll"),
    ('battle-values.job = [{ name = "Cook" }]', f"fighter add Hal {PLAIN} --job Cook"),
    ('battle-values.job = [{ name = "Cook" }]', "fighter revise Gar --job Cook"),
]


@pytest.mark.parametrize(("toml", "command"), NEEDS)
def test_no_correction_leaves_an_entry_without_its_definition(academy, toml, command):
    academy.do(f"fighter add Gar {PLAIN} --on 2026-01-01")
    (definition,) = (entry["seq"] for entry in academy.catalog(toml, "--on 2026-02-10"))
    entry = academy.do(f"{command} --on 2026-02-12")
    for correction in (f"redate {entry} --on 2026-02-09", f"redate {definition} --on 2026-02-13", f"void {definition}"):
        assert academy.objections(correction) == [("not-in-catalog", entry)], correction
    academy.do(f"redate {entry} --on 2026-02-10")
    assert academy.json("verify")["ok"]
