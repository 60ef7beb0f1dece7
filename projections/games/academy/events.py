"""What happens to a cadet of Mantodean Academy."""

from collections.abc import Mapping
from enum import StrEnum

from attrs import field, frozen

from ledger.events import EMPTY, Combat, Debut, Event, Payload, Upcast, event
from ledger.events.careers import LevelReached
from ledger.events.character import Damaged, Healed, Recovered, Rejected

# Enrollment


@event("cadet-enrolled")
@frozen
class Enrolled(Debut):
    name: str
    squad: str
    species: str
    # The scores before the species adjustment. They include any `trained_points`.
    points: Mapping[str, int]
    classes: Mapping[str, int]
    jp: int
    credits: int
    level: int = 1
    xp: int = 0
    fame: int = 0
    trained_points: int = 0
    # For each unspent Class Credit that the cadet starts with, the level that gave it.
    class_credits: tuple[int, ...] = ()
    element: str | None = None
    profile: Mapping[str, str] = EMPTY
    npc: bool = False
    approved: bool = False

    @property
    def is_pending(self) -> bool:
        return not self.approved


@event("cadet-rejected")
class CadetRejected(Rejected):
    __slots__ = ()


@event("cadet-revised")
@frozen
class Revised(Event):
    """Holds only what changed. An element of "none" removes it."""

    name: str | None = None
    squad: str | None = None
    species: str | None = None
    element: str | None = None
    points: Mapping[str, int] = EMPTY
    profile: Mapping[str, str] = EMPTY
    # Recorded in format 1, when losing a class cost no gear and broke no rule.
    keeps_all: bool = field(default=False, eq=False)

    def name_given(self) -> str | None:
        return self.name


# Advancement


@event("level-gained")
@frozen
class LevelGained(LevelReached):
    level: int
    xp_cost: int
    jp: int
    class_credits: int
    trained: tuple[str, ...] = ()
    certified: str | None = None

    @property
    def price(self) -> Mapping[str, int]:
        return {"XP": self.xp_cost}


@event("class-certified")
@frozen
class Certified(Event):
    class_name: str


@event("class-unlocked")
@frozen
class Unlocked(Event):
    class_name: str
    counts_as_standard: bool = False


@event("retrained")
@frozen
class Retrained(Event):
    stats: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()
    # Recorded in format 1, when losing a class cost no gear and broke no rule.
    keeps_all: bool = field(default=False, eq=False)


# Abilities and combat


class Mode(StrEnum):
    """What an attack is aimed at: one of the two defenses, or the armor itself."""

    PHYSICAL = "physical"
    MAGICAL = "magical"
    BRK = "brk"


@frozen
class Blow:
    """An attack as it was worked out at the table. Later corrections do not change it."""

    mode: Mode
    # The terms of the attack total, by label.
    parts: Mapping[str, int]
    defense_total: int
    raw: int
    d20: int
    effectiveness: str
    damage: int
    element_note: str | None = None
    # The element that the GM gave, in place of the weapon's or the cadet's own.
    element: str | None = None


@event("attack-made")
@frozen
class AttackMade(Combat):
    blow: Blow
    weapon: str | None = None
    opponent: str | None = None
    # The ability or supply that it is made with.
    thing: str | None = None


@event("attack-taken")
@frozen
class AttackTaken(Combat):
    blow: Blow
    opponent: str | None = None

    @property
    def die_thrown(self) -> int:
        return self.blow.d20

    def damage_to(self, pool: str) -> int:
        return 0 if self.blow.mode is Mode.BRK else self.blow.damage


@event("assisted")
@frozen
class Assisted(Combat):
    helper: str
    bonus: int


@event("cadet-damaged")
class CadetDamaged(Damaged):
    __slots__ = ()


@event("cadet-healed")
class CadetHealed(Healed):
    __slots__ = ()


@event("rested")
class Rested(Recovered):
    __slots__ = ()


def _under_the_first_rules(old: Payload) -> Payload:
    return old | {"keeps_all": True}


# In their first version, these shared events knew only the Academy's counters.


def _amounts(old: Payload) -> Payload:
    names = {"xp": "XP", "jp": "JP", "credits": "Credits", "fame": "Fame"}
    return {names[key]: amount for key, amount in old.items()}


def _with_named_counters(old: Payload) -> Payload:
    return {"amounts": _amounts(old)}


def _with_named_money(old: Payload) -> Payload:
    return old | {"money": "Credits"}


def _with_any_gift(old: Payload) -> Payload:
    gift = old["gift"]
    items = {gift["item"]: gift["quantity"]} if "item" in gift else {}
    return old | {"gift": {"items": items, "amounts": {"Credits": gift["credits"]} if "credits" in gift else {}}}


def _with_any_cost(old: Payload) -> Payload:
    return old | {"paid": {unit: old[key] for key, unit in {"jp": "JP", "ki": "KI"}.items() if old.get(key)}}


def _as_any_rest(old: Payload) -> Payload:
    return {"rest": "Rest", "refills": [], "healed": {"HP": old["d4"], "KI": old["ki"]}, "roll": old["d4"]}


UPCASTS = [
    Upcast(["ability-learned", "ability-used"], 2, _with_any_cost),
    Upcast(["rested"], 2, _as_any_rest),
    Upcast(["cadet-revised", "retrained"], 1, _under_the_first_rules),
    Upcast(["awarded", "spent"], 1, _with_named_counters),
    Upcast(["item-bought", "item-sold"], 1, _with_named_money),
    Upcast(["gift-given", "gift-received"], 1, _with_any_gift),
]
