"""What a catalog can define for the Academy."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from attrs import field, frozen

from ledger.errors import InputError
from ledger.events import EMPTY
from projections.basics import limits
from projections.basics.names import key_of, match, pick
from projections.basics.strict import Count, Name, one_of
from projections.games.academy.vocabulary import (
    ATTACK_STAT,
    DERIVED,
    ITEM_KINDS,
    MODIFIER_KEYS,
    POOLS,
    REST,
    STATS,
    TIERED_KINDS,
    UNARMED,
    read_element,
    read_stat,
)
from projections.mechanics.acts import Bestowed, Healing, require_known_keys
from projections.mechanics.pools import with_hit_points

Modifiers = Mapping[Annotated[str, one_of(MODIFIER_KEYS, "modifier")], int]
WeaponKind = Annotated[str, one_of(tuple(ATTACK_STAT), "weapon kind")]


Element = Annotated[str, read_element]


def _slots(written: object) -> str | tuple[str, ...]:
    several: list[Any] = written if isinstance(written, list) else [written]
    if not several or not all(isinstance(each, str) for each in several):
        raise InputError(f'{written!r:.40} should be a word in quotes, or a list such as ["hand", "off-hand"].')
    slots = tuple({key_of(each): limits.checked_name(each) for each in several}.values())
    return slots if len(slots) > 1 else slots[0]


@frozen
class Attack:
    """Its total is the bare-handed magical one, or the equipped weapon's, plus `dam`."""

    dam: int = 0
    element: Element | None = None
    weapon: bool = False


@frozen
class Item:
    table: ClassVar[str] = "academy.item"
    name: Name
    kind: Annotated[str, one_of(ITEM_KINDS, "item kind")]
    price: Count | None = None
    tier: Count = 1
    dam: int = 0
    element: Element | None = None
    slot: Annotated[Any, _slots] = None
    modifiers: Modifiers = EMPTY
    weapon_kind: WeaponKind | None = None
    attack: Attack | None = None
    heal: Healing = EMPTY
    effect: Bestowed | None = None
    description: str | None = None
    secret: bool = False

    @property
    def slots(self) -> tuple[str, ...]:
        return (self.slot,) if isinstance(self.slot, str) else tuple(self.slot or ())

    @property
    def is_weapon(self) -> bool:
        return self.kind in ATTACK_STAT


@frozen
class Ability:
    table: ClassVar[str] = "academy.ability"
    name: Name
    class_name: Name | None = None
    class_level: Count = 1
    jp: Count = 0
    ki: Count = 0
    ap: Count = 0
    starting: bool = False
    modifiers: Modifiers = EMPTY
    weapon_kind: WeaponKind | None = None
    attack: Attack | None = None
    heal: Healing = EMPTY
    effect: Bestowed | None = None
    description: str | None = None
    secret: bool = False


@frozen
class Prerequisites:
    level: Count = 1
    classes: Mapping[Name, Count] = EMPTY
    stats: Mapping[Annotated[str, read_stat], int] = EMPTY


@frozen
class CadetClass:
    table: ClassVar[str] = "academy.class"
    name: Name
    needs: Prerequisites = field(factory=Prerequisites)
    permissions: Mapping[Annotated[str, one_of(TIERED_KINDS, "gear kind")], Count] = EMPTY
    special: bool = False
    counts_as_standard: bool = False
    same_stat_training: bool = True
    modifiers: Modifiers = EMPTY
    weapon_kind: WeaponKind | None = None
    description: str | None = None
    secret: bool = False


@frozen
class FoeKind:
    table: ClassVar[str] = "academy.foe"
    name: Name
    values: Annotated[Mapping[Annotated[str, one_of((*STATS, *DERIVED, "attack"), "value")], int], with_hit_points]
    magical: bool = False
    element: Element | None = None
    abilities: tuple[Name, ...] = ()
    xp: Count = 0
    description: str | None = None
    secret: bool = False


def _require_keys_that_count(definition: Any) -> None:
    if isinstance(definition, Item):
        for key in ("attack", "heal", "effect"):
            if getattr(definition, key) and definition.kind != "supply":
                raise InputError(f'{key}: only an item with kind = "supply" is used. Gear has dam and modifiers.')
        for key in ("dam", "element"):
            if getattr(definition, key) and not definition.is_weapon:
                raise InputError(f"{key}: only a weapon has it. A supply can have attack = {{ {key} = ... }}.")
        if definition.tier != 1 and definition.kind not in TIERED_KINDS:
            raise InputError("tier: classes limit only weapons, armor and shields. Anyone may have this kind of item.")
    if isinstance(definition, CadetClass) and definition.counts_as_standard and not definition.special:
        raise InputError("counts_as_standard: only a class with special = true does not count already.")
    if isinstance(definition, Ability) and definition.jp and definition.starting and not definition.class_name:
        raise InputError("jp: every cadet starts with this ability. To let others buy it, name its class with class.")
    if isinstance(definition, Ability) and definition.class_level > 1 and not definition.class_name:
        raise InputError("class_level: it counts levels in one class. Name that with class.")
    if getattr(definition, "weapon_kind", None) and not {"attack", "proficiency"} & definition.modifiers.keys():
        raise InputError("weapon_kind: it limits only attack and proficiency. Give one of those under modifiers.")
    if isinstance(definition, Item | Ability):
        require_known_keys(definition, POOLS, MODIFIER_KEYS)


def check_references(definition: Any, names: Mapping[str, list[str]]) -> None:
    _require_keys_that_count(definition)
    classes = names[CadetClass.table]
    match definition:
        case Item(name) | Ability(name) if match(name, (UNARMED, REST)):
            raise InputError("name: the rulebook has a use for that name. Choose another.")
        case Ability(class_name=str(class_name)):
            pick(class_name, classes, "class")
        case FoeKind(abilities=abilities):
            for ability in abilities:
                pick(ability, names[Ability.table], "ability", "Define it under [[academy.ability]].")
        case CadetClass(needs=needs):
            for class_name in needs.classes:
                pick(class_name, classes, "class")
