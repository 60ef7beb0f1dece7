"""A cadet's sheet, deployments and training."""

from dataclasses import dataclass, replace

from tests.properties.kinds.act import Act
from tests.properties.model.world import Sheet


@dataclass
class Cadet(Sheet):
    """An Infantry human, with 12 in STR, CON, AGI and DEX."""

    class_credits: int = 0
    class_levels: int = 1
    class_levels_unassigned: int = 0
    trained: int = 0
    is_deployed: bool = False
    is_at_site: bool = True
    # Its bonus to STR, and its last day.
    blessing: tuple = (0, 0)

    @property
    def hit_points(self):
        return (9 + self.level + 12 // 2) * 2

    def strength(self, day):
        bonus, last_day = self.blessing
        return 12 + self.trained + 3 * ("Ox Charm" in self.equipped) + bonus * (day <= last_day)

    def defense(self, day):
        fortitude = 1 + int((self.strength(day) - 10) / 3)
        return 10 + 5 + fortitude

    def trains(self):
        return self.breaks("mid-operation", self.is_deployed) + self.breaks("training-site", not self.is_at_site)

    def shown(self, day):
        return self.counters | {
            "level": self.level,
            "class_credits": self.class_credits,
            "classes": {"Infantry": 1} | ({"Sage": self.class_levels - 1} if self.class_levels > 1 else {}),
            "operation": "Marsh" if self.is_deployed else None,
            "stats.STR": self.strength(day),
            "defense.physical": self.defense(day),
            "current.HP": self.hit_points - self.wounds,
        }


@dataclass(frozen=True)
class CadetAct(Act):
    who: str

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.party))


class Deploy(CadetAct):
    command = "deploy"

    def options(self):
        return {"to": "Marsh"}

    def play(self, world):
        cadet = world[self.who]
        yield from cadet.breaks("already-deployed", cadet.is_deployed)
        cadet.is_deployed, cadet.is_at_site = True, False


@dataclass(frozen=True)
class Arrive(CadetAct):
    is_stopover: bool
    command = "arrive"

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.party), luck.random() < 0.3)

    def options(self):
        return {"at": "Mantodean Academy", "stopover": self.is_stopover}

    def play(self, world):
        cadet = world[self.who]
        cadet.is_deployed, cadet.is_at_site = cadet.is_deployed and self.is_stopover, True


@dataclass(frozen=True)
class LevelUp(CadetAct):
    level: int = 0
    xp_per_level: int = 0
    command = "level-up"

    def settled(self, world):
        return replace(self, level=world[self.who].level + 1, xp_per_level=world.rules["xp_per_level"])

    def play(self, world):
        cadet, cap = world[self.who], world.rules["level_cap"]
        yield from cadet.trains() + cadet.gain("xp", -(self.level - 1) * self.xp_per_level)
        yield from cadet.breaks("level-sequence", self.level != cadet.level + 1)
        yield from cadet.breaks("level-cap", self.level > cap)
        cadet.gain("jp", self.level * 1000)
        cadet.level += 1
        cadet.class_credits += 2
        cadet.class_levels_unassigned += 1

    def typed_right(self, world):
        if self.xp_per_level == world.rules["xp_per_level"]:
            return [self.line()]
        then, now = (HouseRule("xp_per_level", cost) for cost in (self.xp_per_level, world.rules["xp_per_level"]))
        return [then.line(), self.line(), now.line()]


class Train(CadetAct):
    command = "train"

    def arguments(self):
        return self.who, "STR"

    def play(self, world):
        cadet = world[self.who]
        yield from cadet.trains() + cadet.breaks("no-class-credits", not cadet.class_credits)
        cadet.class_credits, cadet.trained = max(0, cadet.class_credits - 1), cadet.trained + 1


class Certify(CadetAct):
    command = "certify"

    def arguments(self):
        return self.who, "Sage"

    def play(self, world):
        cadet = world[self.who]
        yield from cadet.trains() + cadet.breaks("one-class-level", not cadet.class_levels_unassigned)
        cadet.class_levels, cadet.class_levels_unassigned = (
            cadet.class_levels + 1,
            max(0, cadet.class_levels_unassigned - 1),
        )


@dataclass(frozen=True)
class HouseRule(Act):
    key: str
    value: int
    command, parties = "rules set", (None,)

    @classmethod
    def draw(cls, luck, game):
        return cls(*luck.choice([("xp_per_level", 500), ("xp_per_level", 2000), ("level_cap", 1), ("level_cap", 9)]))

    def arguments(self):
        return f"academy.{self.key}", self.value

    def play(self, world):
        world.rules[self.key] = self.value
