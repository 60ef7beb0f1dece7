"""The event vocabulary. A stored name and version are explicit, and a field's default is part of the format."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, TypeVar, cast

from ledger.by_fields import ByFields

# Every new row carries this. An earlier release might fold even a familiar event wrongly, and stops at it.
FORMAT = 3


# Tables, lists and scalars, as a TOML file holds them.
Document = Mapping[str, Any]
EMPTY: Mapping[str, Any] = MappingProxyType({})
Payload = dict[str, Any]


class Upcast(NamedTuple):
    """Turns a payload of one format into that of the next, for these kinds of event."""

    kinds: Sequence[str]
    format: int
    step: Callable[[Payload], Payload]


class Event(ByFields):
    __slots__ = ()
    kind: ClassVar[str]
    # The field that keeps this kind of event from the players, if it has one. A replacement keeps it set.
    secret_if: ClassVar[str] = ""
    is_secret: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Whole streams are searched for secrets, which is far quicker where this stays a plain attribute.
        if cls.secret_if:
            cls.is_secret = cast(bool, property(attrgetter(cls.secret_if)))

    @property
    def is_implied(self) -> bool:
        """Another entry of its deed tells all that a reader wants."""
        return False

    @property
    def die_thrown(self) -> int | None:
        """For its character, as the target of something."""
        return None

    def name_given(self) -> str | None:
        """The name that this event gives its character. It is indexed, so a name is found without a fold."""
        return None


class Debut(Event):
    """The event that brings a character into the campaign."""

    __slots__ = ()
    secret_if = "npc"
    name: str
    npc: bool

    @property
    def is_pending(self) -> bool:
        """Whether the sheet awaits approval."""
        return False

    def name_given(self) -> str:
        return self.name


class Movement(Event):
    """It changes where a character is: out on an operation, at a site, or between them."""

    __slots__ = ()


class Departure(Movement):
    """It sends a character out on an operation, which need not have been opened."""

    __slots__ = ()
    operation: str


class Arrival(Movement):
    """It brings a character to a site, which players then know of."""

    __slots__ = ()
    site: str


class Combat(Event):
    """A blow or a breather: a history may show a run of these as one line."""

    __slots__ = ()

    def damage_to(self, pool: str) -> int:
        """Of its character, however little was left in it."""
        return 0


E = TypeVar("E", bound=Event)


def event(kind: str) -> Callable[[type[E]], type[E]]:
    """Gives an event's class the name under which it is stored."""

    def named(cls: type[E]) -> type[E]:
        cls.kind = kind
        return cls

    return named
