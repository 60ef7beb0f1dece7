"""Whole-number arithmetic that a GM writes. Python's parser reads it, and only what is listed here is worked out."""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import TypeGuard, cast

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.dice import KIND, TYPESET, Dice, Throw
from projections.basics.names import key_of, pick, tidy

LENGTH = 1_000
DEPTH = 100
# A step on the way to a result may exceed the largest amount, up to this. Larger numbers would be slow.
LARGEST_STEP = limits.AMOUNT**2
UNKNOWN = "?"

ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
SIGNS: dict[type, Callable[[int], int]] = {ast.USub: operator.neg, ast.UAdd: operator.pos, ast.Not: operator.not_}
# How far each comparison is from being true.
GAPS: dict[type, Callable[[int, int], int]] = {
    ast.LtE: lambda left, right: left - right,
    ast.Lt: lambda left, right: left - right + 1,
    ast.GtE: lambda left, right: right - left,
    ast.Gt: lambda left, right: right - left + 1,
    ast.Eq: lambda left, right: abs(left - right),
    ast.NotEq: operator.eq,
}
OPPOSITES: dict[type, type] = {ast.LtE: ast.Gt, ast.Lt: ast.GtE, ast.Eq: ast.NotEq}
OPPOSITES |= {other: one for one, other in OPPOSITES.items()}
FUNCTIONS: dict[str, Callable[[list[int]], int]] = {"min": min, "max": max, "abs": lambda one: abs(one[0])}
OWN_WORDS = ("and", "or", "not", "if", "else", *FUNCTIONS)
WORD = re.compile(r"\b[^\W\d]\w*")
# Such as Might, current.HP or target.current.HP.
NAME = re.compile(r"\b[^\W\d]\w*(?:\.[^\W\d]\w*)*")
# Dice come after their count, which is a number or something in brackets.
DICE = re.compile(rf"(?:\b(?P<count>[0-9]+)|(?<=\))){KIND}(?![\w.])", re.IGNORECASE)
THOUSANDS = re.compile(r"\b[1-9][0-9]{0,2}(?:,[0-9]{3})+\b")


ALLOWED = "Use whole numbers, names, + - * // %, comparisons, and, or, not, A if C else B, min, max and abs."

# What a name stands for: a number, a table, or nothing.
Number = int | Sequence[int] | None
# Looks up a name, given as its `symbol_of`.
Numbers = Callable[[str], Number]
# Dice in a formula, and whether they are added or taken away.
SignedDice = tuple[ast.BinOp, int]


def symbol_of(name: str) -> str:
    """The form in which formulas compare names: "Hit Points" becomes hit_points."""
    return re.sub("[ -]", "_", key_of(name))


