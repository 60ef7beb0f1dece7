"""A game that a GM wrote, one of its characters inside a fold."""

from typing import cast

from attrs import define, field, frozen

from projections.engine.character import Character
from projections.engine.game import Game
from projections.games.own.rulebook import Rulebook
from projections.games.own.values import Basis, Build, OwnValues


@define
class OwnCharacter(Character):
    build: Build = field(factory=Build)

    @property
    def book(self) -> Rulebook:
        return cast(OwnGame, self.game).book

    @property
    def values(self) -> OwnValues:
        return self.worked_out(OwnValues, Basis(self.system, self.book, self.build), self.counters)

    def has_score(self, stat: str) -> bool:
        return stat in self.build.stats

    def maximum(self, pool: str) -> int:
        return self.values.number(pool) or 0


@frozen(eq=False, kw_only=True)
class OwnGame(Game[OwnCharacter]):
    book: Rulebook
