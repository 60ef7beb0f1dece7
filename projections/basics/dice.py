"""Dice. They are rolled when a command is decided and never in a fold."""

import random
import re
from collections import Counter

from attrs import evolve, frozen

from ledger.errors import InputError
from projections.basics import limits

TERM = re.compile(r"([+-])(?:([0-9]{0,15})d([0-9]{1,15})|([0-9]{1,15}))")


@frozen
class Dice:
    # The faces of each die, the largest first.
    faces: tuple[int, ...] = ()
    plus: int = 0

    @classmethod
    def read(cls, text: str) -> "Dice":
        """Dice and whole numbers, in any order: 2+1D4+1D8 and 1d8+1d4+2 are the same."""
        terms = re.sub(r"\s*([+-])\s*", r"\1", text.strip().lower().replace("−", "-").replace("–", "-"))
        terms = terms if terms.startswith(("+", "-")) else f"+{terms}"
        found = TERM.findall(terms)
        if TERM.sub("", terms) or any(faces and sign == "-" for sign, _, faces, _ in found):
            raise InputError(f'"{text[:40]}" is not dice. Add up dice and a number, as in 1d8+1d4+2.')
        dice: list[int] = []
        for count, faces in ((int(count or 1), int(faces)) for _, count, faces, _ in found if faces):
            limits.checked_number(count and count + len(dice), "number of dice", 1, limits.DICE)
            dice += [limits.checked_number(faces, "number of faces", 1, limits.FACES)] * count
        plus = limits.checked_number(sum(int(sign + number) for sign, _, _, number in found if number))
        return cls(tuple(sorted(dice, reverse=True)), plus)

    def __str__(self) -> str:
        dice = "+".join(f"{count}d{faces}" for faces, count in Counter(self.faces).items())
        return f"{dice}{f'{self.plus:+}' if self.plus else ''}" if dice else str(self.plus)

    @property
    def count(self) -> int:
        return len(self.faces)

    def raised(self, bonus: int) -> "Dice":
        return evolve(self, plus=self.plus + bonus)

    def can_show(self, total: int) -> bool:
        return self.count <= total <= sum(self.faces)

    def roll(self, given: int | None = None, kept: int | None = None) -> int:
        """The dice alone: as the GM gave them, else as in the entry being replaced, else rolled now."""
        if given is not None and not self.can_show(limits.checked_number(given, "roll")):
            raise InputError(
                f"{Dice(self.faces)} cannot show {given:,}. "
                f"Give the dice alone, from {self.count} to {sum(self.faces):,}."
            )
        for total in (given, kept):
            if total is not None and self.can_show(total):
                return total
        return sum(random.randint(1, faces) for faces in self.faces)


D4 = Dice((4,))
D20 = Dice((20,))
