"""The register of what each event must satisfy, and of what it does."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from ledger.events import Event
from projections.basics.violations import Violations
from projections.engine.by_event import OnePerEvent, events_of
from projections.engine.subjects import load_subject_of

C = TypeVar("C")
Check = TypeVar("Check", bound=Callable[..., Violations])
Apply = TypeVar("Apply", bound=Callable[..., None])


class Handlers(NamedTuple):
    checks: Sequence[Callable[[Any, Any], Violations]]
    applies: Sequence[Callable[[Any, Any, int], None]]


class Rules(Generic[C]):
    """What they are built on comes first, so a game can add to what a shared event does."""

    def __init__(self, *built_on: "Rules[Any]") -> None:
        self._built_on = built_on
        self._checks: list[tuple[tuple[type[Event], ...], Callable[..., Violations]]] = []
        self._applies = OnePerEvent()
        # Those that `handlers` has worked out. A fold looks here first, to save a call for each entry.
        self.found: dict[type[Event], Handlers] = {}

    def check(self, function: Check) -> Check:
        """`function(character, event)` yields the rules that the event breaks, and changes nothing."""
        self._checks.append((events_of(function), function))
        self.found.clear()
        return function

    def apply(self, function: Apply) -> Apply:
        """`function(character, event, seq)` changes the character, and never refuses."""
        self._applies.add(function)
        self.found.clear()
        return function

    def handlers(self, cls: type[Event]) -> Handlers:
        if cls not in self.found:
            load_subject_of(cls)
            self.found[cls] = self._handlers(cls)
        return self.found[cls]

    def _handlers(self, cls: type[Event]) -> Handlers:
        inherited = [rules._handlers(cls) for rules in self._built_on]
        checks = [check for classes, check in self._checks if issubclass(cls, classes)]
        return Handlers(
            [*(check for each in inherited for check in each.checks), *checks],
            [*(apply for each in inherited for apply in each.applies), *[*self._applies.fitting(cls)][:1]],
        )

    def enact(self, character: C, event: Event, seq: int = 0) -> C:
        for apply in self.handlers(type(event)).applies:
            apply(character, event, seq)
        return character
