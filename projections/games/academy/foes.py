"""A foe of the Academy: a cadet with 10 in every score, apart from the values that are written."""

from collections.abc import Mapping

from attrs import define, field

from ledger.events.fights import FoeAppeared
from projections.basics.terms import Term, at_least_zero
from projections.engine.registry import Subject
from projections.engine.values import Learned
from projections.fights.foes import come_as, foe_role
from projections.games.academy.cadet import Cadet
from projections.games.academy.definitions import FoeKind, Item
from projections.games.academy.events import Mode
from projections.games.academy.fields import DEFENSE
from projections.games.academy.values import RESISTANCE, Build, CadetValues
from projections.games.academy.vocabulary import FAME, NO_ELEMENT, POOLS, STATS


class FoeValues(CadetValues):
    """A foe's values. Those that the catalog gives are passed in as `counters`, and replace their formulas."""

    def _granted(self) -> list[Learned]:
        return []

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
    kind: FoeKind = field(factory=lambda: FoeKind(name="", values={}))

    @property
    def values(self) -> CadetValues:
        return self.worked_out(FoeValues, self.build, {FAME: 0, **self.kind.values})

    @property
    def attacks_with_magic(self) -> bool:
        return self.kind.magical

    def pays_in(self, unit: str) -> bool:
        return unit in self.kind.values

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
        }


ROLE = foe_role(Foe)


def _appear(foe: Foe, event: FoeAppeared, seq: int) -> None:
    foe.kind = come_as(foe, FoeKind, event, seq)
    foe.element = None if foe.kind.element == NO_ELEMENT else foe.kind.element
    foe.build = Build(points=dict.fromkeys(STATS, 10))


SUBJECT = Subject(applies=[_appear])
