"""How a field of a record that people write says what it accepts: Annotated[str, one_of(...)]."""

from collections.abc import Callable, Sequence
from typing import Annotated

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.names import pick

Name = Annotated[str, limits.checked_name]
Count = Annotated[int, lambda number: limits.checked_number(number, least=0)]


def one_of(options: Sequence[str], noun: str) -> Callable[[str], str]:
    return lambda text: pick(text, options, noun)


def between(least: int, most: int) -> Callable[[int], int]:
    return lambda number: limits.checked_number(number, least=least, most=most)


def text_or_number(value: object) -> str:
    """For dice and formulas, either of which may be a bare number."""
    if type(value) not in (str, int):
        raise InputError(f"{value!r:.40} should be a whole number, or text in quotes.")
    return str(value)


def key_in_file(field_name: str) -> str:
    """Python does not allow a field to be called `class`."""
    return "class" if field_name == "class_name" else field_name
