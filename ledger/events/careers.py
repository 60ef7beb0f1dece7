"""How a character of any game grows, and uses what they learn. A game may store these under kinds of its own."""

from collections.abc import Mapping

from attrs import frozen

from ledger.events import EMPTY, Combat, Event, event


@event("ability-learned")
@frozen
class AbilityLearned(Event):
    ability: str
    paid: Mapping[str, int] = EMPTY


@event("ability-used")
@frozen
class AbilityUsed(Combat):
    """A character used an ability. What it did to each target follows in the same deed."""

    ability: str
    paid: Mapping[str, int] = EMPTY
    # Empty when it acted on its user.
    targets: tuple[str, ...] = ()
    # What the dice showed, without bonuses. None if it has no dice.
    roll: int | None = None
    working: str | None = None


class LevelReached(Event):
    """The base of each game's own event for a new level."""

    __slots__ = ()
    level: int

    @property
    def price(self) -> Mapping[str, int]:
        return {}


@event("stats-trained")
@frozen
class Trained(Event):
    stats: tuple[str, ...]
