"""A foe of the Academy: a cadet with 10 in every score, apart from the values that are written."""

from collections.abc import Mapping
from functools import cached_property

from attrs import define, field

from ledger.codec import CONVERTER
from ledger.events.fights import FoeAppeared
from projections.basics.names import key_of
from projections.basics.terms import Term, at_least_zero
from projections.engine.registry import Subject
from projections.fights.foes import foe_role
from projections.games.academy.build import Build, Learned
from projections.games.academy.cadet import Cadet
from projections.games.academy.definitions import Ability, FoeKind, Item
from projections.games.academy.events import Mode
from projections.games.academy.fields import DEFENSE
from projections.games.academy.values import RESISTANCE, CadetValues
from projections.games.academy.vocabulary import FAME, NO_ELEMENT, POOLS, STATS


class FoeValues(CadetValues):
    """What it has as written comes as its counters."""

    @cached_property
    def abilities(self) -> dict[str, Learned]:
        return dict(self.build.learned)

    def terms(self, key: str) -> list[Term]:
        if key not in self.counters:
            return super().terms(key)
        terms = [Term("as written", self.counters[key]), *self.bonuses(key)]
        return at_least_zero(terms) if key in POOLS else terms

    def attack_terms(self, weapon: Item | None, mode: Mode) -> list[Term]:
        terms = super().attack_terms(weapon, mode)
        is_written = "attack" in self.counters and mode is not Mode.BRK
        return [Term("attack", self.counters["attack"]), *terms[1:]] if is_written else terms


@define
class Foe(Cadet):
    kind: FoeKind = field(factory=lambda: FoeKind("", {}))

    @property
    def values(self) -> CadetValues:
        return self.worked_out(FoeValues, self.build, {FAME: 0, **self.kind.values})

    @property
    def attacks_with_magic(self) -> bool:
        return self.kind.magical

    def ki_for(self, ability: Ability) -> int:
        return ability.ki if "KI" in self.kind.values else 0

    @property
    def pools(self) -> list[str]:
        return [pool for pool in POOLS if pool != "KI" or pool in self.kind.values]

    @property
    def numbers(self) -> Mapping[str, list[Term]]:
        values = self.values
        return {
            **{key: values.terms(key) for key in (*self.pools, "PR", "MR", "AP", "ASS", "BRK", *STATS)},
            "attack": values.attack_terms(None, Mode.MAGICAL if self.kind.magical else Mode.PHYSICAL),
            **{DEFENSE.field(mode): self.defense_terms(mode) for mode in RESISTANCE},
        }

    @property
    def particulars(self) -> Mapping[str, str | None]:
        return {
            "Attack": "Magical" if self.kind.magical else "Physical",
            "Element": self.element and self.element.title(),
            "Abilities": ", ".join(self.kind.abilities),
            "About": self.kind.description,
        }


ROLE = foe_role(Foe)


def _appear(foe: Foe, event: FoeAppeared, seq: int) -> None:
    foe.kind = kind = CONVERTER.structure(event.definition, FoeKind)
    foe.fight, foe.element = event.fight, None if kind.element == NO_ELEMENT else kind.element
    learned = {key_of(name): Learned(name, 0, seq) for name in kind.abilities}
    foe.build = Build(points=dict.fromkeys(STATS, 10), learned=learned)


SUBJECT = Subject(
    applies=[_appear],
)
