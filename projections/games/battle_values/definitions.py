"""The words of Battle Values, and what a catalog can define for it."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar

from attrs import frozen

from ledger.errors import InputError
from ledger.events import EMPTY
from projections.campaign.house_rules import Arithmetic, WholeNumber
from projections.campaign.setting import Definition, Setting
from projections.characters.acts import Bestowed, Healing, require_known_keys
from projections.games.battle_values.bands import checked_bands
from projections.rules.accepted import Count, Name, between, one_of
from projections.rules.dice import Dice
from projections.rules.findings import Breach, Breaches
from projections.words.names import pick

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

Modifiers = Mapping[Annotated[str, one_of(MODIFIER_KEYS, "modifier")], int]


class Unslotted:
    """A fighter equips nothing: the wielded card says what is in use."""

    __slots__ = ()
    slots: ClassVar[tuple[str, ...]] = ()


@frozen
class Item(Unslotted):
    table: ClassVar[str] = "battle-values.item"
    name: Name
    price: Count | None = None
    heal: Healing = EMPTY
    effect: Bestowed | None = None
    description: str | None = None


@frozen
class Weapon(Unslotted):
    table: ClassVar[str] = "battle-values.weapon"
    name: Name
    type: Name
    damage: Annotated[str, lambda text: str(Dice.read(text))]
    weight: Count = 0
    attack: int = 0
    price: Count | None = None
    description: str | None = None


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


@frozen
class Tech:
    table: ClassVar[str] = "battle-values.tech"
    name: Name
    permanent_tp: Count = 0
    tp: Count | None = None
    critical: Annotated[int, between(17, 20)] = 20
    weapon_type: Name | None = None
    modifiers: Modifiers = EMPTY
    description: str | None = None

    @property
    def is_always_on(self) -> bool:
        return self.tp is None


@frozen
class Origin:
    table: ClassVar[str]
    name: Name
    modifiers: Modifiers = EMPTY
    per_level: Modifiers = EMPTY
    techs: tuple[Name, ...] = ()
    description: str | None = None


@frozen
class Race(Origin):
    table: ClassVar[str] = "battle-values.race"
    # In place of the rulebook's, which are written for humans.
    bands: Mapping[Annotated[str, one_of(list(TABLES), "table")], Annotated[Mapping[str, int], checked_bands]] = EMPTY


@frozen
class Job(Origin):
    table: ClassVar[str] = "battle-values.job"


def check_references(definition: Any, names: Mapping[str, list[str]]) -> None:
    if isinstance(definition, Tech) and definition.permanent_tp and not definition.is_always_on:
        raise InputError("tp: a tech is always on (permanent_tp) or paid for at each use (tp). Keep one key.")
    if isinstance(definition, Item):
        require_known_keys(definition, POOLS, MODIFIER_KEYS)
    if isinstance(definition, Origin):
        for tech in definition.techs:
            pick(tech, names[Tech.table], "tech", "Define it under [[battle-values.tech]].")


def techs_called(setting: Setting, names: Sequence[str]) -> list[Tech]:
    techs = [setting.require(Tech, name) for name in names]
    if twice := next((tech for tech in techs if techs.count(tech) > 1), None):
        raise InputError(f"{twice.name} is named twice. Name each tech once.")
    return techs


def must_be_defined(setting: Setting, named: Mapping[type[Definition], str | None]) -> Breaches:
    for cls, name in named.items():
        if name and not setting.find(cls, name):
            yield Breach("not-in-catalog", f"{name} is not in the catalog on that date.")
