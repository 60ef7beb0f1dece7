"""What can happen to a character of any game."""

from collections.abc import Mapping
from datetime import date

from attrs import frozen

from ledger.events import EMPTY, Combat, Event, event


@event("approved")
@frozen
class Approved(Event):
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
    # In a fight: how many of its bearer's turns it lasts, and what it does to their pools as each starts.
    turns: int | None = None
    each_turn: Mapping[str, int] = EMPTY
    # By the story's clock.
    days: int | None = None


@event("effect-ended")
@frozen
class EffectEnded(Event):
    name: str


@event("revealed")
@frozen
class Revealed(Event):
    """Of one of the character's effects, or else of the character."""

    effect: str | None = None
    as_player: bool = False
    # Players learn who it is, and none of their numbers or entries. A foe is only ever revealed so.
    without_sheet: bool = False


@event("hidden")
@frozen
class Hidden(Event):
    effect: str | None = None
    is_secret = True


@event("damaged")
@frozen
class Damaged(Combat):
    amounts: Mapping[str, int]

    @property
    def damage_dealt(self) -> int:
        return self.amounts.get("HP", 0)


@event("healed")
@frozen
class Healed(Combat):
    amounts: Mapping[str, int]


@event("points-spent")
@frozen
class PointsSpent(Combat):
    amounts: Mapping[str, int]


@event("recovered")
@frozen
class Recovered(Combat):
    pass
