"""A cadet inside a fold."""

from collections.abc import Mapping

from attrs import define, field

from projections.basics.fields import Fields
from projections.basics.terms import Term
from projections.engine.character import Character
from projections.engine.game import Definition, Game
from projections.engine.situation import Situation
from projections.engine.values import Abilities
from projections.games.academy.events import Mode
from projections.games.academy.values import RESISTANCE, Build, CadetValues
from projections.games.academy.vocabulary import FAME, REST


@define
class Cadet(Character):
    element: str | None = None
    build: Build = field(factory=Build)

    # For each unspent Class Credit, the level that gave it, oldest first.
    class_credits: tuple[int, ...] = ()
    unassigned_levels: int = 0
    # For each class, by its `key_of`: the levels that did not use up a standard class level.
    special_levels: Mapping[str, int] = field(factory=dict)
    # For a cadet who enrolled above level 1: how many of the starting points came from training.
    carried_training: int = 0

    # What allies have added to the next attack in this fight.
    assistance: int = 0

    last_worked_out: tuple[tuple[object, object], Fields] = field(default=((None, None), {}), eq=False)

    @property
    def values(self) -> CadetValues:
        return self.worked_out(CadetValues, self.build, {FAME: self.total(FAME)})

    @property
    def level(self) -> int:
        return self.build.level

    @property
    def abilities(self) -> Abilities:
        return self.values.abilities

    def knows(self, cls: type[Definition], name: str) -> bool:
        return name == REST or super().knows(cls, name)

    def value(self, name: str) -> int:
        return self.values.modifier(name.removesuffix("_mod")) if name.endswith("_mod") else self.values[name]

    def maximum(self, pool: str) -> int:
        return self.values[pool]

    def leave_fight(self) -> None:
        super().leave_fight()
        self.assistance = 0

    @property
    def attacks_with_magic(self) -> bool:
        """Whether an attack with no weapon is magical by default."""
        return False

    def defense_terms(self, mode: Mode) -> list[Term]:
        return [Term("current AR", self.current("AR")), Term(RESISTANCE[mode], self.values[RESISTANCE[mode]])]


def academy(situation: Situation) -> Game[Cadet]:
    return situation.setting.game("academy")


def cadet_called(situation: Situation, name: str) -> Cadet:
    return situation.character(name, academy(situation))
