"""Awards and spending, in any game that has counters."""

from dataclasses import dataclass

from tests.properties.kinds.act import Act


@dataclass(frozen=True)
class Award(Act):
    who: str
    counter: str
    amount: int
    command, amendable = "award", ("amount",)

    @classmethod
    def draw(cls, luck, game):
        counter = luck.choice(list(game.awards))
        return cls(luck.choice(game.party), counter, luck.choice(game.awards[counter]))

    def options(self):
        return {self.counter: self.amount}

    def play(self, world):
        return world[self.who].gain(self.counter, self.amount)


class Spend(Award):
    command = "spend"

    @classmethod
    def draw(cls, luck, game):
        counter = luck.choice(list(game.costs))
        return cls(luck.choice(game.party), counter, luck.choice(game.costs[counter]))

    def play(self, world):
        return world[self.who].gain(self.counter, -self.amount)
