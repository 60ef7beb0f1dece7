"""Functions registered for the event type, or union of types, of their `event` parameter."""

from collections.abc import Callable, Iterator
from inspect import get_annotations
from typing import Any, get_args

from ledger.events import Event

Function = Callable[..., Any]


def events_of(function: Function) -> tuple[type[Event], ...]:
    annotation = get_annotations(function, eval_str=True)["event"]
    return get_args(annotation) or (annotation,)


class OnePerEvent:
    """An event that has no function of its own takes its nearest base class's."""

    def __init__(self) -> None:
        self._functions: dict[type, Function] = {}

    def add(self, function: Function) -> None:
        for cls in events_of(function):
            if (other := self._functions.setdefault(cls, function)) is not function:
                raise TypeError(f"{function.__qualname__} and {other.__qualname__} are both for {cls.__name__}")

    def fitting(self, cls: type[Event]) -> Iterator[Function]:
        return (self._functions[base] for base in cls.__mro__ if base in self._functions)
