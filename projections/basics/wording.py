"""Small turns of phrase that sentences share."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from projections.basics.money import Money


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@lru_cache(maxsize=256)
def one(noun: str) -> str:
    """A noun with its article, such as "a delver", "an adventurer" or "a unicorn"."""
    return f"{'an' if re.match(r'(?!uni|use|eu|one)[aeiou]|heir|hono', noun, re.IGNORECASE) else 'a'} {noun}"


def listed(phrases: Iterable[str], last_link: str = "and") -> str:
    *first, last = list(phrases) or [""]
    return f"{', '.join(first)} {last_link} {last}" if first else last


def in_units(amount: int, unit: str) -> str:
    """Such as "600 XP", "50 Credits", "1 Credit" or "3 gp 5 sp"."""
    if isinstance(amount, Money):
        return str(amount)
    return counted(amount, unit if unit.endswith("ss") else unit.removesuffix("s"), unit)


def amounts(by_unit: Mapping[str, int]) -> str:
    """Such as "600 XP and 50 Credits". Zeros are left out."""
    return listed(in_units(amount, unit) for unit, amount in by_unit.items() if amount)


def signed(modifiers: Mapping[str, int]) -> str:
    return ", ".join(f"{key.replace('_', ' ')} {amount:+,}" for key, amount in modifiers.items())


def added(amount: int) -> str:
    """The next term of a sum: " + 3" or " - 3"."""
    return f" {'-' if amount < 0 else '+'} {abs(amount):,}"


def sentence(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:] + ("" if phrase.endswith((".", "!", "?")) else ".")


def first_few(phrases: Sequence[object], most: int) -> str:
    """Such as "Ada, Bo and 3 more"."""
    return listed([*map(str, phrases[:most]), *[f"{len(phrases) - most:,} more"] * (len(phrases) > most)])
