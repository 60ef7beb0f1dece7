"""Each event in words, and as the step that records it again. Its subject registers both."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from ledger.advice import Step
from ledger.events import Event
from projections.engine.by_event import Function, OnePerEvent
from projections.engine.subjects import load_subject_of

T = TypeVar("T")
F = TypeVar("F", bound=Function)


class Wording(Generic[T]):
    def __init__(self) -> None:
        self._functions = OnePerEvent()
        self._found: dict[type[Event], Callable[..., T]] = {}

    def register(self, function: F) -> F:
        self._functions.add(function)
        return function

    def of(self, cls: type[Event]) -> Callable[..., T] | None:
        return next(self._functions.fitting(cls), None)

    def __call__(self, event: Event, *more: object) -> T:
        if (cls := type(event)) not in self._found:
            load_subject_of(cls)
            if (function := self.of(cls)) is None:
                raise NotImplementedError(f"{cls.__name__} has no words")
            self._found[cls] = function
        return self._found[cls](event, *more)


# What was done, with no subject: "gained 600 XP". Players may read it.
tell = Wording[str]()
# The arithmetic. Only the GM reads it, since it can show an NPC's numbers or a secret effect.
working = Wording[str | None]()
# Given the character just before it: the event with the amounts that really moved, such as 3 HP of the 99 typed.
as_it_went = Wording[Event]()
# Given the character just before it: what it sets off that has no entry of its own, to be told in its place.
sets_off = Wording[str | None]()
# The operation that records the event again, without the names of those whom its deed is about.
step_of = Wording[Step]()


@working.register
def _no_arithmetic(event: Event) -> None:
    return None


@as_it_went.register
def _as_recorded(event: Event, character: object) -> Event:
    return event


@sets_off.register
def _nothing_more(event: Event, character: object) -> None:
    return None


@step_of.register
def _its_own_kind(event: Event) -> Step:
    return Step(event.kind)


def step_of_deed(events: Sequence[Event]) -> Step:
    """A later part can add a choice to the first part's step, as equipping does to buying."""
    first, *rest = map(step_of, events)
    switches = {step.verb: True for step in rest if (first.verb, step.verb) in FOLLOW_ONS}
    return Step(first.verb, *first.arguments, **first.options, **switches)


FOLLOW_ONS = {("buy", "equip"), ("grant", "equip")}
