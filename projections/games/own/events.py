"""What happens to a character of a GM's own game."""

from collections.abc import Mapping

from attrs import frozen

from ledger.events import EMPTY, Combat, Debut, Event, event
from ledger.events.careers import LevelReached
from ledger.events.character import Damaged


@frozen
class ClassLevel:
    class_name: str
    # What the class's dice showed, if it has any, and how much that adds to `rolled`.
    roll: int | None = None
    gain: int = 0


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
    # The name of each origin, by its kind.
    origins: Mapping[str, str] = EMPTY
    class_levels: tuple[ClassLevel, ...] = ()
    pending: bool = False

    @property
    def is_pending(self) -> bool:
        return self.pending


@event("character-revised")
@frozen
class CharacterRevised(Event):
    """Holds only what changed. Empty text removes the player."""

    name: str | None = None
    stats: Mapping[str, int] = EMPTY
    player: str | None = None
    # Amounts that were typed with a sign. They add to the score, even if that is corrected later.
    changes: Mapping[str, int] = EMPTY
    origins: Mapping[str, str] = EMPTY

    def name_given(self) -> str | None:
        return self.name


@event("character-levelled")
@frozen
class CharacterLevelled(LevelReached):
    level: int
    paid: Mapping[str, int] = EMPTY
    taken: ClassLevel | None = None
    stat_points: int = 0
    trained: tuple[str, ...] = ()

    @property
    def price(self) -> Mapping[str, int]:
        return self.paid


@frozen
class Blow:
    """An attack, an ability or an item, as it was worked out for one target. Later corrections do not change it."""

    # The weapon, ability or item, if any.
    means: str | None
    landed: bool
    critical: bool = False
    damage: int = 0
    die: int | None = None
    roll: int | None = None
    bonus: int = 0
    working: str | None = None


@event("blow-dealt")
@frozen
class BlowDealt(Combat):
    opponent: str
    blow: Blow
    # It is a plain attack, and not the use of an ability or an item.
    is_attack: bool = False


@event("blow-taken")
@frozen
class BlowTaken(Damaged):
    opponent: str
    blow: Blow

    @property
    def die_thrown(self) -> int | None:
        return self.blow.die
