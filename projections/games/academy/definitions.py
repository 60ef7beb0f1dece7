"""What a catalog can define for the Academy."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, cast

from attrs import field, frozen

from ledger.errors import InputError
from ledger.events import EMPTY
from projections.basics.names import match, pick
from projections.basics.strict import Count, Name, one_of
from projections.basics.violations import Violations
from projections.engine.game import Game
from projections.fights.weapons import UNARMED
from projections.games.academy.vocabulary import (
    ATTACK_STAT,
    DERIVED,
    ITEM_KINDS,
    JP,
    MODIFIER_KEYS,
    REST,
    STATS,
    TIERED_KINDS,
    read_element,
    read_stat,
)
from projections.mechanics import definitions as shared
from projections.mechanics.definitions import Figures
from projections.mechanics.figures import Figure, Fixed
from projections.mechanics.levels import not_eligible

Modifiers = Mapping[Annotated[str, one_of(MODIFIER_KEYS, "modifier")], int]
WeaponKind = Annotated[str, one_of(tuple(ATTACK_STAT), "weapon kind")]


Element = Annotated[str, read_element]


@frozen
class Attack:
    """The attack of an ability or a supply. `dam` is added to the bare-handed magic, weapon or BRK attack total."""

    dam: Figure = 0
    element: Element | None = None
    weapon: bool = False
    brk: bool = False


@frozen(kw_only=True, slots=False)
class Attacking(shared.Thing):
    modifiers: Modifiers = EMPTY
    weapon_kind: WeaponKind | None = None
    attack: Attack | None = None

    @property
    def blow_figures(self) -> Figures:
        return {"attack: dam": self.attack.dam} if self.attack else {}

    @property
    def strikes(self) -> bool:
        return self.attack is not None


def _slots(written: object) -> str | tuple[str, ...]:
    several = written if isinstance(written, list) else [written]
    if not several or not all(isinstance(each, str) for each in several):
        raise InputError(f'{written!r:.40} should be a word in quotes, or a list such as ["hand", "off-hand"].')
    slots = shared.names_in(several)
    return slots if len(slots) > 1 else slots[0]


@frozen(kw_only=True, slots=False)
class Item(shared.Item, Attacking):
    table: ClassVar[str] = "academy.item"
    kind: Annotated[str, one_of(ITEM_KINDS, "item kind")]
    tier: Count = 1
    dam: int = 0
    element: Element | None = None
    slot: Annotated[Any, _slots] = None
    ammunition: Name | None = None

    @property
    def slots(self) -> tuple[str, ...]:
        return (self.slot,) if isinstance(self.slot, str) else tuple(self.slot or ())

    @property
    def is_weapon(self) -> bool:
        return self.kind in ATTACK_STAT

    @property
    def is_usable(self) -> bool:
        return self.kind == "supply" or bool(self.charges)

    @property
    def is_used_up(self) -> bool:
        return not self.charges


@frozen(kw_only=True, slots=False)
class Ability(shared.Ability, Attacking):
    table: ClassVar[str] = "academy.ability"
    class_name: Name | None = None
    class_level: Count = 1
    jp: Count = 0
    ki: Fixed = 0
    ap: Fixed = 0
    starting: bool = False

    def price_in(self, game: Game[Any]) -> Mapping[str, int]:
        return {JP: self.jp}

    @property
    def costs(self) -> Figures:
        return {"KI": self.ki}

    @property
    def turn_cost(self) -> int | str:
        return cast(int | str, self.ap)

    def must_qualify(self, character: Any) -> Violations:
        if self.class_name and (levels := character.build.levels_in(self.class_name)) < self.class_level:
            yield not_eligible(character, self.name, f"{self.class_name} {self.class_level} (has {levels})")


@frozen
class Prerequisites:
    level: Count = 1
    classes: Mapping[Name, Count] = EMPTY
    stats: Mapping[Annotated[str, read_stat], int] = EMPTY


@frozen(kw_only=True, slots=False)
class CadetClass(shared.Listed):
    table: ClassVar[str] = "academy.class"
    needs: Prerequisites = field(factory=Prerequisites)
    permissions: Mapping[Annotated[str, one_of(TIERED_KINDS, "gear kind")], Count] = EMPTY
    special: bool = False
    counts_as_standard: bool = False
    same_stat_training: bool = True
    modifiers: Modifiers = EMPTY
    weapon_kind: WeaponKind | None = None


@frozen(kw_only=True, slots=False)
class FoeKind(shared.FoeKind):
    table: ClassVar[str] = "academy.foe"
    values: Mapping[Annotated[str, one_of((*STATS, *DERIVED, "attack"), "value")], int]
    magical: bool = False
    element: Element | None = None
    abilities: tuple[Name, ...] = ()

    @property
    def known(self) -> Sequence[tuple[type[shared.Ability], str]]:
        return [(Ability, name) for name in self.abilities]


def _require_keys_that_count(definition: object) -> None:
    if isinstance(definition, Item):
        for key in ("attack", "heal", "effect"):
            if getattr(definition, key) and not definition.is_usable:
                raise InputError(
                    f'{key}: only an item with kind = "supply" or with charges is used. Gear has dam and modifiers.'
                )
        for key in ("dam", "element", "ammunition"):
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
    if (
        isinstance(definition, Attacking | CadetClass)
        and definition.weapon_kind
        and not {"attack", "proficiency"} & definition.modifiers.keys()
    ):
        raise InputError("weapon_kind: it limits only attack and proficiency. Give one of those under modifiers.")


def check_references(definition: object, game: Game[Any], names: Mapping[str, list[str]]) -> None:
    _require_keys_that_count(definition)
    classes = names[CadetClass.table]
    match definition:
        case Item(name=name) | Ability(name=name) if match(name, (UNARMED, REST)):
            raise InputError("name: the rulebook has a use for that name. Choose another.")
        case Ability(class_name=str(class_name)):
            pick(class_name, classes, "class")
        case Item(ammunition=str(ammunition)):
            pick(ammunition, names[Item.table], "item")
        case CadetClass(needs=needs):
            for class_name in needs.classes:
                pick(class_name, classes, "class")
