"""A cadet inside a fold, and the register of rules that act on one."""

import datetime as dt
from collections.abc import Mapping
from typing import NamedTuple

from attrs import define, field

from projections.campaign.setting import Setting
from projections.characters.pools import Losses, remaining
from projections.characters.terms import Effect, Term
from projections.games.academy.build import Build
from projections.games.academy.numbers import RESISTANCE, Numbers
from projections.games.game import Fields, Rules


class Deployment(NamedTuple):
    operation: str
    since: dt.date
    entry: int


class Holding(NamedTuple):
    name: str
    quantity: int


@define
class Cadet:
    stream: str
    setting: Setting
    date: dt.date = dt.date.min
    name: str = ""
    status: str = ""
    dead: bool = False
    npc: bool = False
    element: str | None = None
    profile: Mapping[str, str] = field(factory=dict)
    build: Build = field(factory=Build)
    effects: tuple[Effect, ...] = ()

    xp: int = 0
    jp: int = 0
    credits: int = 0
    # For each unspent Class Credit, the level that gave it, oldest first.
    class_credits: tuple[int, ...] = ()
    unassigned_levels: int = 0
    # By `key_of` the class: levels that used no standard class level.
    special_levels: Mapping[str, int] = field(factory=dict)
    # How many of the starting points were trained before the cadet was carried in.
    carried_training: int = 0

    deployment: Deployment | None = None
    site: str | None = None
    # By `key_of` the item. One that has gone stays, at 0, so that its name is still known.
    inventory: Mapping[str, Holding] = field(factory=dict)
    losses: Losses = field(factory=dict)

    _numbers: Numbers | None = None
    last_worked_out: tuple[object, Fields] = (None, {})

    @property
    def numbers(self) -> Numbers:
        inputs = self.build, self.effects, self.setting, self.date
        if self._numbers is None or not self._numbers.holds_for(*inputs):
            self._numbers = Numbers(*inputs)
        return self._numbers

    def current(self, pool: str) -> int:
        return remaining(self.losses, pool, self.numbers[pool])

    def defense_terms(self, mode: str) -> list[Term]:
        return [Term("current AR", self.current("AR")), Term(RESISTANCE[mode], self.numbers[RESISTANCE[mode]])]


RULES = Rules[Cadet]()
