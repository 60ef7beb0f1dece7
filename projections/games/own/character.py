"""A game that a GM wrote, one of its characters inside a fold, and the register of rules that act on one."""

from collections.abc import Mapping
from typing import NamedTuple, cast

from attrs import define, field, frozen

from projections.characters.character import SHARED_RULES, Character
from projections.games.game import Game
from projections.games.own.rulebook import Rulebook
from projections.games.own.values import Basis, Build, OwnValues
from projections.rules.rules import Rules


class Trace(NamedTuple):
    """All that an effect has modified, and the last entry to be recorded about it."""

    keys: frozenset[str] = frozenset()
    entry: int = 0


@define
class OwnCharacter(Character):
    build: Build = field(factory=Build)
    # By `key_of` the effect. They outlast it.
    effect_traces: Mapping[str, Trace] = field(factory=dict, eq=False)

    @property
    def book(self) -> Rulebook:
        return cast(OwnGame, self.game).book

    @property
    def values(self) -> OwnValues:
        return self.worked_out(OwnValues, Basis(self.system, self.book, self.build), self.counters)

    def maximum(self, pool: str) -> int:
        return self.values.number(pool) or 0


@frozen(eq=False, kw_only=True)
class OwnGame(Game[OwnCharacter]):
    book: Rulebook


RULES = Rules[OwnCharacter](SHARED_RULES)
