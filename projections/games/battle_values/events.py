"""What happens to a fighter of Battle Values."""

from collections.abc import Mapping

from attrs import frozen

from ledger.events import EMPTY, Combat, Debut, Event, Payload, Upcast, event
from ledger.events.careers import AbilityLearned, AbilityUsed, LevelReached
from ledger.events.character import Damaged, Healed, Recovered


@event("fighter-added")
@frozen
class FighterAdded(Debut):
    name: str
    attributes: Mapping[str, int]
    # One d4 face for each battle level.
    hp_rolls: tuple[int, ...]
    tp_rolls: tuple[int, ...]
    # The maximum MP and SP, for those who have them.
    pools: Mapping[str, int] = EMPTY
    race: str | None = None
    job: str | None = None
    player: str | None = None
    npc: bool = False
    bio: str | None = None
    pending: bool = False

    @property
    def is_pending(self) -> bool:
        return self.pending


@event("fighter-revised")
@frozen
class FighterRevised(Event):
    """Holds only what changed. Empty text removes a race, a job, a player or a biography."""

    name: str | None = None
    attributes: Mapping[str, int] = EMPTY
    pools: Mapping[str, int] = EMPTY
    race: str | None = None
    job: str | None = None
    player: str | None = None
    bio: str | None = None

    def name_given(self) -> str | None:
        return self.name


@event("battle-level-gained")
@frozen
class BattleLevelGained(LevelReached):
    level: int
    hp_roll: int
    tp_roll: int
    extra_tp: int = 0
    techs: tuple[str, ...] = ()


@event("tech-learned")
class TechLearned(AbilityLearned):
    __slots__ = ()


@event("tech-used")
class TechUsed(AbilityUsed):
    __slots__ = ()


@event("power-learned")
class PowerLearned(AbilityLearned):
    __slots__ = ()


@event("power-used")
class PowerUsed(AbilityUsed):
    __slots__ = ()


@event("mastery-set")
@frozen
class MasterySet(Event):
    weapon_type: str
    attack: int
    damage: int


@event("card-written")
@frozen
class CardWritten(Event):
    card: str
    weapon: str | None = None
    armor: str | None = None


@event("card-removed")
@frozen
class CardRemoved(Event):
    card: str


@event("card-wielded")
@frozen
class CardWielded(Combat):
    card: str


@frozen
class Wound:
    """How damage was divided between HP and armor."""

    to_hp: int = 0
    to_armor: int = 0
    armor: str | None = None


@frozen
class Strike:
    """A strike as it was worked out at the table. Later corrections do not change it."""

    d20: int
    attack: int
    evasiveness: int
    hit: bool
    critical: bool
    damage: int
    wound: Wound
    damage_roll: int | None = None
    damage_bonus: int = 0
    armor_roll: int | None = None
    armor_rating: int = 0
    # What the GM added, which `attack` includes.
    bonus: int = 0
    # What the damage dice are multiplied by.
    damage_times: int = 1


@event("strike-made")
@frozen
class StrikeMade(Combat):
    opponent: str
    strike: Strike
    techs: tuple[str, ...] = ()
    tp: int = 0


def _with_any_techs(old: Payload) -> Payload:
    return {**old, "techs": [old["tech"]] if old.get("tech") else []}


@event("strike-taken")
@frozen
class StrikeTaken(Combat):
    opponent: str
    strike: Strike

    def damage_to(self, pool: str) -> int:
        return self.strike.wound.to_hp


@event("resistance-rolled")
@frozen
class ResistanceRolled(Combat):
    against: str
    damage: int
    d20: int
    absorbs_up_to: int
    resists_up_to: int
    result: str
    wound: Wound

    @property
    def die_thrown(self) -> int:
        return self.d20

    def damage_to(self, pool: str) -> int:
        return self.wound.to_hp


@event("fighter-damaged")
class FighterDamaged(Damaged):
    __slots__ = ()


@event("fighter-healed")
class FighterHealed(Healed):
    __slots__ = ()


def _with_any_pool(old: Payload) -> Payload:
    return {"amounts": {"HP": old["hp"]}}


@event("armor-damaged")
@frozen
class ArmorDamaged(Combat):
    # None if the fighter wielded none.
    armor: str | None
    points: int


@event("armor-repaired")
@frozen
class ArmorRepaired(Event):
    """With no `points`, the armor is repaired in full."""

    armor: str
    points: int | None = None


@event("day-began")
@frozen
class DayBegan(Recovered):
    rest: str = "day"
    refills: tuple[str, ...] | None = ("TP", "MP", "SP")


def _as_any_ability(old: Payload) -> Payload:
    unit, cost = old.get("pool", "TP"), old.get("cost", old.get("tp"))
    return old | {"ability": old.get("tech", old.get("power")), "paid": {unit: cost} if cost else {}}


UPCASTS = [
    Upcast(["tech-learned", "tech-used", "power-learned", "power-used"], 2, _as_any_ability),
    Upcast(["battle-level-gained", "strike-made"], 1, _with_any_techs),
    Upcast(["fighter-damaged", "fighter-healed"], 1, _with_any_pool),
]
