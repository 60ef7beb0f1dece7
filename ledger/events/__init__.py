"""The base classes of events. An event's stored name, its fields and their defaults are all part of the format."""

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple, TypeVar, cast

from ledger.by_fields import ByFields

# Every new row carries this number. An earlier release stops at it, since it might misread even a familiar event.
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
    # The name of the field that makes this kind of event secret, if any. A replacement keeps it set.
    secret_if: ClassVar[str] = ""
    is_secret: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # Whole streams are searched for secrets, so other events keep the plain attribute, which is quicker.
        if cls.secret_if:
            cls.is_secret = cast(bool, property(attrgetter(cls.secret_if)))

    @property
    def is_implied(self) -> bool:
        """Whether readers can skip it, because another entry of its deed says the same."""
        return False

    @property
    def die_thrown(self) -> int | None:
        """The die that was thrown for its character, as the target of an attack or an ability."""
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
    """A character leaves on an operation, arrives at a site, or returns."""

    __slots__ = ()


class Departure(Movement):
    """A character leaves on an operation, which need not have been opened."""

    __slots__ = ()
    operation: str


class Arrival(Movement):
    """A character arrives at a site. Players then know of that site."""

    __slots__ = ()
    site: str


class Combat(Event):
    """A blow, a cost or a rest. A history may show a run of these as one line."""

    __slots__ = ()

    def damage_to(self, pool: str) -> int:
        """The damage to one of its character's pools, even if the pool had less left."""
        return 0


E = TypeVar("E", bound=Event)


def event(kind: str) -> Callable[[type[E]], type[E]]:
    """Gives an event's class the name under which it is stored."""

    def named(cls: type[E]) -> type[E]:
        cls.kind = kind
        return cls

    return named
