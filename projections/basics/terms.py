"""A value is a sum of labelled terms. The sheet shows the sum and `explain` the terms."""

from collections.abc import Iterable
from typing import NamedTuple


class Term(NamedTuple):
    label: str
    amount: int
    entry: int | None = None


class Explanation(NamedTuple):
    terms: list[Term]
    formula: str | None = None


def total(terms: Iterable[Term]) -> int:
    return sum([term.amount for term in terms])


def at_least_zero(terms: list[Term]) -> list[Term]:
    shortfall = -total(terms)
    return [*terms, Term("never below 0", shortfall)] if shortfall > 0 else terms
