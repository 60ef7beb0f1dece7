"""A fighter inside a fold, and the register of rules that act on one."""

import datetime as dt
from collections.abc import Mapping
from typing import NamedTuple

from attrs import define, field

from projections.campaign.setting import Setting
from projections.characters.pools import Losses, remaining
from projections.characters.terms import Effect
from projections.games.battle_values.values import Build, Values
from projections.games.game import Rules


class Card(NamedTuple):
    name: str
    weapon: str | None = None
    armor: str | None = None
    # A ruling let the fighter take up this weapon though it was too heavy.
    weight_waived: bool = False


@define
class Fighter:
    stream: str
    setting: Setting
    date: dt.date = dt.date.min
    name: str = ""
    status: str = ""
    dead: bool = False
    npc: bool = False
    player: str | None = None
    build: Build = field(factory=Build)
    effects: tuple[Effect, ...] = ()

    losses: Losses = field(factory=dict)
    # These three go by `key_of` a name. Wear belongs to the armor, whichever card shows it.
    cards: Mapping[str, Card] = field(factory=dict)
    wielded: str | None = None
    wear: Losses = field(factory=dict)

    _values: Values | None = None

    @property
    def values(self) -> Values:
        inputs = self.build, self.effects, self.setting, self.date
        if self._values is None or not self._values.holds_for(*inputs):
            self._values = Values(*inputs)
        return self._values

    @property
    def level(self) -> int:
        return len(self.build.levels)

    @property
    def card(self) -> Card | None:
        return self.cards.get(self.wielded or "")

    def current(self, pool: str) -> int:
        return remaining(self.losses, pool, self.values[pool])


RULES = Rules[Fighter]()
