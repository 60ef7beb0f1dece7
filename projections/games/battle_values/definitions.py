"""The words of Battle Values, and what a catalog can define for it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar

from attrs import frozen

from ledger.errors import InputError
from ledger.events import EMPTY
from ledger.events.careers import AbilityLearned, AbilityUsed
from projections.basics import limits
from projections.basics.house_rules import Arithmetic, WholeNumber
from projections.basics.names import pick
from projections.basics.strict import Count, Name, between, one_of
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.game import Definition, Game
from projections.engine.setting import Setting
from projections.games.battle_values.bands import checked_bands
from projections.games.battle_values.events import PowerLearned, PowerUsed, TechLearned, TechUsed
from projections.mechanics import definitions as shared
from projections.mechanics.definitions import Figures
from projections.mechanics.figures import Fixed, Harm, PlainDice, plain_dice

ATTRIBUTES = ("IQ", "ME", "PS", "PP", "PE", "Spd", "Awareness")
LOWEST_ATTRIBUTE = 3
POOLS = ("HP", "TP", "MP", "SP")
DAILY_POOLS = ("TP", "MP", "SP")
OPTIONAL_POOLS = ("MP", "SP")
FULL_NAMES = {
    "IQ": "Intelligence",
    "ME": "Mental Endurance",
    "PS": "Physical Strength",
    "PP": "Physical Prowess",
    "PE": "Physical Endurance",
    "Spd": "Speed",
    "HP": "Hit Points",
    "TP": "Technical Points",
    "MP": "Magic Points",
    "SP": "Special Points",
}
CARD_KEYS = ("attack", "damage", "evasiveness", "initiative", "movement", "magic_resistance", "psionic_resistance")
MODIFIER_KEYS = (*POOLS, *CARD_KEYS, *ATTRIBUTES)
STRIKE_KEYS = {"attack", "damage"}
FOE_KEYS = tuple(key for key in MODIFIER_KEYS if key != "damage")
# The name of each value that comes from a table, and the modifier key that raises it.
TABLES = {
    "damage_bonus": "damage",
    "attack_bonus": "attack",
    "evasiveness": "evasiveness",
    "initiative": "initiative",
    "movement": "movement",
    "magic_resistance": "magic_resistance",
    "psionic_resistance": "psionic_resistance",
}
TABLE_FOR = {modifier: table for table, modifier in TABLES.items()}
XP, GOLD = "XP", "gold"

RESISTANCE_MARGIN = WholeNumber(
    "battle-values.resistance_margin", "the resistance margin", "Extra numbers that resist", most=1
)
POOL_FORMULAS = {
    pool: Arithmetic(
        f"battle-values.{pool.lower()}", f"maximum {pool}", f"{pool} of a fighter given none", (*ATTRIBUTES, "level")
    )
    for pool in OPTIONAL_POOLS
}

POOL_FOR = {"magic": "MP", "psionic": "SP"}


Resisted = Annotated[str, one_of(tuple(POOL_FOR), "kind")]
Modifiers = Mapping[Annotated[str, one_of(MODIFIER_KEYS, "modifier")], int]


def _weight(written: object) -> int | float:
    if not isinstance(written, int | float) or isinstance(written, bool) or not 0 <= written <= limits.AMOUNT:
        raise InputError(f"{written!r:.40} should be a number from 0 up, such as 3 or 0.5, with no quotes.")
    return int(written) if written == int(written) else written


@frozen(kw_only=True, slots=False)
class Harming(shared.Thing):
    damage: Harm = None
    # What each target rolls to resist.
    kind: Resisted | None = None

    @property
    def blow_figures(self) -> Figures:
        return {"damage": self.damage} if self.damage else {}

    @property
    def strikes(self) -> bool:
        return bool(self.damage or (self.kind and self.effect and self.effect.resistible))

    @property
    def throws_a_die(self) -> bool:
        return self.strikes and self.can_be_resisted

    @property
    def can_be_resisted(self) -> bool:
        return self.kind is not None


@frozen(kw_only=True, slots=False)
class Item(shared.Item, Harming):
    table: ClassVar[str] = "battle-values.item"


@frozen(kw_only=True, slots=False)
class Weapon(shared.Goods):
    table: ClassVar[str] = "battle-values.weapon"
    type: Name
    damage: Annotated[str, plain_dice]
    weight: Annotated[Any, _weight] = 0
    attack: int = 0
    ammunition: Name | None = None

    @property
    def has_secret_modifiers(self) -> bool:
        return self.secret and bool(self.attack)


@frozen(kw_only=True, slots=False)
class Armor(shared.Goods):
    table: ClassVar[str] = "battle-values.armor"
    rating: Annotated[int, between(1, 19)]
    points: Count
    MAR: Annotated[int, between(0, 19)] = 0
    SAR: Annotated[int, between(0, 19)] = 0
    needs: Mapping[Annotated[str, one_of(("PS", "PE"), "attribute")], Count] = EMPTY
    penalties: Mapping[Annotated[str, one_of(CARD_KEYS, "penalty")], int] = EMPTY

    @property
    def has_secret_modifiers(self) -> bool:
        return self.secret and bool(self.penalties)


@frozen(kw_only=True, slots=False)
class Tech(shared.Ability, Harming):
    table: ClassVar[str] = "battle-values.tech"
    learned_as: ClassVar[type[AbilityLearned]] = TechLearned
    used_as: ClassVar[type[AbilityUsed]] = TechUsed
    permanent_tp: Count = 0
    tp: Fixed = None
    critical: Annotated[int, between(17, 20)] = 20
    weapon_type: Name | None = None
    modifiers: Modifiers = EMPTY

    @property
    def costs(self) -> Figures:
        return {"TP": self.tp or 0}

    @property
    def is_always_on(self) -> bool:
        return self.tp is None

    @property
    def helps_a_strike(self) -> bool:
        return bool(self.modifiers.keys() & STRIKE_KEYS) or self.critical < 20


@frozen(kw_only=True, slots=False)
class Power(shared.Ability, Harming):
    table: ClassVar[str] = "battle-values.power"
    learned_as: ClassVar[type[AbilityLearned]] = PowerLearned
    used_as: ClassVar[type[AbilityUsed]] = PowerUsed
    kind: Resisted
    cost: Fixed = 0

    @property
    def costs(self) -> Figures:
        return {POOL_FOR[self.kind]: self.cost}


def keys_that_act(thing: Item | Tech | Power) -> list[str]:
    """The keys that say what using it does."""
    return [key for key in ("damage", "heal", "effect") if getattr(thing, key)]


@frozen(kw_only=True, slots=False)
class FoeKind(shared.FoeKind):
    table: ClassVar[str] = "battle-values.foe"
    values: Mapping[Annotated[str, one_of(FOE_KEYS, "value")], int]
    damage: PlainDice = None
    armor: Name | None = None
    powers: tuple[Name, ...] = ()
    techs: tuple[Name, ...] = ()

    @property
    def known(self) -> Sequence[tuple[type[shared.Ability], str]]:
        return [*((Power, name) for name in self.powers), *((Tech, name) for name in self.techs)]


@frozen(kw_only=True, slots=False)
class Origin(shared.Listed):
    modifiers: Modifiers = EMPTY
    per_level: Modifiers = EMPTY
    techs: tuple[Name, ...] = ()


@frozen(kw_only=True, slots=False)
class Race(Origin):
    table: ClassVar[str] = "battle-values.race"
    # Replace the rulebook's tables, which are written for humans.
    bands: Mapping[Annotated[str, one_of(list(TABLES), "table")], Annotated[Mapping[str, int], checked_bands]] = EMPTY


@frozen(kw_only=True, slots=False)
class Job(Origin):
    table: ClassVar[str] = "battle-values.job"


def _require_a_tech_that_counts(tech: Tech) -> None:
    if tech.permanent_tp and not tech.is_always_on:
        raise InputError("tp: a tech is always on (permanent_tp) or paid for at each use (tp). Keep one key.")
    if tech.is_always_on and (keys := keys_that_act(tech)):
        raise InputError(f"{keys[0]}: a tech that is always on is never used. Give it tp, or write modifiers instead.")
    if not tech.is_always_on and (idle := sorted(tech.modifiers.keys() - STRIKE_KEYS)):
        amounts = ", ".join(f"{key} = {tech.modifiers[key]}" for key in idle)
        raise InputError(
            f"modifiers: a paid tech's count only for its strike, so {listed(idle)} would do nothing. "
            f'Use effect instead: effect = {{ name = "{tech.name}", modifiers = {{ {amounts} }}, turns = 1 }}'
        )
    if tech.weapon_type and (tech.modifiers or keys_that_act(tech)) and not tech.helps_a_strike:
        raise InputError(
            "weapon_type: it limits only critical, and attack and damage under modifiers. Give one of those."
        )


def check_references(definition: object, game: Game[Any], names: Mapping[str, list[str]]) -> None:
    if isinstance(definition, Tech):
        _require_a_tech_that_counts(definition)
    if isinstance(definition, Armor) and definition.needs and not definition.penalties:
        raise InputError("needs: anybody can wear an armor, and needs only lifts its penalties. Give penalties too.")
    if isinstance(definition, Item | Tech) and definition.kind and not (definition.damage or definition.effect):
        raise InputError("kind: it says only how damage or a resistible effect is resisted. Give one of those too.")
    if isinstance(definition, FoeKind) and definition.armor:
        pick(definition.armor, names[Armor.table], "armor", f"Define it under [[{Armor.table}]].")
    if isinstance(definition, Weapon) and definition.ammunition:
        pick(definition.ammunition, names[Item.table], "item", f"Define it under [[{Item.table}]].")
    if isinstance(definition, Origin):
        for tech in definition.techs:
            pick(tech, names[Tech.table], "tech", "Define it under [[battle-values.tech]].")


def techs_called(setting: Setting, names: Sequence[str]) -> list[Tech]:
    techs = [setting.require(Tech, name) for name in names]
    if twice := next((tech for tech in techs if techs.count(tech) > 1), None):
        raise InputError(f"{twice.name} is named twice. Name each tech once.")
    return techs


def must_be_defined(setting: Setting, named: Mapping[type[Definition], str | None]) -> Violations:
    for cls, name in named.items():
        if name and not setting.find(cls, name):
            yield Violation("not-in-catalog", f"{name} is not in the catalog on that date.")
