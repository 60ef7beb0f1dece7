"""A fighter's battle values before any card: HP, TP and the seven tables."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from projections.basics.dice import Dice
from projections.basics.names import key_of
from projections.basics.terms import Term, at_least_zero
from projections.engine.values import Learned, Source, Values
from projections.games.battle_values.bands import band_of
from projections.games.battle_values.definitions import (
    ATTRIBUTES,
    OPTIONAL_POOLS,
    POOL_FORMULAS,
    POOLS,
    TABLES,
    Job,
    Origin,
    Power,
    Race,
    Tech,
)


class Level(NamedTuple):
    hp_roll: int
    tp_roll: int
    extra_tp: int
    entry: int


class Mastery(NamedTuple):
    weapon_type: str
    attack: int
    damage: int
    entry: int


class Build(NamedTuple):
    """Everything that the values follow from. Masteries are keyed by `key_of` the weapon type."""

    attributes: Mapping[str, int] = {}
    pools: Mapping[str, int] = {}
    levels: tuple[Level, ...] = ()
    race: str | None = None
    job: str | None = None
    masteries: Mapping[str, Mastery] = {}
    # For each attribute and pool, the entry that set it.
    set_by: Mapping[str, int] = {}


class FighterValues(Values[Build]):
    def _sources(self) -> Iterator[Source]:
        level = len(self.build.levels)
        for origin in self._origins:
            yield Source(origin.name, origin.modifiers)
            yield Source(f"{origin.name} × level {level}", {key: n * level for key, n in origin.per_level.items()})
        for tech, entry in self.techs:
            if tech.is_always_on:
                yield source_of(tech, entry)

    @property
    def _origins(self) -> list[Origin]:
        found = self.setting.find(Race, self.build.race), self.setting.find(Job, self.build.job)
        return [origin for origin in found if origin]

    def _granted(self) -> list[Learned]:
        return [Learned(Tech.table, name) for origin in self._origins for name in origin.techs]

    @cached_property
    def techs(self) -> list[tuple[Tech, int | None]]:
        return self.known(Tech)

    @property
    def powers(self) -> list[str]:
        return [each.name for each in self.learned if each.table == Power.table]

    @cached_property
    def on_sheet(self) -> dict[str, int | None]:
        return {key: self[key] if self.has(key) else None for key in (*POOLS, *TABLES)}

    @property
    def bare_damage(self) -> Dice:
        """The dice of a strike with no weapon."""
        return Dice()

    def has(self, key: str) -> bool:
        return key not in OPTIONAL_POOLS or key in self.build.pools or bool(self.setting[POOL_FORMULAS[key]])

    def terms(self, key: str) -> list[Term]:
        if key in ATTRIBUTES:
            return [Term("as written", self.build.attributes[key], self.build.set_by[key]), *self.bonuses(key)]
        if key in TABLES:
            return self.table_terms(key)
        return at_least_zero(self.pool_terms(key))

    def pool_terms(self, pool: str) -> list[Term]:
        """The terms of a pool's maximum. They can add up to less than 0, if techs cost more TP than there is."""
        levels = list(enumerate(self.build.levels, start=1))
        if not self.has(pool):
            return []
        if pool in OPTIONAL_POOLS:
            return [self._optional_pool(pool), *self.bonuses(pool)]
        rolls = [(number, level.hp_roll if pool == "HP" else level.tp_roll, level.entry) for number, level in levels]
        terms = [Term(f"level {number}: 1 + d4 ({roll})", 1 + roll, entry) for number, roll, entry in rolls]
        if pool == "HP":
            return [Term("PE", self["PE"]), *terms, *self.bonuses(pool)]
        extras = [Term(f"extra TP at level {number}", level.extra_tp, level.entry) for number, level in levels]
        costs = [Term(f"{tech.name}, always on", -tech.permanent_tp, entry) for tech, entry in self.techs]
        return terms + [term for term in extras + self.bonuses(pool) + costs if term.amount]

    def _optional_pool(self, pool: str) -> Term:
        formula = self.setting[POOL_FORMULAS[pool]]
        if formula is None or pool in self.build.pools:
            return Term("as written", self.build.pools[pool], self.build.set_by[pool])
        numbers = ({key.lower(): self[key] for key in ATTRIBUTES} | {"level": len(self.build.levels)}).get
        amount, label = formula.value(numbers), f"house rule {formula.text}: {formula.filled_in(numbers)}"
        return Term(f"{label} = ?", 0) if amount is None else Term(label, amount)

    def table_terms(self, key: str, weapon_type: str | None = None, used: Sequence[Tech] = ()) -> list[Term]:
        """The terms of a value from a table, with the bonuses for a weapon type and for the techs being used."""
        if used:
            return self._table_terms(key, weapon_type, used)
        if (key, weapon_type) not in self._standing_terms:
            self._standing_terms[key, weapon_type] = self._table_terms(key, weapon_type, ())
        return self._standing_terms[key, weapon_type].copy()

    @cached_property
    def _standing_terms(self) -> dict[tuple[str, str | None], list[Term]]:
        """A cache, since a history reads every card again after each entry."""
        return {}

    def _table_terms(self, key: str, weapon_type: str | None, used: Sequence[Tech]) -> list[Term]:
        table = self.setting.rulebook("battle-values")["tables"][key]
        score, modifier, type_key = self[table["attribute"]], TABLES[key], key_of(weapon_type or "")
        race = self.setting.find(Race, self.build.race)
        whose, bands = (
            (f"{race.name} band", race.bands[key]) if race and key in race.bands else ("band", table["bands"])
        )
        band = band_of(score, bands)
        terms = [Term(f"{table['attribute']} {score} ({whose} {band})", bands[band])]
        by_weapon = modifier in ("attack", "damage")
        if by_weapon and (mastery := self.build.masteries.get(type_key)):
            terms.append(Term(f"{mastery.weapon_type} mastery", getattr(mastery, modifier), mastery.entry))
        for source in [*self.sources, *(source_of(tech, None) for tech in used if not tech.is_always_on)]:
            if modifier in source.modifiers and not (by_weapon and source.only_for not in (None, type_key)):
                terms.append(Term(source.label, source.modifiers[modifier], source.entry))
        return terms

    def critical_from(self, weapon_type: str | None, used: Sequence[Tech] = ()) -> int:
        techs = [tech for tech, _ in self.techs if tech.is_always_on] + list(used)
        return min((tech.critical for tech in techs if suits(tech, weapon_type)), default=20)


def suits(tech: Tech, weapon_type: str | None) -> bool:
    return tech.weapon_type is None or key_of(tech.weapon_type) == key_of(weapon_type or "")


def source_of(tech: Tech, entry: int | None) -> Source:
    return Source(tech.name, tech.modifiers, entry, tech.weapon_type and key_of(tech.weapon_type))
