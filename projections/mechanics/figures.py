"""Numbers that a catalog may write as dice or as a formula, and how they are worked out for somebody."""

import re
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from typing import Annotated, Any

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.dice import Dice
from projections.basics.formulas import Number, formula
from projections.basics.strict import Name, text_or_number
from projections.engine.character import Character

# Dice with no count, such as d6. A bare d20 is not matched: in a formula it names the die thrown for each target.
BARE_DICE = re.compile(r"(?<![\w.)])(?=d(?!20\b)(?:[0-9]+\b|%|f\b))", re.IGNORECASE)


def formula_text(written: object) -> str:
    return formula(BARE_DICE.sub("1", text_or_number(written))).text


def figure_text(written: object) -> str:
    """Reads dice or a formula. Plain dice get one standard spelling."""
    text = text_or_number(written)
    try:
        return str(Dice.read(text))
    except InputError:
        if not (worked := formula(formula_text(text))).symbols:
            worked.dice(lambda symbol: None)
        return worked.text


def figure(least: int = -limits.AMOUNT, *, may_roll: bool = True) -> Callable[[object], int | str]:
    def read(written: object) -> int | str:
        if type(written) is int:
            return limits.checked_number(written, least=least)
        if formula(text := figure_text(written)).has_dice and not may_roll:
            raise InputError("it cannot be dice. Give a number or a formula.")
        return text

    return read


def plain_dice(written: object) -> str:
    dice = Dice.read(text_or_number(written))
    dice.worth(1)
    return str(dice)


def _healing(written: object) -> str:
    if re.fullmatch("-[0-9]+", text := figure_text(written)):
        raise InputError("it cannot be below 0.")
    return text


Figure = Annotated[Any, figure()]
Tally = Annotated[Any, figure(1)]
Fixed = Annotated[Any, figure(0, may_roll=False)]
Limit = Annotated[int | str | None, figure(1, may_roll=False)]
PlainDice = Annotated[Any, plain_dice]
Harm = Annotated[str | None, figure_text]
Condition = Annotated[str | None, formula_text]
Healing = Mapping[Name, Annotated[Any, _healing]]


class Reckoning:
    """Works out figures with a user's numbers, and keeps the working."""

    def __init__(self, user: Character, name: str, target: Character | None = None, **more: int) -> None:
        self._user, self._name, self._target, self._more = user, name, target or user, more
        # What the dice showed, without bonuses.
        self.roll: int | None = None
        self._steps: list[str] = []

    def number(self, symbol: str) -> Number:
        if symbol.startswith("target."):
            return self._target.number(symbol.removeprefix("target."))
        own = self._user.number(symbol)
        return self._more.get(symbol) if own is None else own

    def dice_in(self, figures: Iterable[int | str]) -> Dice:
        rolling = [each for text in figures if isinstance(text, str) and (each := formula(text)).has_dice]
        if len(rolling) > 1:
            raise InputError(f"{self._name} would throw dice for both {rolling[0].text} and {rolling[1].text}.")
        try:
            return rolling[0].dice(self.number) if rolling else Dice()
        except ArithmeticError:
            raise self._no_value(rolling[0].text) from None

    def amount(
        self, label: str, figure: int | str, least: int = -limits.AMOUNT, *, dice_times: int | None = None
    ) -> int:
        """Works out a figure, and adds it to the working if it uses any names.

        `dice_times` multiplies the roll of an attack, whose dice always appear in the working.
        """
        if isinstance(figure, int):
            return figure
        worked, roll = formula(figure), (self.roll or 0) * (dice_times or 1)
        if (amount := worked.value(self.number, roll)) is None:
            raise self._no_value(figure)
        if worked.symbols or (dice_times and worked.has_dice):
            doubled = f" ({self.roll:,} rolled × {dice_times})" if (dice_times or 1) > 1 and self.roll else ""
            steps = dict.fromkeys([worked.text, worked.filled_in(self.number, roll), f"{amount}"])
            self._steps.append(f"{label} {' = '.join(steps)}{doubled}" + f", so {least}" * (amount < least))
        return max(least, amount)

    def amounts(self, figures: Mapping[str, int | str], least: int = -limits.AMOUNT) -> dict[str, int]:
        return {key: self.amount(key, each, least) for key, each in figures.items()}

    def holds(self, condition: str, if_so: str, if_not: str = "") -> bool:
        """Tests a condition, and adds `if_so` or `if_not` to the working."""
        worked = formula(condition)
        if (value := worked.value(self.number, self.roll or 0)) is None:
            raise self._no_value(condition)
        if verdict := if_so if value else if_not:
            self._steps.append(f"{worked.filled_in(self.number, self.roll)}: {verdict}")
        return bool(value)

    def afresh(self) -> "Reckoning":
        """A copy with the same numbers and roll, and no working yet."""
        other = copy(self)
        other._steps = []
        return other

    def working(self) -> str | None:
        """Returns the steps since the last call, and clears them."""
        steps, self._steps = self._steps, []
        return "; ".join(steps) or None

    def _no_value(self, figure: str) -> InputError:
        filled_in = formula(figure).filled_in(self.number)
        return InputError(f"{self._name} cannot be worked out for {self._user.name}: {figure} is {filled_in}.")


def value_for(character: Character, figure: int | str) -> int:
    """Works out a figure for a fold or a sheet, which cannot refuse. A formula with no value gives 0."""
    return figure if isinstance(figure, int) else max(0, formula(figure).value(character.number) or 0)
