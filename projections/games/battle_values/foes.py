"""A foe of Battle Values: a fighter with 10 in every attribute, apart from the values that are written."""

from collections.abc import Mapping, Sequence

from attrs import define, field

from ledger.events.fights import FoeAppeared
from projections.basics.dice import Dice
from projections.basics.names import key_of
from projections.basics.terms import Term
from projections.engine.registry import Subject
from projections.fights.foes import come_as, foe_role
from projections.games.battle_values.definitions import ATTRIBUTES, CARD_KEYS, POOLS, TABLES, FoeKind, Tech
from projections.games.battle_values.fighter import Card, Fighter
from projections.games.battle_values.loadout import Loadout
from projections.games.battle_values.values import Build, FighterValues


class FoeValues(FighterValues):
    """A foe's values. Those that the catalog gives are passed in as `counters`, and replace their formulas."""

    dice = Dice()

    @property
    def bare_damage(self) -> Dice:
        return self.dice

    def has(self, key: str) -> bool:
        return key not in POOLS or key in self.counters

    def pool_terms(self, pool: str) -> list[Term]:
        return [Term("as written", self.counters[pool]), *self.bonuses(pool)] if self.has(pool) else []

    def table_terms(self, key: str, weapon_type: str | None = None, used: Sequence[Tech] = ()) -> list[Term]:
        terms, written = super().table_terms(key, weapon_type, used), self.counters.get(TABLES[key])
        return terms if written is None else [Term("as written", written), *terms[1:]]


@define
class Foe(Fighter):
    kind: FoeKind = field(factory=lambda: FoeKind(name="", values={}))

    @property
    def values(self) -> FighterValues:
        dice = Dice.read(self.kind.damage or "0")
        written = {**self.kind.values, **({"damage": dice.plus} if self.kind.damage else {})}
        values = self.worked_out(FoeValues, self.build, written)
        values.dice = Dice(dice.throws)
        return values

    @property
    def level(self) -> int:
        return 1

    def pays_in(self, unit: str) -> bool:
        return self.values.has(unit)

    @property
    def numbers(self) -> Mapping[str, list[Term]]:
        values, loadout = self.values, Loadout(self, self.card)
        armor = {"armor_rating": loadout.rating(), "armor_points": loadout.armor_points} if loadout.armor else {}
        return {
            **{pool: values.terms(pool) for pool in POOLS if values.has(pool)},
            **{key: loadout.terms(key) for key in CARD_KEYS if key != "damage"},
            "damage_bonus": loadout.terms("damage"),
            **{key: [Term(f"{self.kind.armor}, as worn", number)] for key, number in armor.items()},
        }

    @property
    def particulars(self) -> Mapping[str, str | None]:
        kind = self.kind
        return {
            "Damage": str(Loadout(self, self.card).damage),
            "Armor": kind.armor,
            "Powers": ", ".join(kind.powers),
            "Techs": ", ".join(kind.techs),
        }


ROLE = foe_role(Foe)


def _appear(foe: Foe, event: FoeAppeared, seq: int) -> None:
    foe.kind = kind = come_as(foe, FoeKind, event, seq)
    foe.wielded = key_of(kind.name)
    foe.cards = {foe.wielded: Card(kind.name, None, kind.armor)}
    foe.build = Build(
        attributes={key: kind.values.get(key, 10) for key in ATTRIBUTES},
        set_by=dict.fromkeys(ATTRIBUTES, seq),
    )


SUBJECT = Subject(applies=[_appear])
