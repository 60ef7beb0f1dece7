"""The rulebook's formulas: stats, derived values, and attack and defense totals."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from projections.basics.names import key_of
from projections.basics.terms import Term, at_least_zero, total
from projections.engine.setting import Setting
from projections.engine.values import Learned, Source, Values
from projections.games.academy.definitions import Ability, CadetClass, Item
from projections.games.academy.events import Mode
from projections.games.academy.house_rules import ROUNDING, SAVE_BONUS, Rounding, SaveBonus, rulebook
from projections.games.academy.vocabulary import ATTACK_STAT, FAME, POOLS, STATS, species_title

SAVE_STATS = {"FOR": ("STR", "CON", "AGI"), "WIL": ("DEX", "INT", "SPR")}
RESISTANCE = {Mode.PHYSICAL: "PR", Mode.MAGICAL: "MR"}


class Training(NamedTuple):
    stat: str
    # The level that gave the Class Credit. None if a ruling waived it.
    credit: int | None
    entry: int


class Build(NamedTuple):
    squad: str = ""
    species: str = "human"
    level: int = 1
    points: Mapping[str, int] = {}
    training: tuple[Training, ...] = ()
    classes: Mapping[str, int] = {}
    points_entry: int | None = None
    species_entry: int | None = None

    def levels_in(self, class_name: str) -> int:
        return sum(levels for name, levels in self.classes.items() if key_of(name) == key_of(class_name))


def toward_zero(dividend: int, divisor: int) -> int:
    return dividend // divisor if dividend >= 0 else -(-dividend // divisor)


@lru_cache(maxsize=64)
def _starting_abilities(setting: Setting, squad: str) -> list[Learned]:
    return [
        Learned(Ability.table, ability.name)
        for ability in setting.flagged(Ability, "starting")
        if key_of(ability.class_name or squad) == key_of(squad)
    ]


class CadetValues(Values[Build]):
    def _sources(self) -> Iterator[Source]:
        for worn in self.equipped.values():
            if item := self.setting.find(Item, worn.name):
                # A weapon's own attack bonus helps no other weapon.
                yield Source(item.name, item.modifiers, worn.entry, item.name if item.is_weapon else item.weapon_kind)
        for cadet_class in self.classes:
            yield Source(cadet_class.name, cadet_class.modifiers, None, cadet_class.weapon_kind)
        for ability, entry in self.known(Ability):
            yield Source(ability.name, ability.modifiers, entry, ability.weapon_kind)

    @property
    def classes(self) -> list[CadetClass]:
        return [found for name in self.build.classes if (found := self.setting.find(CadetClass, name))]

    @property
    def weapons(self) -> list[Item]:
        items = [self.setting.find(Item, worn.name) for worn in self.equipped.values()]
        return [item for item in items if item and item.is_weapon]

    def _granted(self) -> list[Learned]:
        return _starting_abilities(self.setting, self.build.squad)

    def terms(self, key: str) -> list[Term]:
        terms = (self.trained_terms(key) if key in STATS else self._formula(key)) + self.bonuses(key)
        return at_least_zero(terms) if key in POOLS else terms

    def trained_terms(self, stat: str) -> list[Term]:
        """What counts toward the training cap."""
        build = self.build
        terms = [Term("starting points", build.points[stat], build.points_entry)]
        if adjustment := rulebook(self.setting).species[build.species].get(stat):
            terms.append(Term(species_title(build.species), adjustment, build.species_entry))
        return terms + [Term("training", 1, each.entry) for each in build.training if each.stat == stat]

    def modifier(self, stat: str) -> int:
        if self.setting[ROUNDING] is Rounding.DOWN:
            return (self[stat] - 10) // 3
        return toward_zero(self[stat] - 10, 3)

    def _modifier_term(self, stat: str) -> Term:
        return Term(f"{stat} modifier ({stat} {self[stat]})", self.modifier(stat))

    def _formula(self, key: str) -> list[Term]:
        match key:
            case "HP":
                level, con = self.build.level, self["CON"]
                return [Term("base 9 × 2", 18), Term(f"level {level} × 2", level * 2), Term(f"CON {con} / 2 × 2", con)]
            case "KI":
                return at_least_zero([Term("INT", self["INT"]), Term("SPR", self["SPR"]), Term("base", -10)])
            case "AR":
                return [Term("base", 10)]
            case "FOR" | "WIL":
                modifiers = [self._modifier_term(stat) for stat in SAVE_STATS[key]]
                if self.setting[SAVE_BONUS] is SaveBonus.BEST:
                    modifiers = [max(modifiers, key=lambda term: term.amount)]
                return [Term("base", 1), *modifiers]
            case "CHA":
                return [
                    Term("base", 1),
                    self._modifier_term("INT"),
                    Term("WIL", self["WIL"]),
                    Term("Fame", self["Fame"]),
                ]
            case "MV" | "AP":
                base, step = (3, 3) if key == "MV" else (6, 2)
                agility = self.modifier("AGI")
                return [Term("base", base), Term(f"AGI modifier {agility:+} / {step}", toward_zero(agility, step))]
            case "PR" | "MR":
                save = "FOR" if key == "PR" else "WIL"
                return [Term("base", 5), Term(save, self[save])]
            case "Fame":
                return [Term("earned", self.counters[FAME])]
        assert key in ("ASS", "BRK"), key
        return [Term("base", 1)]

    def attack_terms(self, weapon: Item | None, mode: Mode) -> list[Term]:
        if mode is Mode.BRK:
            terms = [Term("BRK", self["BRK"])]
        elif weapon:
            stat = ATTACK_STAT[weapon.kind]
            terms = [Term(stat, self[stat]), Term("DAM", weapon.dam)]
        else:
            stat = "INT" if mode is Mode.MAGICAL else "STR"
            terms = [Term(stat, self[stat])]
        fitting = [
            source
            for source in self.sources
            if source.only_for is None or (weapon and source.only_for in (weapon.kind, weapon.name))
        ]
        bonuses = [Term("proficiency", sum(source.modifiers.get("proficiency", 0) for source in fitting))]
        bonuses += [Term(source.label, source.modifiers.get("attack", 0), source.entry) for source in fitting]
        return terms + [term for term in bonuses if term.amount]

    @cached_property
    def attacks(self) -> dict[str, list[Term]]:
        """By weapon, bare hands first."""
        armed = {weapon.name: self.attack_terms(weapon, Mode.PHYSICAL) for weapon in self.weapons}
        return {"unarmed": self.attack_terms(None, Mode.PHYSICAL)} | armed

    @cached_property
    def magic_attack(self) -> list[Term]:
        return self.attack_terms(None, Mode.MAGICAL)

    @cached_property
    def brk_attack(self) -> list[Term]:
        return self.attack_terms(self.weapons[0] if len(self.weapons) == 1 else None, Mode.BRK)

    def trained_score(self, stat: str) -> int:
        return total(self.trained_terms(stat))
