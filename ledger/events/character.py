"""What can happen to a character of any game."""

from collections.abc import Mapping
from datetime import date

from attrs import frozen

from ledger.events import Event, event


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
