"""Going through a table's rows: which are data, which are skipped, and what their dates are."""

import re
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache
from typing import TypeVar

from cli.readers.cells import Cells
from cli.readers.dates import order_shown_by, read_moment
from cli.readers.headers import AWARDS, GRID, HeaderReader, plain
from cli.readers.numbers import read_number
from ledger.errors import InputError
from projections.campaign.directory import Directory
from projections.rules import limits
from projections.words.names import quoted, suggestion
from projections.words.wording import listed

T = TypeVar("T")

BLANKS = frozenset({"", "-", "–", "—", "−", "n/a", "N/A", "NA"})
TOTAL = re.compile(r"((grand|sub|party)[ -]?)?(totals?|sum)( (xp|jp|credits|fame))?:?", re.IGNORECASE)
# A grid's columns of numbers that are plainly nobody's share.
NOT_SHARES = re.compile(r".*(total|sum|session|week|row|number).*|id|no|nr|")
SPLIT_NUMBER = re.compile(r"(^|,)-?[0-9]{1,3},[0-9]{3}(,|$)")


class Row:
    def __init__(self, table: "TableReader", number: int, cells: list[str]) -> None:
        self.number = number
        self.cells = cells
        self._table = table

    def cell(self, column: int, read: Callable[[str], T]) -> T | None:
        text = self.cells[column] if column < len(self.cells) else ""
        try:
            return None if text in BLANKS else read(text)
        except InputError as error:
            raise error.at(self._table.header[column]) from None

    def optional(self, field: str, read: Callable[[str], T]) -> T | None:
        columns = self._table.layout.fields.get(field)
        return self.cell(columns[0], read) if columns else None

    def required(self, field: str, read: Callable[[str], T]) -> T:
        if (value := self.optional(field, read)) is None:
            raise InputError(f"{self._table.header[self._table.layout.fields[field][0]]} is empty. Fill it in.")
        return value

    def notes(self) -> tuple[str | None, str | None]:
        return self.optional("note", limits.checked_text), self.optional("gm-note", limits.checked_text)

    def date(self) -> date | None:
        day = self.optional("date", self._table.read_date)
        if day is None and self._table.needs_every_date:
            raise InputError("It has no date, and other rows do. Fill it in, or date such rows with --on DATE.")
        return day


class TableReader:
    def __init__(self, cells: Cells, headers: HeaderReader, directory: Directory, order: str | None, has_date: bool):
        self.layout = headers.layout(cells.rows)
        self._cells = cells
        self._directory = directory
        self.header = [cell.strip() for cell in cells.rows[self.layout.header_row]]
        self.skipped: dict[str, list[int]] = {}
        self._body = list(self._data_rows())
        self._widths = {len(row) for _, row in self._body}
        dates = {
            row[column] for _, row in self._body for column in self.layout.fields.get("date", []) if column < len(row)
        }
        self.needs_every_date = bool(dates - BLANKS) and not has_date
        order = order or _order_of(dates)
        self.read_date = cache(
            lambda text: read_moment(text, date.today(), order, (", or give --date-order dmy or mdy",)).day_as_written
        )
        used = {*self.layout.cadets, *(columns[0] for columns in self.layout.fields.values())}
        self.ignored = [
            column for column, cell in enumerate(self.header) if column not in used and (cell or self._cells_in(column))
        ]
        if self.layout.kind == GRID:
            self._require_every_share(
                [column for column in self.ignored if not headers.is_ignored(self.header[column])]
            )

    def skip(self, number: int, reason: str) -> None:
        self.skipped.setdefault(reason, []).append(number)

    def _data_rows(self) -> Iterator[tuple[int, list[str]]]:
        for number, raw in enumerate(self._cells.rows, start=self._cells.first_number):
            row = [cell.strip() for cell in raw]
            if not any(row):
                self.skip(number, "empty")
            elif number < self.layout.header_row + self._cells.first_number:
                self.skip(number, "above the header")
            elif row == self.header:
                if number > self.layout.header_row + self._cells.first_number:
                    self.skip(number, "the header again")
            elif self._is_total(row):
                self.skip(number, "totals")
            elif row[0].startswith("#") and not any(row[1:]):
                self.skip(number, "a comment")
            else:
                yield number, row

    def _is_total(self, row: list[str]) -> bool:
        """Labelled where a name or a date would be. A dated row that is merely noted "Total" is data."""
        fields = self.layout.fields
        keys = [row[columns[0]] for key in ("name", "date") if (columns := fields.get(key)) and columns[0] < len(row)]
        labels = [cell for cell in keys if cell] or [next(cell for cell in row if cell)]
        if self.layout.kind not in (AWARDS, GRID) and all(
            row[column] for column in fields.get("squad", [0]) if column < len(row)
        ):
            return False
        return any(TOTAL.fullmatch(cell) and not self._directory.fitting(cell) for cell in labels)

    def _cells_in(self, column: int) -> list[str]:
        return [row[column] for _, row in self._body if column < len(row) and row[column] not in BLANKS]

    def _require_every_share(self, columns: list[int]) -> None:
        """In a grid, ignoring a column of numbers under a misspelt name would drop a cadet's awards."""
        names = [listing.name for listing in self._directory.listings.values()]
        for column in columns:
            header = self.header[column]
            if not NOT_SHARES.fullmatch(plain(header)) and any(map(_is_number, self._cells_in(column))):
                raise InputError(
                    f'The column "{header}" holds numbers, but nobody is called that.{suggestion(header, names)} '
                    f"Give --column {quoted(header)}=NAME, or --column {quoted(header)}=ignore."
                )

    def rows(self) -> Iterator[Row]:
        return (Row(self, number, row) for number, row in self._body)

    def require_aligned(self, row: Row) -> None:
        """An unquoted 1,200 in a file of commas moves every later cell one column along."""
        cells, extra = row.cells, row.cells[len(self.header) :]
        is_odd = extra and len(self._widths) > 1 and self._cells.delimiter == ","
        if any(extra) or (is_odd and SPLIT_NUMBER.search(",".join(cells))):
            raise InputError("It has more cells than the header. Put quotes around a cell with a comma in it.")

    def report(self, source: str, grid_unit: str) -> list[str]:
        layout = self.layout
        meanings = {columns[0]: field for field, columns in layout.fields.items()}
        meanings |= {column: f"{grid_unit} for {name}" for column, name in layout.cadets.items()}
        kind = f"a grid of {grid_unit} awards" if layout.kind == GRID else f"a table of {layout.kind}"
        lines = [f"Read {source} as {kind}."]
        lines.append(
            "Columns: " + ", ".join(f"{self.header[column]} → {meanings[column]}" for column in sorted(meanings))
        )
        if self.ignored:
            lines.append(
                "Ignored columns: " + ", ".join(self.header[each] or f"number {each + 1}" for each in self.ignored)
            )
        for reason, numbers in self.skipped.items():
            shown = [*map(str, numbers[:12]), *([f"{len(numbers) - 12:,} more"] if len(numbers) > 12 else [])]
            lines.append(f"Skipped row{'s' if len(numbers) > 1 else ''} {listed(shown)}: {reason}.")
        return lines


def _order_of(dates: set[str]) -> str | None:
    """One date that can only be day-first or month-first settles the column."""
    shown = {order: text for text in sorted(dates) if (order := order_shown_by(text))}
    if len(shown) > 1:
        raise InputError(
            f'The dates are mixed: "{shown["dmy"]}" is day-first and "{shown["mdy"]}" month-first. Mend one.'
        )
    return next(iter(shown), None)


def _is_number(text: str) -> bool:
    try:
        read_number(text)
    except InputError:
        return False
    return True
