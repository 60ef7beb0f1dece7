from dataclasses import dataclass

from tests.properties.kinds.act import Act, date
from tests.properties.model.calendar import DAYS


@dataclass(frozen=True)
class Bless(Act):
    who: str
    bonus: int
    last_day: int
    command, amendable = "effect add", ("bonus",)

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.party), luck.choice([-6, -1, 2, 5]), DAYS[-1] + luck.choice([0, 1]))

    def arguments(self):
        return self.who, "Blessed"

    def options(self):
        return {"mod": f"STR={self.bonus}", "until": date(self.last_day)}

    def play(self, world):
        world[self.who].blessing = self.bonus, self.last_day
