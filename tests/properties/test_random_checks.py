"""Checks of paper sheets among every kind of correction. The model says which players must be told."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from tests.properties.campaigns import PLAYS, Campaigns
from tests.properties.games import BOTH_RULEBOOKS
from tests.properties.kinds.act import Act
from tests.properties.kinds.belongings import Gift
from tests.properties.kinds.counters import Award, Spend
from tests.properties.model.world import World
from tests.properties.test_random_campaigns import SEEDS


@dataclass(frozen=True)
class Check(Act):
    who: str
    counter: str
    paper: int
    adjustment: int = 0
    command = "check"

    @classmethod
    def draw(cls, luck, game):
        return cls(luck.choice(game.party), luck.choice(["credits", "xp"]), luck.choice([0, 1000, 1000, 1300]))

    def arguments(self):
        return self.who, f"{self.counter}={self.paper}"

    def options(self):
        return {"adjust": True}

    def settled(self, world):
        return replace(self, adjustment=self.paper - world[self.who].counters[self.counter])

    def play(self, world):
        return world[self.who].gain(self.counter, self.still_needed(world))

    def still_needed(self, world):
        missing = self.paper - world[self.who].counters[self.counter]
        return min(missing, self.adjustment, key=abs) if missing * self.adjustment > 0 else 0

    def typed_right(self, world):
        return [Award(self.who, self.counter, amount).line()] if (amount := self.still_needed(world)) else []


def read_todo(table, luck):
    world, last = World(table.game), {}
    for version, slot in table.book.deeds:
        world.play(act := version.act, slot.day)
        if isinstance(act, Check):
            last[act.who, act.counter] = act.paper, world[act.who].counters[act.counter]
    listed = {
        (task["character"], label.lower()): (int(agreed), int(now))
        for task in table.gm.json("todo")["todo"]
        if task["kind"] == "tell-player"
        for label, agreed, now in re.findall(r"(\w+) (\d+) → (\d+)", task["what"].replace(",", ""))
    }
    assert listed == {number: (agreed, now) for number, (agreed, now) in last.items() if agreed != now}
    table.met["a player to tell"] += len(listed)
    table.met["an agreement that holds"] += len(last) - len(listed)


def test_checks(tmp_path):
    game = BOTH_RULEBOOKS._replace(themes=[[Check, Check, Award, Spend, Gift]])
    met = sum(map(Campaigns(game, tmp_path, PLAYS | {read_todo: 15}).play, SEEDS[: len(SEEDS) // 6]), Counter())
    assert set(met) >= {"check", "a player to tell", "an agreement that holds", "replace", "void", "redate"}
