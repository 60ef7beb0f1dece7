"""Dice. They are rolled when a command is decided and never in a fold."""

import random
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from attrs import evolve, frozen

from ledger.errors import InputError
from projections.basics import limits

TYPESET = str.maketrans("−–—×", "---*")
# What follows the count: d6, d%, dF, d6! or d20kh1.
KIND = r"d(?P<faces>[0-9]{1,15}|%|f)(?P<explodes>!(?!=))?(?:k(?P<end>[hl]?)(?P<kept>[0-9]{1,15}))?"
TERM = re.compile(
    rf"(?P<sign>[+-])(?:(?P<count>[0-9]{{0,15}}){KIND}(?:[*x](?P<times>[0-9]{{1,15}}))?|(?P<number>[0-9]{{1,15}}))"
)
# How often one die can be thrown again.
EXPLOSIONS = 20
FUDGE = 0


class Throw(NamedTuple):
    """Dice of one kind, such as 4d6kh3."""

    dice: int
    # `FUDGE` for a die that shows -1, 0 or 1.
    faces: int
    explodes: bool = False
    # How many dice count: the highest ones, or the lowest if it is negative. 0 is all of them.
    keeps: int = 0
    # The multiplier. It is negative for dice that are subtracted.
    times: int = 1

    @classmethod
    def found(cls, found: re.Match[str], dice: int) -> "Throw":
        """Reads a match of `KIND`."""
        written = found["faces"].lower().replace("%", "100")
        faces = FUDGE if written == "f" else limits.checked_number(int(written), "number of faces", 1, limits.FACES)
        if found["explodes"] and faces < 2:
            raise InputError("Only a die with two numbered faces or more can explode.")
        keeps = limits.checked_number(int(found["kept"]), "number of dice kept", 1, dice) if found["kept"] else 0
        return cls(dice, faces, bool(found["explodes"]), -keeps if (found["end"] or "").lower() == "l" else keeps)

    def __str__(self) -> str:
        kept = f"k{'h' if self.keeps > 0 else 'l'}{abs(self.keeps)}" * bool(self.keeps)
        times = f"*{abs(self.times)}" * (abs(self.times) != 1)
        return f"{self.dice}d{self.faces or 'F'}{'!' * self.explodes}{kept}{times}"

    @property
    def sign(self) -> int:
        return -1 if self.times < 0 else 1

    @property
    def bounds(self) -> tuple[int, int]:
        counted = min(self.dice, abs(self.keeps) or self.dice)
        if self.faces == FUDGE:
            return -counted, counted
        return counted, counted * self.faces * (1 + EXPLOSIONS * self.explodes)

    def thrown(self) -> list[int]:
        """Rolls the dice, and returns each one's total with its explosions."""
        return [self._one_die() for _ in range(self.dice)]

    def _one_die(self) -> int:
        if self.faces == FUDGE:
            return random.randint(-1, 1)
        shown = [random.randint(1, self.faces)]
        while self.explodes and shown[-1] == self.faces and len(shown) <= EXPLOSIONS:
            shown.append(random.randint(1, self.faces))
        return sum(shown)

    def kept_of(self, shown: Iterable[int]) -> list[int]:
        return sorted(shown, reverse=self.keeps > 0)[: abs(self.keeps) or None]


@frozen
class Dice:
    throws: tuple[Throw, ...] = ()
    plus: int = 0

    @classmethod
    def read(cls, text: str) -> "Dice":
        """Dice and whole numbers, in any order: 2+1D4+1D8 and 1d8+1d4+2 are the same."""
        terms = re.sub(r"\s*([+*-])\s*", r"\1", text.strip().lower().translate(TYPESET))
        terms = terms if terms.startswith(("+", "-")) else f"+{terms}"
        if TERM.sub("", terms):
            raise InputError(f'"{text[:40]}" is not dice. Write them as in 1d8+1d4+2, 4d6kh3, 2d6!, d%, 4dF or 3d6*10.')
        throws, plus = [], 0
        for found in TERM.finditer(terms):
            sign = -1 if found["sign"] == "-" else 1
            if found["number"]:
                plus += sign * int(found["number"])
                continue
            dice = limits.checked_number(int(found["count"] or 1), "number of dice", 1, limits.DICE)
            times = limits.checked_number(int(found["times"] or 1), "multiplier", 1, limits.FACES**2)
            throws.append(Throw.found(found, dice)._replace(times=sign * times))
        if throws and all(each.sign < 0 for each in throws):
            raise InputError(f'"{text[:40]}" only takes dice away. Add some too, as in 2d6-1d4.')
        return cls.of(throws, limits.checked_number(plus))

    @classmethod
    def of(cls, throws: Iterable[Throw], plus: int = 0) -> "Dice":
        """Merges throws of the same kind, and puts the largest dice first."""
        alike, others = Counter[Throw](), []
        for each in throws:
            if each.keeps:
                others.append(each)
            else:
                alike[each._replace(dice=0)] += each.dice
        merged = [*others, *(kind._replace(dice=dice) for kind, dice in alike.items() if dice)]
        limits.checked_number(sum(each.dice for each in merged), "number of dice", 0, limits.DICE)
        return cls(tuple(sorted(merged, key=lambda each: (-each.sign, -each.faces))), plus)

    def __str__(self) -> str:
        dice = "".join(f"{'+' if each.sign > 0 else '-'}{each}" for each in self.throws).removeprefix("+")
        return f"{dice}{f'{self.plus:+}' if self.plus else ''}" if dice else str(self.plus)

    @property
    def count(self) -> int:
        return sum(each.dice for each in self.throws)

    @property
    def alone(self) -> "Dice":
        """The same dice with no bonus and no multiplier."""
        return Dice(tuple(each._replace(times=each.sign) for each in self.throws))

    def raised(self, bonus: int) -> "Dice":
        return evolve(self, plus=self.plus + bonus)

    def worth(self, roll: int) -> int:
        """A roll of these dice times their multiplier."""
        if len({abs(each.times) for each in self.throws}) > 1:
            raise InputError(f"The dice of {self} are multiplied differently, so one total cannot stand for them.")
        return roll * abs(self.throws[0].times) if self.throws else 0

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the most that the dice can show, with no bonus or multiplier."""
        ends = [sorted(each.sign * end for end in each.bounds) for each in self.alone.throws]
        return sum(least for least, _ in ends), sum(most for _, most in ends)

    def can_show(self, total: int) -> bool:
        return self.bounds[0] <= total <= self.bounds[1]

    def roll(self, given: int | None = None, kept: int | None = None) -> int:
        """What the dice show: the total that the GM gave, or that of the entry being replaced, or a new roll."""
        if given is not None and not self.can_show(limits.checked_number(given, "roll")):
            least, most = self.bounds
            raise InputError(f"{self.alone} cannot show {given:,}. Give the dice alone, from {least} to {most:,}.")
        for total in (given, kept):
            if total is not None and self.can_show(total):
                return total
        return sum(each.sign * sum(each.kept_of(each.thrown())) for each in self.alone.throws)


D4 = Dice((Throw(1, 4),))
D20 = Dice((Throw(1, 20),))
