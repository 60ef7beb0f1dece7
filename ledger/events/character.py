"""What can happen to a character of any game."""

from collections.abc import Mapping
from datetime import date

from attrs import frozen

from ledger.events import Combat, Event, event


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
    name: str
    modifiers: Mapping[str, int]
    until: date | None = None
    secret: bool = False


@event("effect-ended")
@frozen
class EffectEnded(Event):
    name: str


@event("damaged")
@frozen
class Damaged(Combat):
    amounts: Mapping[str, int]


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