class Formula:
    def __init__(self, text: str) -> None:
        self.text = limits.checked_text(tidy(text) if len(text) <= limits.NOTE else text, LENGTH, "formula").translate(
            TYPESET
        )
        self._dice = {f"_d{index}": found for index, found in enumerate(DICE.finditer(self.text))}
        words = NAME.findall(DICE.sub(" ", self.text))
        self.names = list(dict.fromkeys(word for word in words if word.lower() not in OWN_WORDS))
        # Names are replaced by stand-ins before Python parses the text, so a stat may be called "def" or "in".
        self._symbols = {f"_{index}": symbol_of(name) for index, name in enumerate(self.names)}
        # 2d6 is parsed as 2 ** _d0, which binds as tightly as dice do.
        stand_ins = iter(self._dice)
        self._tree = _parsed(
            self._reworded(
                lambda name: f"_{self.names.index(name)}", lambda dice: f"{dice['count'] or ''} ** {next(stand_ins)}"
            ),
            as_written=self.text,
        )
        for node in filter(_is_dice, ast.walk(self._tree)):
            self._throw(node, None)

    @property
    def symbols(self) -> list[str]:
        return list(self._symbols.values())

    @property
    def has_dice(self) -> bool:
        return bool(self._dice)

    def require_names(self, known: Iterable[str], tables: Iterable[str] = (), *, may_roll: bool = False) -> None:
        """Refuses unknown names and ambiguous text in a new formula. Stored formulas are not checked again."""
        self._require_one_reading()
        if self.has_dice and not may_roll:
            raise InputError("This formula cannot roll dice. Record the roll as a number of its own.")
        _require_one_total(self._tree)
        nodes = list(ast.walk(self._tree))
        looked_up = [node.value for node in nodes if isinstance(node, ast.Subscript)]
        numbers, rows = ({symbol_of(name): re.sub("[ -]", "_", name) for name in each} for each in (known, tables))
        for node in (each for each in nodes if isinstance(each, ast.Name) and each.id in self._symbols):
            name, symbol = self.names[int(node.id[1:])], self._symbols[node.id]
            if node in looked_up:
                pick(rows.get(symbol, name), rows.values(), "table")
            elif symbol in rows:
                raise InputError(f"{name} is a table. Say which of its numbers, as in {name}[level].")
            elif symbol not in numbers:
                alike = [each for each in numbers.values() if each.count(".") == name.count(".")]
                pick(name, alike or numbers.values(), "name")

    def _require_one_reading(self) -> None:
        if any(
            isinstance(node, ast.Name) and node.id not in (*self._symbols, *self._dice, *FUNCTIONS)
            for node in ast.walk(self._tree)
        ):
            sign = next(each for each in self.text if not each.isascii() and not re.match(r"\w", each))
            raise InputError(f'"{sign}" means nothing in a formula. To multiply, write *.')
        for found in THOUSANDS.finditer(self.text):
            digits = found[0].replace(",", "")
            with suppress(InputError):
                # If one number would leave too few arguments, as in max(1,100), the comma must separate two.
                if ",0" not in found[0]:
                    Formula(self.text[: found.start()] + digits + self.text[found.end() :])
                break
        else:
            return
        raise InputError(
            f'"{found[0]}" could be one number or several. Write {digits}, or put a space after the comma.'
        )

    def dice(self, numbers: Numbers) -> Dice:
        """The dice that the formula throws, given these numbers."""
        return Dice.of(self._throw(node, numbers)._replace(times=sign) for node, sign in self._thrown(numbers))

    def _throw(self, node: ast.BinOp, numbers: Numbers | None) -> Throw:
        """Without `numbers`, a count that is itself a formula is taken to be the largest allowed."""
        if isinstance(node.left, ast.Constant):
            count = limits.checked_number(node.left.value, "number of dice", 1, limits.DICE)
            return Throw.found(self._dice[_stand_in(node)], count)
        throw = Throw.found(self._dice[_stand_in(node)], limits.DICE)
        return throw._replace(dice=max(0, self._value(node.left, numbers))) if numbers else throw

    def _thrown(self, numbers: Numbers) -> list[SignedDice]:
        """The dice that are thrown, with signs relative to the first, which is always positive."""
        thrown = sorted(self._dice_in(self._tree, numbers, 1), key=lambda each: -each[1])
        return [(node, sign * thrown[0][1]) for node, sign in thrown]

    def _dice_in(self, node: ast.expr, numbers: Numbers, sign: int) -> Iterator[SignedDice]:
        match node:
            case _ if _is_dice(node):
                yield node, sign
            case ast.IfExp(test, then, otherwise) if not _has_dice(test):
                yield from self._dice_in(then if self._value(test, numbers) else otherwise, numbers, sign)
            case ast.BinOp(left, ast.Sub(), right):
                yield from self._dice_in(left, numbers, sign)
                yield from self._dice_in(right, numbers, -sign)
            case _:
                is_negated = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
                for part in _parts(node):
                    yield from self._dice_in(part, numbers, -sign if is_negated else sign)

    def value(self, numbers: Numbers, roll: int = 0) -> int | None:
        """None if it divides by zero, exceeds the limits, or uses a name that has no value."""
        try:
            result = self._value(self._tree, self._with_roll(numbers, roll) if self._dice else numbers)
        except ArithmeticError:
            return None
        return result if abs(result) <= limits.AMOUNT else None

    def _with_roll(self, numbers: Numbers, roll: int) -> Numbers:
        """Gives the whole roll to the first dice and 0 to the rest. That is safe because dice are only ever added."""
        shown = dict.fromkeys(self._dice, 0) | {_stand_in(node): roll for node, _ in self._thrown(numbers)[:1]}
        return lambda symbol: shown[symbol] if symbol in shown else numbers(symbol)

    def shortfall(self, numbers: Numbers) -> int:
        """How far it is from being true. 0 if it is true, or has no value."""
        try:
            return self._shortfall(self._tree, numbers)
        except ArithmeticError:
            return 0

    def gaps(self, numbers: Numbers) -> dict[object, int]:
        """How far each comparison is from the result that would help to make the formula true."""
        return dict(self._gaps(self._tree, numbers, wanted=True))

    def _gaps(self, node: ast.expr, numbers: Numbers, *, wanted: bool) -> Iterator[tuple[object, int]]:
        with suppress(ArithmeticError):
            match node:
                case ast.BoolOp(_, parts):
                    for part in parts:
                        yield from self._gaps(part, numbers, wanted=wanted)
                case ast.UnaryOp(ast.Not(), operand):
                    yield from self._gaps(operand, numbers, wanted=not wanted)
                case ast.IfExp(test, then, otherwise):
                    yield from self._gaps(then if self._value(test, numbers) else otherwise, numbers, wanted=wanted)
                case ast.Compare(first, ops, others):
                    sides = pairwise(self._value(each, numbers) for each in (first, *others))
                    for index, (op, pair) in enumerate(zip(ops, sides, strict=True)):
                        yield (node, index), max(0, GAPS[type(op) if wanted else OPPOSITES[type(op)]](*pair))
                case _:
                    yield node, int(bool(self._value(node, numbers)) != wanted)

    def filled_in(self, numbers: Numbers, roll: int | None = None, *, only_known: bool = False) -> str:
        """The text with numbers in place of names. A roll replaces simple dice, and is otherwise added at the end."""

        def figure(name: str) -> str:
            number = numbers(symbol_of(name))
            return _figure(number) if isinstance(number, int) else name if number or only_known else UNKNOWN

        if roll is None or not self._dice:
            return self._reworded(figure, lambda dice: dice[0])
        if len(self._dice) == 1 and self._dice["_d0"]["count"]:
            return self._reworded(figure, lambda dice: _figure(roll))
        return f"{self.filled_in(numbers)} with {roll:,} rolled"

    def _reworded(self, reword: Callable[[str], str], reword_dice: Callable[[re.Match[str]], str]) -> str:
        def between(start: int, end: int | None) -> str:
            return NAME.sub(
                lambda word: reword(word[0]) if word[0] in self.names else word[0].lower(), self.text[start:end]
            )

        text, end = "", 0
        for dice in self._dice.values():
            text, end = text + between(end, dice.start()) + reword_dice(dice), dice.end()
        return text + between(end, None)

    def _value(self, node: ast.expr, numbers: Numbers) -> int:
        result: object
        match node:
            case ast.Constant(int(number)):
                result = number
            case ast.Name(stand_in):
                result = numbers(self._symbols.get(stand_in, ""))
            case ast.BinOp(_, ast.Pow(), ast.Name(stand_in)):
                result = numbers(stand_in)
            case ast.Subscript(ast.Name(stand_in), index):
                table, row = numbers(self._symbols.get(stand_in, "")), self._value(index, numbers)
                result = (table[min(row, len(table)) - 1] if row > 0 else 0) if isinstance(table, Sequence) else None
            case ast.BinOp(left, op, right):
                result = ARITHMETIC[type(op)](self._value(left, numbers), self._value(right, numbers))
            case ast.UnaryOp(op, operand):
                result = SIGNS[type(op)](self._value(operand, numbers))
            case ast.BoolOp(op, parts):
                for part in parts:
                    if bool(result := self._value(part, numbers)) == isinstance(op, ast.Or):
                        break
            case ast.IfExp(test, then, otherwise):
                result = self._value(then if self._value(test, numbers) else otherwise, numbers)
            case ast.Call(ast.Name(function), arguments):
                result = FUNCTIONS[function]([self._value(each, numbers) for each in arguments])
            case _:
                result = not self._shortfall(node, numbers)
        if not isinstance(result, int) or abs(result) > LARGEST_STEP:
            raise ArithmeticError
        return int(result)

    def _shortfall(self, node: ast.expr, numbers: Numbers) -> int:
        match node:
            case ast.Compare(first, ops, others):
                sides = pairwise(self._value(each, numbers) for each in (first, *others))
                return sum(max(0, GAPS[type(op)](*pair)) for op, pair in zip(ops, sides, strict=True))
            case ast.BoolOp(ast.And(), parts):
                return sum(self._shortfall(part, numbers) for part in parts)
        return int(not self._value(node, numbers))


