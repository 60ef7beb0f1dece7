"""Equality, hashing and printing for attrs classes, written once."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

from attrs import fields


class ByFields:
    """attrs compiles these three methods for each class that lacks its own, at every start of the program.

    There are hundreds of events, commands and definitions, so they share them.
    """

    __slots__ = ()

    def __init_subclass__(cls) -> None:
        for name in {"__eq__", "__hash__", "__repr__"} - vars(cls).keys():
            setattr(cls, name, getattr(cls, name))

    def __eq__(self, other: object) -> bool:
        compared = _compared(type(self))
        return type(other) is type(self) and compared(self) == compared(other)

    def __hash__(self) -> int:
        return hash(_compared(type(self))(self))

    def __repr__(self) -> str:
        cls: Any = type(self)
        return f"{cls.__name__}({', '.join(f'{each.name}={getattr(self, each.name)!r}' for each in fields(cls))})"


def _getter(cls: Any) -> Callable[[object], object]:
    return attrgetter("__class__", *(each.name for each in fields(cls) if each.eq))


_compared: Callable[[type], Callable[[object], object]] = cache(_getter)
