"""House rules: figures of a rulebook that a GM may change. Each kind knows what it accepts, and what that means."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from fractions import Fraction
from typing import Generic, TypeVar

from ledger.errors import InputError
from ledger.events.campaign import RuleValue
from projections.basics import limits
from projections.basics.formulas import Formula, formula
from projections.basics.names import pick

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)

# How a rule that is switched off is typed and stored.
NONE = "none"


class HouseRule(ABC, Generic[T]):
    def __init__(self, key: str, title: str, about: str) -> None:
        self.key = key
        # As a player reads it: "the house rule for ...".
        self.title = title
        self.about = about

    @abstractmethod
    def checked(self, value: RuleValue) -> RuleValue:
        """As it is to be stored."""

    @abstractmethod
    def meaning(self, stored: RuleValue) -> T: ...

    def in_words(self, stored: RuleValue) -> str:
        return rule_text(stored)


class WholeNumber(HouseRule[int]):
    def __init__(
        self,
        key: str,
        title: str,
        about: str,
        least: int = 0,
        most: int = limits.AMOUNT,
        up_to: "WholeNumber | None" = None,
    ) -> None:
        super().__init__(key, title, about)
        self.least, self.most = least, most
        # Another rule that this one may not exceed.
        self.up_to = up_to

    def checked(self, value: RuleValue) -> RuleValue:
        return limits.checked_number(value, least=self.least, most=self.most)

    def meaning(self, stored: RuleValue) -> int:
        return int(stored)


class Cap(HouseRule[int | None]):
    def __init__(self, key: str, title: str, about: str, most: int) -> None:
        super().__init__(key, title, about)
        self.most = most

    def checked(self, value: RuleValue) -> RuleValue:
        return value if value == NONE else limits.checked_number(value, least=1, most=self.most)

    def meaning(self, stored: RuleValue) -> int | None:
        return None if stored == NONE else int(stored)


class Factor(HouseRule[Fraction]):
    def __init__(self, key: str, title: str, about: str, most: int = 100) -> None:
        super().__init__(key, title, about)
        self.most = most

    def checked(self, value: RuleValue) -> RuleValue:
        if isinstance(value, bool | str) or not 0 <= value <= self.most:
            raise InputError(f'"{value}" is not a factor from 0 to {self.most}. Write it as in 0.5.')
        return int(value) if value == int(value) else value

    def meaning(self, stored: RuleValue) -> Fraction:
        """Exact, so that 100 × 0.29 rounds down to 29."""
        return Fraction(str(stored))


class Choice(HouseRule[E]):
    def __init__(self, key: str, title: str, about: str, options: type[E]) -> None:
        super().__init__(key, title, about)
        self._options = options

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


class Arithmetic(HouseRule[Formula | None]):
    def __init__(self, key: str, title: str, about: str, names: Sequence[str]) -> None:
        super().__init__(key, title, about)
        self._names = names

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
