"""A saved table as rows of text, whatever kind of file holds it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

# How far down a title may push the header.
HEADER_DEPTH = 30

Rows = list[list[str]]


class Block(NamedTuple):
    """A rectangle of cells, counted from 0."""

    rows: range
    columns: range

    def __str__(self) -> str:
        return f"{address(self.rows[0], self.columns[0])}:{address(self.rows[-1], self.columns[-1])}"


class Cells(NamedTuple):
    # The file's name, with the sheet's if it could hold several tables.
    source: str
    rows: Rows
    delimiter: str | None = None
    merged: Sequence[Block] = ()
    # The number that the GM sees beside the first of the rows.
    first_number: int = 1
    # Whether its second row is the rule under a Markdown header.
    is_ruled: bool = False
    # By row: what Markdown comments hide in it.
    hidden: Mapping[int, str] = {}
    # By row and column: the Markdown of the cells that hold links.
    linked: Mapping[tuple[int, int], str] = {}
    # The rows and columns of formulas that were saved without a result.
    uncalculated: Sequence[tuple[int, int]] = ()
    hidden_columns: Sequence[range] = ()
    # The file's other tables.
    others: Sequence[str] = ()


def address(row: int, column: int) -> str:
    """As a spreadsheet names the cell."""
    letters, rest = "", column + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"
