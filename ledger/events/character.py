"""What can happen to a character of any game."""

from collections.abc import Mapping
from datetime import date

from attrs import field, frozen

from ledger.events import EMPTY, Combat, Event, event


@event("approved")
@frozen
class Approved(Event):
    pass


@event("rejected")
@frozen
class Rejected(Event):
    pass


@event("retired")
@frozen
class Retired(Event):
    dead: bool = False


@event("effect-added")
@frozen
class EffectAdded(Event):
    secret_if = "secret"
    name: str
    modifiers: Mapping[str, int]
    until: date | None = None
    secret: bool = False
    # In a fight: how many of its bearer's turns it lasts, and how it changes their pools at the start of each.
    turns: int | None = None
    each_turn: Mapping[str, int] = EMPTY
    # How many days it lasts on the story's clock.
    days: int | None = None
    skips_turns: bool = False
    # How much damage to each pool it takes in its bearer's place.
    absorbs: Mapping[str, int] = EMPTY
    # How its numbers came from a formula.
    working: str | None = None


@event("effect-ended")
@frozen
class EffectEnded(Event):
    name: str


@event("revealed")
@frozen
class Revealed(Event):
    """Players are shown one of the character's effects or, if none is named, the character."""

    effect: str | None = None
    as_player: bool = False
    # Players learn who it is, but see no numbers or entries. A foe is always revealed in this way.
    without_sheet: bool = False
    # If set, `effect` names a secret item or ability, and players see what it does for this character.
    is_of_a_thing: bool = False


@event("hidden")
@frozen
class Hidden(Event):
    effect: str | None = None
    is_secret = True


@event("damaged")
@frozen
class Damaged(Combat):
    amounts: Mapping[str, int]
    # The damage that effects absorbed. It is never stored, but filled in when the entry is shown.
    absorbed: Mapping[str, int] = field(default=EMPTY, kw_only=True)
    working: str | None = field(default=None, kw_only=True)

    def damage_to(self, pool: str) -> int:
        return self.amounts.get(pool, 0)


@event("healed")
@frozen
class Healed(Combat):
    amounts: Mapping[str, int]
    working: str | None = None


@event("points-spent")
@frozen
class PointsSpent(Combat):
    amounts: Mapping[str, int]


@event("recovered")
@frozen
class Recovered(Combat):
    """A rest."""

    rest: str = "full"
    # The pools that it fills. None is all of them.
    refills: tuple[str, ...] | None = None
    paid: Mapping[str, int] = EMPTY
    healed: Mapping[str, int] = EMPTY
    # What the dice showed, without bonuses. None if it has no dice.
    roll: int | None = None
    working: str | None = None
