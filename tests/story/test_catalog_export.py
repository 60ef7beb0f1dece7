import tomllib

from tests.gm import EXAMPLES, ROOT

CATALOGS = [ROOT / "cli" / "samples" / "catalog.toml", EXAMPLES / "catalog.toml", EXAMPLES / "bestiary.toml"]
ODD = """
[[academy.item]]
name = "Zoë's \\"Lucky\\" \\\\ 🎲"
kind = "supply"
price = 1
"""
ACTING = """
[[academy.ability]]
name = "Sting"
class = "Scout"
attack = { dam = 2, element = "water", weapon = true }
effect = { name = "Stung", modifiers = { AP = -3 }, each_turn = { HP = -2 }, turns = 3 }

[[academy.foe]]
name = "Wasp"
values = { HP = 9, attack = 20 }
xp = 5
magical = true
element = "air"
abilities = ["Sting"]

[[battle-values.power]]
name = "Spark"
kind = "magic"
cost = 3
damage = "2d6"

[[battle-values.item]]
name = "Balm"
price = 4
heal = { HP = "2d4+2" }

[[battle-values.foe]]
name = "Imp"
values = { HP = 5, MP = 6 }
damage = "1d4+1"
powers = ["Spark"]
"""


def definitions(gm, options=""):
    return {
        (each["table"], each["name"]): each | {"entry": 0, "since": 0}
        for each in gm.json(f"{options} catalog list")["catalog"]
    }


def test_an_exported_catalog_loads_back_unchanged(stair):
    for catalog in (*CATALOGS, stair.file("odd.toml", ODD + ACTING)):
        stair.text(["catalog", "load", catalog])
    stair.text("catalog export ours.toml")
    assert stair.json("catalog load ours.toml")["entries"] == []
    for line in ("init", f"game load {EXAMPLES / 'lanternfall.toml'}", "catalog load ours.toml"):
        stair.text(f"--db other.db {line}")
    assert definitions(stair, "--db other.db") == definitions(stair)
    exported = tomllib.loads(stair.text("--db other.db catalog export"))
    assert exported == tomllib.loads((stair.folder / "ours.toml").read_text("utf-8"))
    assert {"foe", "ability", "item"} <= exported["academy"].keys()
    assert {"foe", "power", "tech"} <= exported["battle-values"].keys()


def test_foes_powers_and_things_that_act_are_exported_as_they_were_written(gm):
    gm.catalog(ACTING)
    exported = tomllib.loads(gm.text("catalog export"))
    for game, tables in tomllib.loads(ACTING).items():
        for table, (entry,) in tables.items():
            assert entry in exported[game][table]
