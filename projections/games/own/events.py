"""What happens to a character of a GM's own game."""

from collections.abc import Mapping

from attrs import frozen

from ledger.events import EMPTY, Debut, Event, event


@event("character-added")
@frozen
class CharacterAdded(Debut):
    name: str
    system: str
    stats: Mapping[str, int]
    counters: Mapping[str, int] = EMPTY
    level: int = 1
    player: str | None = None
    npc: bool = False


@event("character-revised")
@frozen
class CharacterRevised(Event):
    """Holds only what changed. Empty text removes the player."""

    name: str | None = None
    stats: Mapping[str, int] = EMPTY
    player: str | None = None
    # What was typed with a sign. It adds to the score, whatever that comes to be.
    changes: Mapping[str, int] = EMPTY

    def name_given(self) -> str | None:
        return self.name


@event("character-levelled")
@frozen
class CharacterLevelled(Event):
    level: int
    paid: Mapping[str, int] = EMPTY
