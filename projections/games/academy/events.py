"""What happens to a cadet of Mantodean Academy."""

from collections.abc import Mapping

from attrs import frozen

from ledger.events import EMPTY, Combat, Debut, Event, event

# Enrollment


@event("cadet-enrolled")
@frozen
class Enrolled(Debut):
    name: str
    squad: str
    species: str
    # Before the species adjustment. A carried-in cadet's include `trained_points`.
    points: Mapping[str, int]
    classes: Mapping[str, int]
    jp: int
    credits: int
    level: int = 1
    xp: int = 0
    fame: int = 0
    trained_points: int = 0
    # For each Class Credit carried in, the level that gave it.
    class_credits: tuple[int, ...] = ()
    element: str | None = None
    profile: Mapping[str, str] = EMPTY
    npc: bool = False
    approved: bool = False


@event("cadet-rejected")
@frozen
class Rejected(Event):
    pass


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

    def name_given(self) -> str | None:
        return self.name


# In the field


@event("awarded")
@frozen
class Awarded(Event):
    xp: int = 0
    jp: int = 0
    credits: int = 0
    fame: int = 0


@event("spent")
@frozen
class Spent(Event):
    credits: int = 0
    jp: int = 0


@event("deployed")
@frozen
class Deployed(Event):
    operation: str


@event("arrived")
@frozen
class Arrived(Event):
    site: str
    stopover: bool = False


@event("returned")
@frozen
class Returned(Event):
    pass


# Advancement


@event("level-gained")
@frozen
class LevelGained(Event):
    level: int
    xp_cost: int
    jp: int
    class_credits: int
    trained: tuple[str, ...] = ()
    certified: str | None = None


@event("stats-trained")
@frozen
class Trained(Event):
    stats: tuple[str, ...]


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


# The Armory


@event("item-bought")
@frozen
class Bought(Event):
    item: str
    quantity: int
    paid: int


@event("item-sold")
@frozen
class Sold(Event):
    item: str
    quantity: int
    received: int


@event("item-granted")
@frozen
class Granted(Event):
    item: str
    quantity: int


@event("item-dropped")
@frozen
class Dropped(Event):
    item: str
    quantity: int


@frozen
class Gift:
    item: str | None = None
    quantity: int = 0
    credits: int = 0


@event("gift-given")
@frozen
class GiftGiven(Event):
    receiver: str
    gift: Gift


@event("gift-received")
@frozen
class GiftReceived(Event):
    giver: str
    gift: Gift


@event("item-equipped")
@frozen
class Equipped(Event):
    item: str


@event("item-unequipped")
@frozen
class Unequipped(Event):
    item: str


# Abilities and combat


@event("ability-learned")
@frozen
class AbilityLearned(Event):
    ability: str
    jp: int


@event("ability-used")
@frozen
class AbilityUsed(Combat):
    ability: str
    ki: int


@frozen
class Blow:
    """An attack as it was worked out at the table. It stands whatever is corrected later."""

    mode: str
    # The terms of the attack total, by label.
    parts: Mapping[str, int]
    defense_total: int
    raw: int
    d20: int
    effectiveness: str
    damage: int
    element_note: str | None = None


@event("attack-made")
@frozen
class AttackMade(Combat):
    blow: Blow
    weapon: str | None = None
    opponent: str | None = None


@event("attack-taken")
@frozen
class AttackTaken(Combat):
    blow: Blow
    opponent: str | None = None


@event("cadet-damaged")
@frozen
class Damaged(Combat):
    amounts: Mapping[str, int]


@event("cadet-healed")
@frozen
class Healed(Combat):
    amounts: Mapping[str, int]


@event("rested")
@frozen
class Rested(Combat):
    d4: int
    ki: int


@event("recovered")
@frozen
class Recovered(Combat):
    pass
