"""The state that deeds are played on, from the first deed each time."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Violation(NamedTuple):
    who: str
    rule: str
    size: int = 1


@dataclass
class Sheet:
    """What a character of any game has. A game adds its own, and says in `shown` what `roster --json` must hold."""

    name: str
    counters: dict = field(default_factory=dict)
    items: Counter = field(default_factory=Counter)
    equipped: set = field(default_factory=set)
    level: int = 1
    wounds: int = 0

    def breaks(self, rule, size=1):
        """A violation, if the size is above 0 or true."""
        return [Violation(self.name, rule, int(size))] if size > 0 else []

    def gain(self, counter, amount):
        """A cost that cannot be met takes what there is."""
        left = self.counters[counter] + amount
        self.counters[counter] = max(0, left)
        return self.breaks(f"not-enough-{counter}", -left)

    def part_with(self, item, quantity):
        missing = quantity - self.items[item]
        self.items -= Counter({item: quantity})
        self.equipped &= set(self.items)
        return self.breaks("not-owned", missing)

    def wound(self, damage):
        self.wounds = min(max(0, self.wounds + damage), self.hit_points)


class World:
    def __init__(self, game):
        self.game, self.day = game, 0
        self.sheets = {sheet.name: sheet for sheet in game.starting_sheets()}
        self.rules = dict(game.rules)
        # All the money and items that there should be: what play has brought in, less what it has taken out.
        self.supply = self.holdings()

    def __getitem__(self, name):
        return self.sheets[name]

    def holdings(self):
        held = Counter()
        for sheet in self.sheets.values():
            held.update({self.game.money: sheet.counters.get(self.game.money, 0), **sheet.items})
        return held

    def play(self, act, day):
        self.day, before = day, self.holdings()
        violations = list(act.play(self) or ())
        if not act.only_passes_things_on:
            self.supply.update(self.holdings())
            self.supply.subtract(before)
        return violations
