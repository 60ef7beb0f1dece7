"""The words of Battle Values, and what a catalog can define for it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar

from attrs import frozen

from ledger.errors import InputError
from ledger.events import EMPTY
from projections.basics import limits
from projections.basics.dice import Dice
from projections.basics.house_rules import Arithmetic, WholeNumber
from projections.basics.names import pick
from projections.basics.strict import Count, Name, between, one_of, text_or_number
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.game import Definition
from projections.engine.setting import Setting
from projections.games.battle_values.bands import checked_bands
from projections.mechanics.acts import Bestowed, Healing, require_known_keys
from projections.mechanics.pools import with_hit_points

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
# A table's value, and the modifier key that raises it.
TABLES = {
    "damage_bonus": "damage",
    "attack_bonus": "attack",
    "evasiveness": "evasiveness",
    "initiative": "initiative",
    "movement": "movement",
    "magic_resistance": "magic_resistance",
    "psionic_resistance": "psionic_resistance",
}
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


def _dice(written: object) -> str:
    dice = Dice.read(text_or_number(written))
    dice.worth(1)
    return str(dice)


Damage = Annotated[Any, _dice]
Resisted = Annotated[str, one_of(tuple(POOL_FOR), "kind")]
Modifiers = Mapping[Annotated[str, one_of(MODIFIER_KEYS, "modifier")], int]


def _weight(written: object) -> int | float:
    if not isinstance(written, int | float) or isinstance(written, bool) or not 0 <= written <= limits.AMOUNT:
        raise InputError(f"{written!r:.40} should be a number from 0 up, such as 3 or 0.5, with no quotes.")
    return int(written) if written == int(written) else written


class Unslotted:
    """A fighter equips nothing: the wielded card says what is in use."""

    __slots__ = ()
    slots: ClassVar[tuple[str, ...]] = ()


@frozen
class Item(Unslotted):
    table: ClassVar[str] = "battle-values.item"
    name: Name
    price: Count | None = None
    damage: Damage = None
    kind: Resisted | None = None
    heal: Healing = EMPTY
    effect: Bestowed | None = None
    description: str | None = None
    secret: bool = False


@frozen
class Weapon(Unslotted):
    table: ClassVar[str] = "battle-values.weapon"
    name: Name
    type: Name
    damage: Annotated[str, _dice]
    weight: Annotated[Any, _weight] = 0
    attack: int = 0
    price: Count | None = None
    description: str | None = None
    secret: bool = False


@frozen
class Armor(Unslotted):
    table: ClassVar[str] = "battle-values.armor"
    name: Name
    rating: Annotated[int, between(1, 19)]
    points: Count
    MAR: Annotated[int, between(0, 19)] = 0
    SAR: Annotated[int, between(0, 19)] = 0
    needs: Mapping[Annotated[str, one_of(("PS", "PE"), "attribute")], Count] = EMPTY
    penalties: Mapping[Annotated[str, one_of(CARD_KEYS, "penalty")], int] = EMPTY
    price: Count | None = None
    description: str | None = None
    secret: bool = False


@frozen
class Tech:
    table: ClassVar[str] = "battle-values.tech"
    name: Name
    permanent_tp: Count = 0
    tp: Count | None = None
    critical: Annotated[int, between(17, 20)] = 20
    weapon_type: Name | None = None
    modifiers: Modifiers = EMPTY
    damage: Damage = None
    kind: Resisted | None = None
    heal: Healing = EMPTY
    effect: Bestowed | None = None
    description: str | None = None
    secret: bool = False

    @property
    def is_always_on(self) -> bool:
        return self.tp is None

    @property
    def helps_a_strike(self) -> bool:
        return bool(self.modifiers.keys() & STRIKE_KEYS) or self.critical < 20


@frozen
class Power:
    table: ClassVar[str] = "battle-values.power"
    name: Name
    kind: Resisted
    cost: Count = 0
    damage: Damage = None
    heal: Healing = EMPTY
    effect: Bestowed | None = None
    description: str | None = None
    secret: bool = False


def acts_by(thing: Item | Tech | Power) -> list[str]:
    """The keys that say what using it does."""
    return [key for key in ("damage", "heal", "effect") if getattr(thing, key)]


@frozen
class FoeKind:
    table: ClassVar[str] = "battle-values.foe"
    name: Name
    values: Annotated[Mapping[Annotated[str, one_of(FOE_KEYS, "value")], int], with_hit_points]
    damage: Damage = None
    armor: Name | None = None
    powers: tuple[Name, ...] = ()
    techs: tuple[Name, ...] = ()
    xp: Count = 0
    description: str | None = None
    secret: bool = False


@frozen
class Origin:
    table: ClassVar[str]
    name: Name
    modifiers: Modifiers = EMPTY
    per_level: Modifiers = EMPTY
    techs: tuple[Name, ...] = ()
    description: str | None = None
    secret: bool = False


@frozen
class Race(Origin):
    table: ClassVar[str] = "battle-values.race"
    # In place of the rulebook's, which are written for humans.
    bands: Mapping[Annotated[str, one_of(list(TABLES), "table")], Annotated[Mapping[str, int], checked_bands]] = EMPTY


@frozen
class Job(Origin):
    table: ClassVar[str] = "battle-values.job"


def _require_keys_that_count(thing: Item | Tech | Power) -> None:
    require_known_keys(thing, POOLS, MODIFIER_KEYS)
    if thing.damage and Dice.read(thing.damage).count and any(Dice.read(each).count for each in thing.heal.values()):
        raise InputError("heal: damage has dice, and one roll cannot be for both. Give one of them a number.")
    if thing.kind and not thing.damage and not isinstance(thing, Power):
        raise InputError("kind: it says only how damage is resisted. Give damage too.")


def _require_a_tech_that_counts(tech: Tech) -> None:
    if tech.permanent_tp and not tech.is_always_on:
        raise InputError("tp: a tech is always on (permanent_tp) or paid for at each use (tp). Keep one key.")
    if tech.is_always_on and (keys := acts_by(tech)):
        raise InputError(f"{keys[0]}: a tech that is always on is never used. Give it tp, or write modifiers instead.")
    if not tech.is_always_on and (idle := sorted(tech.modifiers.keys() - STRIKE_KEYS)):
        amounts = ", ".join(f"{key} = {tech.modifiers[key]}" for key in idle)
        raise InputError(
            f"modifiers: a paid tech's count only for its strike, so {listed(idle)} would do nothing. "
            f'Use effect instead: effect = {{ name = "{tech.name}", modifiers = {{ {amounts} }}, turns = 1 }}'
        )
    if tech.weapon_type and (tech.modifiers or acts_by(tech)) and not tech.helps_a_strike:
        raise InputError(
            "weapon_type: it limits only critical, and attack and damage under modifiers. Give one of those."
        )


def check_references(definition: Any, names: Mapping[str, list[str]]) -> None:
    if isinstance(definition, Tech):
        _require_a_tech_that_counts(definition)
    if isinstance(definition, Armor) and definition.needs and not definition.penalties:
        raise InputError("needs: anybody can wear an armor, and needs only lifts its penalties. Give penalties too.")
    if isinstance(definition, Item | Tech | Power):
        _require_keys_that_count(definition)
    if isinstance(definition, FoeKind):
        for cls, named in ((Power, definition.powers), (Armor, filter(None, [definition.armor]))):
            for name in named:
                pick(name, names[cls.table], cls.__name__.lower(), f"Define it under [[{cls.table}]].")
    if isinstance(definition, Origin | FoeKind):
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
