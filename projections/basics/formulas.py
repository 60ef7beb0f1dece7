"""Whole-number arithmetic that a GM writes. Python's parser reads it, and only what is listed here is worked out."""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.names import key_of, pick, tidy

LENGTH = 1_000
DEPTH = 100
# A step may pass the ledger's largest amount on its way to a result, but not by enough to cost time.
LARGEST_STEP = limits.AMOUNT**2
UNKNOWN = "?"
TYPESET = str.maketrans("−–—×", "---*")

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
THOUSANDS = re.compile(r"\b[1-9][0-9]{0,2}(?:,[0-9]{3})+\b")
ALLOWED = "Use whole numbers, names, + - * // %, comparisons, and, or, not, A if C else B, min, max and abs."

# Gives the number for a name, which comes as its `symbol_of`. None if it has none.
Numbers = Callable[[str], int | None]


def symbol_of(name: str) -> str:
    """Hit Points is hit_points, in any case."""
    return re.sub("[ -]", "_", key_of(name))


class Formula:
    def __init__(self, text: str) -> None:
        self.text = limits.checked_text(tidy(text), LENGTH, "formula").translate(TYPESET)
        self._names = list(dict.fromkeys(word for word in WORD.findall(self.text) if word.lower() not in OWN_WORDS))
        # Python sees only stand-ins, so a stat may be called def or in.
        self._symbols = {f"_{index}": symbol_of(name) for index, name in enumerate(self._names)}
        self._tree = _parsed(self._reworded(lambda name: f"_{self._names.index(name)}"))

    @property
    def symbols(self) -> list[str]:
        return list(self._symbols.values())

    def require_names(self, known: Iterable[str]) -> None:
        """For a formula that has just been written. One that is stored keeps the value that it had."""
        self._require_one_reading()
        spelled = {symbol_of(name): re.sub("[ -]", "_", name) for name in known}
        for name in self._names:
            if symbol_of(name) not in spelled:
                pick(name, spelled.values(), "name")

    def _require_one_reading(self) -> None:
        if any(
            isinstance(node, ast.Name) and node.id not in (*self._symbols, *FUNCTIONS) for node in ast.walk(self._tree)
        ):
            sign = next(each for each in self.text if not each.isascii() and not re.match(r"\w", each))
            raise InputError(f'"{sign}" means nothing in a formula. To multiply, write *.')
        for found in THOUSANDS.finditer(self.text):
            digits = found[0].replace(",", "")
            with suppress(InputError):
                # With too few arguments left, as in max(1,100), the comma can only part two numbers.
                if ",0" not in found[0]:
                    Formula(self.text[: found.start()] + digits + self.text[found.end() :])
                break
        else:
            return
        raise InputError(
            f'"{found[0]}" could be one number or several. Write {digits}, or put a space after the comma.'
        )

    def value(self, numbers: Numbers) -> int | None:
        """None if it divides by zero, outgrows the limits, or rests on something that does."""
        try:
            result = self._value(self._tree, numbers)
        except ArithmeticError:
            return None
        return result if abs(result) <= limits.AMOUNT else None

    def shortfall(self, numbers: Numbers) -> int:
        """How far it is from being true. 0 if it is true, or has no value."""
        try:
            return self._shortfall(self._tree, numbers)
        except ArithmeticError:
            return 0

    def gaps(self, numbers: Numbers) -> dict[object, int]:
        """How far each of its comparisons is from what would help to make it true."""
        return dict(self._gaps(self._tree, numbers, wanted=True))

    def _gaps(self, node: Any, numbers: Numbers, *, wanted: bool) -> Iterator[tuple[object, int]]:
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

    def filled_in(self, numbers: Numbers) -> str:
        def figure(name: str) -> str:
            number = numbers(symbol_of(name))
            return UNKNOWN if number is None else f"({number})" if number < 0 else str(number)

        return self._reworded(figure)

    def _reworded(self, reword: Callable[[str], str]) -> str:
        return WORD.sub(lambda word: reword(word[0]) if word[0] in self._names else word[0].lower(), self.text)

    def _value(self, node: Any, numbers: Numbers) -> int:
        result: int | None
        match node:
            case ast.Constant(int(number)):
                result = number
            case ast.Name(stand_in):
                result = numbers(self._symbols.get(stand_in, ""))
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
        if result is None or abs(result) > LARGEST_STEP:
            raise ArithmeticError
        return int(result)

    def _shortfall(self, node: Any, numbers: Numbers) -> int:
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


def _parsed(text: str) -> ast.expr:
    if re.search("(?<!/)/(?!/)|÷", text):
        raise InputError("A formula divides with //, which rounds down.")
    if re.search(r"\b[0-9]+[dD][0-9]", text):
        raise InputError("A formula cannot roll dice. Record the roll as a number of its own.")
    try:
        with warnings.catch_warnings(action="error"):
            # A # would hide the rest of the line from the parser.
            tree = ast.parse(text.replace("#", "?"), mode="eval").body
    except (SyntaxError, RecursionError, MemoryError):
        raise InputError(f"The formula cannot be read. {ALLOWED}") from None
    _require_arithmetic(tree, 1)
    return tree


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
