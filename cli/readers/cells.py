"""A saved table as rows of text, whatever kind of file holds it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

# The header is looked for in this many rows, since a title may be above it.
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
    # The row number that the GM sees beside the first row.
    first_number: int = 1
    # Whether its second row is the rule under a Markdown header.
    is_ruled: bool = False
    # The text of each row's Markdown comments, by row.
    hidden: Mapping[int, str] = {}
    # The Markdown of each cell that holds a link, by row and column.
    linked: Mapping[tuple[int, int], str] = {}
    # The rows and columns of formulas that were saved without a result.
    uncalculated: Sequence[tuple[int, int]] = ()
    hidden_columns: Sequence[range] = ()
    # The file's other tables.
    others: Sequence[str] = ()


def address(row: int, column: int) -> str:
    """Names a cell as a spreadsheet does, such as B3."""
    letters, rest = "", column + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"
