"""The event vocabulary. A stored name and version are explicit, and a field's default is part of the format."""

from collections.abc import Callable, Mapping
from importlib import import_module
from operator import attrgetter
from types import MappingProxyType
from typing import Any, ClassVar, TypeVar, cast

# Every new row carries this. An earlier release might fold even a familiar event wrongly, and stops at it.
FORMAT = 2

# The modules that define events. Each game adds its own.
VOCABULARIES = [
    f"{__name__}.{subject}"
    for subject in ("campaign", "corrections", "character", "holdings", "files", "tables", "checks", "story", "fights")
]

# Tables, lists and scalars, as a TOML file holds them.
Document = Mapping[str, Any]
EMPTY: Mapping[str, Any] = MappingProxyType({})
Payload = dict[str, Any]
Upcaster = Callable[[Payload], Payload]


class Event:
    __slots__ = ()
    kind: ClassVar[str]
    # The last format that gave its fields another shape or meaning.
    format: ClassVar[int]
    # The field that keeps this kind of event from the players, if it has one. A replacement keeps it set.
    secret_if: ClassVar[str] = ""
    is_secret: ClassVar[bool] = False
    # Its step gives every name that it needs, so those of its deed's characters do not go in front.
    step_has_names: ClassVar[bool] = False
    # The field that its step gives as an argument, and that an amendment changes with an option of that name.
    argument: ClassVar[str | None] = None

    def __init_subclass__(cls) -> None:
        # Whole streams are searched for secrets, which is far quicker where this stays a plain attribute.
        if cls.secret_if:
            cls.is_secret = cast(bool, property(attrgetter(cls.secret_if)))

    @property
    def is_implied(self) -> bool:
        """Another entry of its deed tells all that a reader wants."""
        return False

    def name_given(self) -> str | None:
        """The name that this event gives its character. It is indexed, so a name is found without a fold."""
        return None


class Debut(Event):
    """The event that brings a character into the campaign."""

    __slots__ = ()
    secret_if = "npc"
    argument = "name"
    name: str
    npc: bool

    def name_given(self) -> str:
        return self.name


class Arrival(Event):
    """It brings a character to a site, which players then know of."""

    __slots__ = ()
    site: str


class Combat(Event):
    """A blow or a breather: a history may show a run of these as one line."""

    __slots__ = ()


E = TypeVar("E", bound=Event)

CLASSES: dict[str, type[Event]] = {}
UPCASTERS: dict[tuple[str, int], Upcaster] = {}


def event(kind: str, format: int = 1) -> Callable[[type[E]], type[E]]:
    def register(cls: type[E]) -> type[E]:
        if CLASSES.setdefault(kind, cls) is not cls:
            raise TypeError(f"{cls} and {CLASSES[kind]} are both stored as {kind}")
        cls.kind, cls.format = kind, format
        return cls

    return register


def upcasts(kind: str, format: int) -> Callable[[Upcaster], Upcaster]:
    """Register the step from a payload of this format to one of the next."""

    def register(step: Upcaster) -> Upcaster:
        if UPCASTERS.setdefault((kind, format), step) is not step:
            raise TypeError(f"format {format} of {kind} has two upcasts")
        return step

    return register


def event_class(kind: str) -> type[Event] | None:
    _load_until(lambda: kind in CLASSES)
    return CLASSES.get(kind)


def upcaster(kind: str, format: int) -> Upcaster | None:
    """None if the next format left this kind as it was."""
    _load_until(lambda: (kind, format) in UPCASTERS)
    return UPCASTERS.get((kind, format))


def _load_until(is_found: Callable[[], bool]) -> None:
    """No further, because making classes is much of a command's time."""
    for module in VOCABULARIES:
        if is_found():
            return
        import_module(module)
