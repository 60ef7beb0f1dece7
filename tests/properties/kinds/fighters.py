"""Battle Values: a fighter's sheet, levels, mastery and strikes."""

from dataclasses import dataclass, replace

from tests.properties.kinds.act import Act
from tests.properties.model.world import Sheet

D4 = range(1, 5)


@dataclass
class Fighter(Sheet):
    """PE 30, 10 in the other attributes, 2 on both first dice, and a Knife."""

    hit_points: int = 30 + 1 + 2
    technical_points: int = 1 + 2
    mastery: int = 0

    def shown(self, day):
        return self.counters | {
            "level": self.level,
            "values.HP": self.hit_points,
            "values.TP": self.technical_points,
            "current.HP": self.hit_points - self.wounds,
        }


@dataclass(frozen=True)
class BattleLevel(Act):
    who: str
    hp_roll: int
    tp_roll: int
    level: int = 0
    command = "fighter level-up"
    amendable = dice = ("hp_roll", "tp_roll")

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.fighters), luck.choice(D4), luck.choice(D4))

    def options(self):
        return {"hp-roll": self.hp_roll, "tp-roll": self.tp_roll}

    def settled(self, world):
        return replace(self, level=world[self.who].level + 1)

    def play(self, world):
        fighter = world[self.who]
        yield from fighter.breaks("level-sequence", self.level != fighter.level + 1)
        fighter.level += 1
        fighter.hit_points += 1 + self.hp_roll
        fighter.technical_points += 1 + self.tp_roll


@dataclass(frozen=True)
class Mastery(Act):
    who: str
    damage: int
    command, amendable = "fighter mastery", ("damage",)

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.fighters), luck.choice([1, 2, 3]))

    def arguments(self):
        return self.who, "knife"

    def options(self):
        return {"damage": self.damage}

    def play(self, world):
        world[self.who].mastery = self.damage


@dataclass(frozen=True)
class Strike(Act):
    who: str
    target: str
    d20: int
    damage_roll: int
    mastery: int = 0
    command = "fighter strike"
    amendable = dice = ("d20", "damage_roll")

    @classmethod
    def draw(cls, luck, game):
        return cls(*luck.sample(game.fighters, 2), luck.choice([4, 5, 12, 20]), luck.choice(D4))

    @property
    def parties(self):
        return self.who, self.target

    def options(self):
        return {"d20": self.d20, "damage-roll": self.damage_roll}

    def settled(self, world):
        return replace(self, mastery=world[self.who].mastery)

    def play(self, world):
        # PP 10 gives +1 to attack and an evasiveness of 6. PS 10 gives +1 damage.
        if self.d20 + 1 >= 6:
            world[self.target].wound((self.damage_roll + 1 + self.mastery) * (2 if self.d20 == 20 else 1))

    def typed_right(self, world):
        if self.mastery == world[self.who].mastery:
            return [self.line()]
        then, now = (Mastery(self.who, damage) for damage in (self.mastery, world[self.who].mastery))
        return [then.line(), self.line(), now.line()]
