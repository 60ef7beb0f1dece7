"""A shallow copy for the objects of which each command makes several."""

from typing import TypeVar

T = TypeVar("T")


def copied(original: T) -> T:
    """`copy.copy` goes through pickling, which takes six times as long."""
    other = object.__new__(type(original))
    other.__dict__ = original.__dict__.copy()
    return other
