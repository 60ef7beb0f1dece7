"""The event vocabulary. A stored name and version are explicit, and a field's default is part of the format."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, ClassVar, TypeVar

SUBJECTS = ("campaign", "corrections", "character", "academy", "battle_values", "files", "tables")

Payload = dict[str, Any]
Upcaster = Callable[[Payload], Payload]


class Event:
    __slots__ = ()
    kind: ClassVar[str]
    version: ClassVar[int]

    def name_given(self) -> str | None:
        """The name that this event gives its character. It is indexed, so a name is found without a fold."""
        return None


class Debut(Event):
    """The event that brings a character into the campaign."""

    __slots__ = ()
    name: str
    npc: bool

    def name_given(self) -> str:
        return self.name


class Combat(Event):
    """A blow or a breather: a history may show a run of these as one line."""

    __slots__ = ()


E = TypeVar("E", bound=Event)

CLASSES: dict[str, type[Event]] = {}
UPCASTERS: dict[tuple[str, int], Upcaster] = {}


def event(kind: str, version: int = 1) -> Callable[[type[E]], type[E]]:
    def register(cls: type[E]) -> type[E]:
        cls.kind, cls.version = kind, version
        CLASSES[kind] = cls
        return cls

    return register


def upcasts(kind: str, version: int) -> Callable[[Upcaster], Upcaster]:
    """Register the step from a payload of this version to one of the next."""

    def register(step: Upcaster) -> Upcaster:
        UPCASTERS[kind, version] = step
        return step

    return register


def event_class(kind: str) -> type[Event] | None:
    """Subjects load only until the kind turns up, because making classes is much of a command's time."""
    for subject in SUBJECTS:
        if kind in CLASSES:
            break
        import_module(f"{__name__}.{subject}")
    return CLASSES.get(kind)
