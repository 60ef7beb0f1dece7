"""Dice. They are rolled when a command is decided and never in a fold."""

import random
import re

from attrs import evolve, frozen

from ledger.errors import InputError
from projections.rules import limits

TERM = re.compile(r"([+-])(?:([0-9]{0,15})d([0-9]{1,15})|([0-9]{1,15}))")


@frozen
class Dice:
    count: int
    faces: int
    plus: int = 0

    @classmethod
    def read(cls, text: str) -> "Dice":
        """One kind of die and any whole numbers, in any order: 4+1D8 and 1d8+4 are the same."""
        terms = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower().replace("−", "-").replace("–", "-"))
        terms = terms if terms.startswith(("+", "-")) else f"+{terms}"
        found = TERM.findall(terms)
        rolled = [(sign, count, faces) for sign, count, faces, _ in found if faces]
        if TERM.sub("", terms) or len(rolled) > 1 or any(sign == "-" for sign, _, _ in rolled):
            raise InputError(f'"{text[:40]}" is not dice. Write one kind of die and a number, as in 4+1D8.')
        plus = limits.checked_number(sum(int(sign + number) for sign, _, _, number in found if number))
        if not rolled:
            return cls(0, 1, plus)
        _, count, faces = rolled[0]
        return cls(
            limits.checked_number(int(count or 1), "number of dice", 1, limits.DICE),
            limits.checked_number(int(faces), "number of faces", 1, limits.FACES),
            plus,
        )

    def __str__(self) -> str:
        if not self.count:
            return str(self.plus)
        return f"{self.count}d{self.faces}{f'{self.plus:+}' if self.plus else ''}"

    def raised(self, bonus: int) -> "Dice":
        return evolve(self, plus=self.plus + bonus)

    def can_show(self, total: int) -> bool:
        return self.count <= total <= self.count * self.faces

    def roll(self, given: int | None = None, kept: int | None = None) -> int:
        """The dice alone: as the GM gave them, else as in the entry being replaced, else rolled now."""
        if given is not None and not self.can_show(limits.checked_number(given, "roll")):
            raise InputError(
                f"{self.count}d{self.faces} cannot show {given:,}. "
                f"Give the dice alone, from {self.count} to {self.count * self.faces:,}."
            )
        for total in (given, kept):
            if total is not None and self.can_show(total):
                return total
        return sum(random.randint(1, self.faces) for _ in range(self.count))


D4 = Dice(1, 4)
D20 = Dice(1, 20)
