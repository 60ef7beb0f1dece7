"""A foe of a GM's own game: a character with middling stats, apart from the values that are written."""

from collections.abc import Mapping
from copy import copy

from attrs import define, field

from ledger.events.fights import FoeAppeared
from projections.basics.formulas import symbol_of
from projections.basics.terms import Term
from projections.basics.violations import Violation, Violations
from projections.engine.registry import Subject
from projections.fights.foes import come_as, foe_role
from projections.games.own.character import OwnCharacter
from projections.games.own.definitions import FoeKind
from projections.games.own.rulebook import FightRules, attack_with
from projections.games.own.values import Build


@define
class Foe(OwnCharacter):
    kind: FoeKind = field(factory=lambda: FoeKind(name=""))

    def pays_in(self, unit: str) -> bool:
        return unit in self.build.written

    @property
    def pools(self) -> list[str]:
        return [pool for pool in self.game.pools_by_rank if pool == self.game.health or pool in self.build.written]

    @property
    def numbers(self) -> Mapping[str, list[Term]]:
        shown = (key for key in self.book.modifiable if key in self.pools or key not in self.book.pools)
        return {key: terms for key in shown if (terms := self.values.terms(key))}

    @property
    def particulars(self) -> Mapping[str, str | None]:
        damage = attack_with(self.book.fight or FightRules(), self.kind).damage
        return {"Damage": damage, "Abilities": ", ".join(self.kind.abilities)}


ROLE = foe_role(Foe)


def _has_health(foe: Foe, event: FoeAppeared) -> Violations:
    if copy(foe).enact(event).is_down:
        way_out = f"Give it {foe.game.health} among its values."
        yield Violation("down", f"{event.name} would come into the fight with no {foe.game.health}.", way_out)


def _appear(foe: Foe, event: FoeAppeared, seq: int) -> None:
    foe.kind = kind = come_as(foe, foe.tables.foe, event, seq)
    by_symbol = {symbol_of(key): amount for key, amount in kind.values.items()}
    written = {key: by_symbol[symbol_of(key)] for key in foe.book.modifiable if symbol_of(key) in by_symbol}
    middling = {
        stat: (Term("the middle of its bounds", sum(bounds) // 2),)
        for stat, bounds in foe.book.stats.items()
        if stat not in written
    }
    foe.build = Build(kind.level, middling, written=written)


SUBJECT = Subject(checks=[_has_health], applies=[_appear])