@lru_cache(maxsize=4096)
def formula(text: str) -> Formula:
    return Formula(text)


def _figure(number: int) -> str:
    return f"({int(number)})" if number < 0 else str(int(number))


def _parsed(text: str, as_written: str) -> ast.expr:
    if re.search("(?<!/)/(?!/)|÷", text):
        raise InputError("A formula divides with //, which rounds down.")
    if "**" in as_written:
        raise InputError(f"The formula holds more than arithmetic. {ALLOWED}")
    try:
        with warnings.catch_warnings(action="error"):
            # A # would hide the rest of the line from the parser.
            tree = ast.parse(text.replace("#", "?"), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise InputError(f"The formula cannot be read. {ALLOWED}") from None
    _require_arithmetic(tree, 1)
    return tree


def _is_dice(node: ast.AST) -> TypeGuard[ast.BinOp]:
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow) and isinstance(node.right, ast.Name)


def _stand_in(dice: ast.BinOp) -> str:
    return cast(ast.Name, dice.right).id


def _has_dice(node: ast.AST) -> bool:
    return any(map(_is_dice, ast.walk(node)))


def _require_one_total(node: ast.expr, *, is_summed: bool = False) -> None:
    """Refuses dice that are not simply added up. A GM gives one total for them all, which must settle the result."""
    rolling = [] if _is_dice(node) else [part for part in _parts(node) if _has_dice(part)]
    is_choice = isinstance(node, ast.IfExp) and node.test not in rolling
    is_sum = isinstance(getattr(node, "op", None), ast.Add | ast.Sub | ast.USub | ast.UAdd)
    if not (is_sum or is_choice) and len(rolling) > (0 if is_summed else 1):
        raise InputError("Its dice count in different ways, so their total would not settle it. Add them up first.")
    for part in rolling:
        _require_one_total(part, is_summed=is_summed or (is_sum and len(rolling) > 1))


