"""The random campaigns, in a game that is only a file."""

from dataclasses import dataclass, replace

from tests.gm import ROOT
from tests.properties.campaigns import Campaigns
from tests.properties.games import Game
from tests.properties.kinds.act import Act
from tests.properties.kinds.belongings import Buy, Equip, Gift, Sell
from tests.properties.kinds.counters import Award, Spend
from tests.properties.model.world import Sheet
from tests.properties.test_random_campaigns import SEEDS

PARTY = ["Wren", "Ash", "Moth"]
STATS = "--set Str=10 --set Dex=10 --set Con=12 --set Int=18"
RULE = '\n[[rule]]\nname = "untrained"\nholds = "XP <= level * 1000"\n'
RULEBOOK = (ROOT / "tests/own/highroad.toml").read_text("utf-8") + RULE


@dataclass
class Wayfarer(Sheet):
    constitution: int = 12
    slots_used: int = 0
    # Those of the edition in force.
    hp_per_level: int = 6
    xp_per_level: int = 1000

    @property
    def slots(self):
        return (self.level + 1) // 2 + 4

    def gain(self, counter, amount):
        violations = super().gain(counter, amount)
        is_learning = counter == "xp" and amount > 0
        return violations + self.breaks(
            "untrained", is_learning and self.counters["xp"] - self.level * self.xp_per_level
        )

    def shown(self, day):
        constitution = self.constitution + 4 * ("Amulet" in self.equipped)
        return {
            "level": self.level,
            "counters.XP": self.counters["xp"],
            "counters.coin": self.counters["coin"],
            "stats.Con": constitution,
            "values.HP": self.level * (self.hp_per_level + (constitution - 10) // 2),
            "current.Spell Slots": self.slots - self.slots_used,
        }


@dataclass(frozen=True)
class LevelUp(Act):
    who: str
    level: int = 0
    command = "level-up"

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.party))

    def settled(self, world):
        return replace(self, level=world[self.who].level + 1)

    def play(self, world):
        sheet = world[self.who]
        yield from sheet.breaks("level-sequence", self.level != sheet.level + 1)
        yield from sheet.breaks("not-enough-xp", 100 * self.level * (self.level - 1) - sheet.counters["xp"])
        sheet.level = self.level


@dataclass(frozen=True)
class Revise(Act):
    who: str
    constitution: int
    command, amendable = "revise", ("constitution",)

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.party), luck.choice([7, 13, 20]))

    def options(self):
        return {"set": f"Con={self.constitution}"}

    def play(self, world):
        world[self.who].constitution = self.constitution


@dataclass(frozen=True)
class Cast(Act):
    who: str
    slots: int
    command, amendable = "spend", ("slots",)

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.party), luck.choice([1, 2, 4]))

    def options(self):
        return {"spell-slots": self.slots}

    def play(self, world):
        sheet = world[self.who]
        yield from sheet.breaks("not-enough-spell-slots", sheet.slots_used + self.slots - sheet.slots)
        sheet.slots_used = min(sheet.slots, sheet.slots_used + self.slots)


@dataclass(frozen=True)
class Burn(Act):
    who: str
    target: str
    roll: int
    command = "use"
    amendable = dice = ("roll",)

    @classmethod
    def draw(cls, luck, game):
        return cls(*luck.sample(game.party, 2), luck.choice([1, 2, 4]))

    @property
    def parties(self):
        return self.who, self.target

    def arguments(self):
        return self.who, "Incense", self.target

    def options(self):
        return {"roll": self.roll}

    def play(self, world):
        world[self.target].slots_used = max(0, world[self.target].slots_used - self.roll)
        return world[self.who].part_with("Incense", 1)


@dataclass(frozen=True)
class Reload(Act):
    file: str
    hp_per_level: int
    xp_per_level: int
    command, parties = "game load", (None,)

    @classmethod
    def draw(cls, luck, game):
        """No two editions are the same, or the second would not be recorded."""
        edition, hp, xp = luck.randrange(10**6), luck.choice([4, 6, 9]), luck.choice([500, 1000, 2000])
        text = RULEBOOK.replace("(6 + con_mod)", f"({hp} + con_mod)").replace("level * 1000", f"level * {xp}")
        file = luck.table.gm.file(f"edition-{edition}.toml", text.replace("10 + dex_mod", f"{edition} + dex_mod"))
        return cls(file.name, hp, xp)

    def arguments(self):
        return (self.file,)

    def play(self, world):
        for sheet in world.sheets.values():
            sheet.hp_per_level, sheet.xp_per_level = self.hp_per_level, self.xp_per_level


HIGH_ROAD = Game(
    opening=("init", "game load game.toml", *(f"character add {name} {STATS} --on 2026-01-01" for name in PARTY)),
    files={"game.toml": RULEBOOK},
    starting_sheets=lambda: [Wayfarer(name, {"xp": 0, "coin": 50}) for name in PARTY],
    themes=[
        [Award, Award, Award, LevelUp, LevelUp, Spend, Reload],
        [Buy, Buy, Sell, Gift, Equip, Revise],
        [Buy, Buy, Buy, Sell, Sell, Cast, Burn, Burn],
    ],
    party=PARTY,
    money="coin",
    awards={"xp": [-300, 400, 700, 700], "coin": [-30, 40]},
    costs={"xp": [100, 500], "coin": [10, 35]},
    prices={"Amulet": 30, "Incense": 4},
    gear=["Amulet"],
    rules={},
)


def test_wayfarers(tmp_path):
    met = set().union(*map(Campaigns(HIGH_ROAD, tmp_path).play, SEEDS[: len(SEEDS) // 3]))
    assert met >= {"void", "undo", "replace", "amend", "redate", "redo", "a cascade", "a ruling"}
    assert met >= {kind.command for theme in HIGH_ROAD.themes for kind in theme}
    assert met >= {"untrained", "not-enough-xp", "not-enough-coin", "not-owned"}
