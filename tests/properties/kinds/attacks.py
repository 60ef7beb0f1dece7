"""Cadets' bare-handed attacks, and healing."""

from dataclasses import dataclass, replace

from tests.properties.kinds.act import Act


@dataclass(frozen=True)
class Attack(Act):
    who: str
    target: str
    d20: int
    bonus: int
    raw: int = 0
    command, amendable, dice = "attack", ("d20", "bonus"), ("d20",)

    @classmethod
    def draw(cls, luck, game):
        return cls(*luck.sample(game.party, 2), luck.choice([1, 6, 7, 19, 20]), luck.choice([2, 7, 11]))

    @property
    def parties(self):
        return self.who, self.target

    def options(self):
        return {"d20": self.d20, "bonus": self.bonus}

    def _margin(self, world):
        return world[self.who].strength(world.day) - world[self.target].defense(world.day)

    def settled(self, world):
        return replace(self, raw=max(1, self._margin(world) + self.bonus))

    def play(self, world):
        factor = 0.5 if self.d20 <= 6 else 2 if self.d20 == 20 else 1
        world[self.target].wound(max(1, int(self.raw * factor)))

    def typed_right(self, world):
        return [replace(self, bonus=self.raw - self._margin(world)).line()]


@dataclass(frozen=True)
class Heal(Act):
    who: str
    hp: int
    command, amendable = "heal", ("hp",)

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.party), luck.choice([1, 4, 9]))

    def options(self):
        return {"hp": self.hp}

    def play(self, world):
        world[self.who].wound(-self.hp)
