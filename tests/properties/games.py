"""The games that random campaigns are played in."""

from collections.abc import Callable
from typing import NamedTuple

from tests.gm import EVEN, PLAIN
from tests.properties.kinds.attacks import Attack, Heal
from tests.properties.kinds.belongings import Buy, Equip, Gift, Sell
from tests.properties.kinds.cadets import Arrive, Cadet, Certify, Deploy, HouseRule, LevelUp, Train
from tests.properties.kinds.counters import Award, Spend
from tests.properties.kinds.effects import Bless
from tests.properties.kinds.fighters import BattleLevel, Fighter, Mastery, Strike


class Game(NamedTuple):
    # The commands that come before the first day, the files that they read, and the model's sheets after them.
    opening: tuple
    files: dict
    starting_sheets: Callable
    # Lists of kinds. A campaign dwells on one or two, so that its deeds bear on each other.
    themes: list
    party: list
    money: str
    # The amounts to draw from, by counter.
    awards: dict
    costs: dict
    prices: dict
    gear: list
    rules: dict
    fighters: tuple = ()


CADETS, FIGHTERS = ["Ada", "Bo", "Cy"], ("Gar", "Hal")
STURDY = PLAIN.replace("--pe 10", "--pe 30")
CATALOG = """
academy.item = [
    { name = "Ox Charm", kind = "accessory", price = 400, modifiers = { STR = 3 } },
    { name = "Ration", kind = "supply", price = 6 },
]
battle-values.weapon = [{ name = "Knife", type = "knife", damage = "1D4", weight = 1 }]
"""

BOTH_RULEBOOKS = Game(
    opening=(
        "init",
        *(f"enroll {name} --squad infantry {EVEN} --approve --on 2026-01-01" for name in CADETS),
        "catalog load gear.toml",
        *(f"fighter add {name} {STURDY} --hp-roll 2 --tp-roll 2 --on 2026-01-01" for name in FIGHTERS),
        *(f"fighter card {name} Field --weapon Knife --on 2026-01-01" for name in FIGHTERS),
    ),
    files={"gear.toml": CATALOG},
    starting_sheets=lambda: [
        *(Cadet(name, {"xp": 0, "jp": 100, "credits": 1000}) for name in CADETS),
        *map(Fighter, FIGHTERS),
    ],
    themes=[
        [Award, Spend, Spend, Gift, Gift],
        [Buy, Buy, Sell, Gift, Gift, Equip],
        [Award, Award, LevelUp, LevelUp, Train, Certify, HouseRule],
        [Award, LevelUp, Deploy, Arrive, Train],
        [Attack, Attack, Heal, Bless],
        [Strike, Strike, BattleLevel, Mastery],
    ],
    party=CADETS,
    money="credits",
    awards={"xp": [-500, 1000, 3000, 3000, 5000], "jp": [-700, 300], "credits": [-700, 300, 900]},
    costs={"jp": [60, 700], "credits": [100, 400, 700, 900]},
    prices={"Ox Charm": 400, "Ration": 6},
    gear=["Ox Charm"],
    rules={"xp_per_level": 1000, "level_cap": 99},
    fighters=FIGHTERS,
)

BAND = ["Gar", "Hal", "Ivo"]

FIGHTERS_WITH_GOLD = Game(
    opening=(
        "init",
        "catalog load gear.toml",
        *(f"fighter add {name} {STURDY} --hp-roll 2 --tp-roll 2 --on 2026-01-01" for name in BAND),
        "award --all --gold 100 --on 2026-01-01",
    ),
    files={"gear.toml": 'battle-values.item = [{ name = "Rope", price = 6 }, { name = "Lamp", price = 40 }]'},
    starting_sheets=lambda: [Fighter(name, {"xp": 0, "gold": 100}) for name in BAND],
    themes=[[Award, Spend, Gift, Gift, Buy, Buy, Sell]],
    party=BAND,
    money="gold",
    awards={"xp": [-50, 150], "gold": [-70, 30, 90]},
    costs={"gold": [10, 40, 70, 90]},
    prices={"Rope": 6, "Lamp": 40},
    gear=[],
    rules={},
)
