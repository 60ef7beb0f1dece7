"""What a catalog can define for the Academy."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar

from attrs import field, frozen

from ledger.errors import InputError
from ledger.events import EMPTY
from projections.games.academy.vocabulary import (
    ATTACK_STAT,
    ITEM_KINDS,
    MODIFIER_KEYS,
    REST,
    TIERED_KINDS,
    UNARMED,
    read_element,
    read_stat,
)
from projections.rules.accepted import Count, Name, one_of
from projections.words.names import match, pick

Modifiers = Mapping[Annotated[str, one_of(MODIFIER_KEYS, "modifier")], int]
WeaponKind = Annotated[str, one_of(tuple(ATTACK_STAT), "weapon kind")]


@frozen
class Item:
    table: ClassVar[str] = "academy.item"
    name: Name
    kind: Annotated[str, one_of(ITEM_KINDS, "item kind")]
    price: Count | None = None
    tier: Count = 1
    dam: int = 0
    element: Annotated[str, read_element] | None = None
    slot: Name | None = None
    modifiers: Modifiers = EMPTY
    weapon_kind: WeaponKind | None = None
    description: str | None = None

    @property
    def slots(self) -> tuple[str, ...]:
        return (self.slot,) if self.slot else ()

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
    description: str | None = None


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


def check_references(definition: Any, names: Mapping[str, list[str]]) -> None:
    classes = names[CadetClass.table]
    match definition:
        case Item(name) | Ability(name) if match(name, (UNARMED, REST)):
            raise InputError("name: the rulebook has a use for that name. Choose another.")
        case Ability(class_name=str(class_name)):
            pick(class_name, classes, "class")
        case CadetClass(needs=needs):
            for class_name in needs.classes:
                pick(class_name, classes, "class")
