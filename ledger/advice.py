"""What a GM could do next, as a value. Only the command line knows how one is typed."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple


class Blank(NamedTuple):
    """A value that only the GM can fill in, such as the site to arrive at."""

    label: str


Scalar = str | int | date | Blank
# True is a switch that is on. None and False are left out. A sequence or a mapping is given once for each item.
Value = Scalar | Sequence[Scalar] | Mapping[str, Scalar] | None


class Option:
    """One choice of an operation, under the name of its parameter."""

    def __init__(self, name: str, value: Value = True) -> None:
        self.name = name
        self.value = value

    def __repr__(self) -> str:
        return f"Option({self.name!r}, {self.value!r})"


class Step:
    """An operation with its values, such as arrive, for this character, at some site."""

    def __init__(self, verb: str, /, *arguments: Scalar | None, **options: Value) -> None:
        self.verb = verb
        self.arguments = tuple(each for each in arguments if each is not None)
        self.options = {name: value for name, value in options.items() if value is not None and value is not False}

    def __repr__(self) -> str:
        return f"Step({self.verb!r}, *{self.arguments!r}, **{self.options!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Step) and vars(self) == vars(other)


Word = str | Step | Option
# A message in pieces, to be read one after another.
Words = tuple[Word, ...]


def see(verb: str, /, *arguments: Scalar, **options: Value) -> Words:
    """A closing sentence that points at a view."""
    return " See ", Step(verb, *arguments, **options), "."


def joined(messages: Iterable[Words], separator: str) -> Words:
    return tuple(word for message in messages for word in (separator, *message))[1:]


def as_argument(text: str) -> str:
    """A space keeps a leading dash from being read as an option."""
    return f" {text}" if text.startswith("-") else text
