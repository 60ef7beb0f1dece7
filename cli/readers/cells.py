"""A saved table as rows of text, whatever kind of file holds it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cli.terminal.spelling import option_text
from ledger.errors import InputError
from projections.basics.advice import Blank
from projections.basics.names import quoted
from projections.basics.wording import listed

# How far down a title may push the header.
HEADER_DEPTH = 30

Rows = list[list[str]]
# How many columns the best header among some rows accounts for; 0 if there is none.
Score = Callable[[Rows], int]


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


def address(row: int, column: int) -> str:
    """As a spreadsheet names the cell."""
    letters, rest = "", column + 1
    while rest:
        rest, letter = divmod(rest - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{row + 1}"


def several_tables(file: str, sheets: Sequence[str]) -> InputError:
    choices = Blank(listed(map(quoted, sheets), "or"))
    return InputError(f"{file} holds several tables. Give ", option_text("sheet", choices), ".")
