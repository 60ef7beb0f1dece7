"""House rules: figures of a rulebook that a GM may change. Each kind knows what it accepts, and what that means."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import Generic, TypeVar

from attrs import frozen

from ledger.errors import InputError
from ledger.events.campaign import RuleValue
from projections.basics import limits
from projections.basics.formulas import Formula, formula
from projections.basics.names import pick

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)

# How a rule that is switched off is typed and stored.
NONE = "none"


@frozen(eq=False)
class HouseRule(ABC, Generic[T]):
    key: str
    # It completes "the house rule for ...".
    title: str
    about: str

    @abstractmethod
    def checked(self, value: RuleValue) -> RuleValue:
        """Checks a value that a GM gave, and returns it as it is to be stored."""

    @abstractmethod
    def meaning(self, stored: RuleValue) -> T: ...

    def in_words(self, stored: RuleValue) -> str:
        return rule_text(stored)


@frozen(eq=False)
class WholeNumber(HouseRule[int]):
    least: int = 0
    most: int = limits.AMOUNT
    # Another rule that this one may not exceed.
    up_to: "WholeNumber | None" = None

    def checked(self, value: RuleValue) -> RuleValue:
        return limits.checked_number(value, least=self.least, most=self.most)

    def meaning(self, stored: RuleValue) -> int:
        return int(stored)


@frozen(eq=False)
class Cap(HouseRule[int | None]):
    most: int

    def checked(self, value: RuleValue) -> RuleValue:
        return value if value == NONE else limits.checked_number(value, least=1, most=self.most)

    def meaning(self, stored: RuleValue) -> int | None:
        return None if stored == NONE else int(stored)


@frozen(eq=False)
class Factor(HouseRule[Fraction]):
    most: int = 100

    def checked(self, value: RuleValue) -> RuleValue:
        if isinstance(value, bool | str) or not 0 <= value <= self.most:
            raise InputError(f'"{value}" is not a factor from 0 to {self.most}. Write it as in 0.5.')
        return int(value) if value == int(value) else value

    def meaning(self, stored: RuleValue) -> Fraction:
        """An exact fraction, so that 100 × 0.29 rounds down to 29 and not to 28."""
        return Fraction(str(stored))


@frozen(eq=False)
class Choice(HouseRule[E]):
    _options: type[E]

    def checked(self, value: RuleValue) -> RuleValue:
        return pick(str(value), map(str, self._options), "value")

    def meaning(self, stored: RuleValue) -> E:
        return self._options(str(stored))

    def in_words(self, stored: RuleValue) -> str:
        return str(stored).replace("-", " ")


class Switch(HouseRule[bool]):
    def checked(self, value: RuleValue) -> RuleValue:
        if not isinstance(value, bool):
            raise InputError(f'There is no value "{value}". Write yes or no.')
        return value

    def meaning(self, stored: RuleValue) -> bool:
        return bool(stored)


@frozen(eq=False)
class Arithmetic(HouseRule[Formula | None]):
    _names: Sequence[str]

    def checked(self, value: RuleValue) -> RuleValue:
        if (formula := self.meaning(value)) is None:
            return NONE
        formula.require_names(self._names)
        return formula.text

    def meaning(self, stored: RuleValue) -> Formula | None:
        if str(stored).lower() == NONE:
            return None
        return formula(str(stored))


def rule_text(value: RuleValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, str) else f"{value:,}"