def _require_arithmetic(node: ast.expr, depth: int) -> None:
    if depth > DEPTH:
        raise InputError(f"A formula can be {DEPTH} steps deep. Split it in two.")
    for part in _parts(node):
        _require_arithmetic(part, depth + 1)


def _parts(node: ast.expr) -> list[ast.expr]:
    match node:
        case ast.Constant(number) if type(number) is int:
            limits.checked_number(number)
            return []
        case ast.Name(name) if name not in FUNCTIONS:
            return []
        case ast.BinOp(count) if _is_dice(node) and not _has_dice(count):
            return [count]
        case ast.Subscript(ast.Name(name), index) if name not in FUNCTIONS:
            return [index]
        case ast.BinOp(left, op, right) if type(op) in ARITHMETIC:
            return [left, right]
        case ast.UnaryOp(sign, operand) if type(sign) in SIGNS:
            return [operand]
        case ast.BoolOp(_, parts):
            return parts
        case ast.Compare(first, ops, others) if all(type(each) in GAPS for each in ops):
            return [first, *others]
        case ast.IfExp(test, then, otherwise):
            return [test, then, otherwise]
        case ast.Call(ast.Name("abs"), [_] as parts, []) | ast.Call(ast.Name("min" | "max"), [_, _, *_] as parts, []):
            return parts
    raise InputError(f"The formula holds more than arithmetic. {ALLOWED}")
