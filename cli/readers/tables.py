"""Reading a table: which rows are data, and what their cells and dates say."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import NamedTuple, TypeVar

from cli.readers import markdown, merged_cells
from cli.readers.cells import Cells, address
from cli.readers.comments import private_part_of
from cli.readers.dates import CLOCK, DayAndTime, looks_like_date, order_shown_by, read_moment
from cli.readers.header_words import FOR_THE_GM, date_order_in, says
from cli.readers.headers import HeaderReader
from cli.readers.hints import Hints
from cli.readers.shapes import Shape
from cli.readers.table_files import TableFile
from cli.readers.unread_columns import BLANKS, is_number, require_a_sign, require_nothing_lost, require_understood
from cli.terminal.spelling import option_text
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.advice import Blank
from projections.basics.coins import amounts_written, read_amounts
from projections.basics.numbers import read_number
from projections.basics.wording import counted, first_few
from projections.engine.campaign import Campaign
from projections.engine.directory import Directory

T = TypeVar("T")
# The note and the GM's note: empty for an empty cell, and None where the table has no such column.
Notes = tuple[str | None, str | None]

TOTAL = r"((grand|sub|party)[ -]?)?(totals?|sum)( ({amounts}))?:?"
SPLIT_NUMBER = re.compile(r"(^|,)-?[0-9]{1,3},[0-9]{3}(,|$)")
DATE_ORDER = (", or give ", option_text("date_order", Blank("dmy or mdy")))


def _read_coins(text: str, coins: Mapping[str, int], coin: str) -> int:
    """A cell in the column of one coin may name several coins, as in "3 gp 5 sp"."""
    if not amounts_written(text):
        return read_number(text)
    count, rest = divmod(read_amounts(text, [], coins, coin)[coin], coins[coin])
    if rest:
        raise InputError(f'"{text}" is not a whole number of {coin}. Head the column with the smallest coin.')
    return count


class Row(NamedTuple):
    table: "TableReader"
    number: int
    cells: list[str]
    # The text of its Markdown comments.
    hidden: str | None

    def cell(self, column: int, read: Callable[[str], T]) -> T | None:
        text = self.cells[column]
        if text in BLANKS and not (text and column in self.table.text_columns):
            return None
        try:
            return read(text)
        except InputError as error:
            raise error.at(self.table.header[column]) from None

    def optional(self, field: str, read: Callable[[str], T]) -> T | None:
        columns = self.table.layout.fields.get(field)
        return self.cell(columns[0], read) if columns else None

    def required(self, field: str, read: Callable[[str], T]) -> T:
        if (value := self.optional(field, read)) is None:
            columns = self.table.layout.fields.get(field)
            raise InputError(f"{self.table.header[columns[0]] if columns else field} is empty. Fill it in.")
        return value

    def change(self, column: int) -> int | None:
        """The cell's number, with its column's sign."""
        layout = self.table.layout
        coin = next((each for each in layout.shape.coins if column in layout.fields.get(each, ())), None)
        read = partial(_read_coins, coins=layout.shape.coins, coin=coin) if coin else read_number
        number, sign = self.cell(column, read), layout.signs.get(column, 1)
        if number and number < 0 and sign < 0:
            raise InputError(
                f"{self.table.header[column]}: {number:,} in a column that is subtracted could be a loss or a refund. "
                "Write a loss without its sign, and a refund among the gains."
            )
        return number and number * sign

    def amount(self, field: str, least: int = -limits.AMOUNT) -> int | None:
        """The sum of the field's columns, if any is filled in."""
        total = None
        for column in self.table.layout.fields.get(field, ()):
            if (part := self.change(column)) is not None:
                total = (total or 0) + part
        return total and limits.checked_number(total, field, least)

    def notes(self) -> Notes:
        fields = self.table.layout.fields
        gm_note = self._note("gm-note") if "gm-note" in fields else None
        if self.hidden:
            gm_note = limits.checked_text(" ".join(filter(None, [gm_note, self.hidden])))
        note = self._note("note") if "note" in fields else None
        if note and not self.table.is_markdown and (what := private_part_of(note)):
            raise InputError(f"Players would read this {what}. Take it out, or move it to a column headed GM note.")
        return note, gm_note

    def _note(self, field: str) -> str:
        return self.optional(field, limits.checked_text) or ""

    def moment(self) -> DayAndTime | None:
        read = self.table.read_moment
        moment = self.optional("date", read)
        if moment is None and self.table.needs_every_date:
            raise InputError(
                "It has no date, and other rows do. Fill it in, or date such rows with ",
                option_text("on", Blank("DATE")),
                ".",
            )
        if moment and not moment.instant and (clock := self.optional("time", str)):
            return self.optional("time", lambda _: read(f"{moment.day} {clock}"))
        return moment

    def require_aligned(self) -> None:
        """Refuses a row with too many cells. In a CSV, an unquoted 1,200 moves every later cell one column along."""
        extra = self.cells[len(self.table.header) :]
        if any(extra) or (extra and self.table.is_ragged and SPLIT_NUMBER.search(",".join(self.cells))):
            raise InputError("It has more cells than the header. Put quotes around a cell with a comma in it.")


def read_table(file: TableFile, shapes: Sequence[Shape], campaign: Campaign, hints: Hints) -> "TableReader":
    headers = HeaderReader(shapes, campaign.directory, hints)
    return TableReader(file.cells(headers), headers, campaign, hints)


class TableReader:
    def __init__(self, cells: Cells, headers: HeaderReader, campaign: Campaign, hints: Hints) -> None:
        self.source = limits.checked_text(cells.source)
        self.layout = layout = headers.layout(cells.rows)
        self.header = [cell.strip() for cell in cells.rows[layout.header_row]]
        self.skipped: dict[str, list[int]] = {}
        total = re.compile(TOTAL.format(amounts="|".join(map(re.escape, layout.shape.amounts))), re.IGNORECASE)
        self._says_total = cache(lambda cell: total.fullmatch(cell) and not campaign.directory.fitting(cell))
        self._label_columns = [*layout.fields.get("name", ()), *layout.fields.get("date", ())]
        self._widths: set[int] = set()
        self._hidden = cells.hidden
        # The cells of each row of data, by its number.
        self._data: dict[int, list[str]] = {}
        self._find_data(cells, campaign.directory)
        self._first_number = cells.first_number
        self._others, self.is_markdown = cells.others, cells.is_ruled
        self.is_ragged = len(self._widths) > 1 and cells.delimiter == ","
        self.text_columns = {columns[0] for name, columns in layout.fields.items() if layout.shape.is_text(name)}
        # A column headed Time is ignored unless it holds times of day. It could be the hours played.
        if not (self._cells_of("date") and all(map(CLOCK.fullmatch, self._cells_of("time")))):
            layout.fields.pop("time", None)
        dates = set(self._cells_of("date"))
        self.needs_every_date = bool(dates) and not hints.has_date
        stated = [date_order_in(self.header[column]) for column in layout.fields.get("date", ())]
        order = hints.date_order or (stated and stated[0]) or _order_of(dates)
        self.read_moment = cache(lambda text: read_moment(text, campaign.today, order, DATE_ORDER))
        used = {*layout.characters, *(column for columns in layout.fields.values() for column in columns)}
        unread = {column: self._cells_in(column) for column in range(len(self.header)) if column not in used}
        self._ignored = [column for column, found in unread.items() if found or self.header[column]]
        unknown = [column for column in self._ignored if not headers.is_named(self.header[column])]
        self.unknown_headers = [self.header[column] for column in unknown]
        dropped = {column for column in unread if headers.is_named(self.header[column])}
        self._require_formula_results(cells, dropped)
        for column in unknown:
            require_nothing_lost(self.header[column], unread[column], layout, bool(dates), campaign.directory)
            if field := layout.unclear.get(column):
                require_understood(self.header[column], unread[column], field, layout.shape)
        for field, (column, *_) in layout.fields.items():
            if layout.shape.is_public_text(field) and self._may_be_private(column, cells, headers):
                require_understood(self.header[column], self._cells_in(column), field, layout.shape)
        for amount in layout.shape.amounts:
            for column in layout.fields.get(amount, ()):
                if column not in layout.signs and headers.is_named(self.header[column]):
                    require_a_sign(self.header[column], self._cells_in(column), amount)

    @property
    def rows(self) -> Iterator[Row]:
        for number, cells in self._data.items():
            yield Row(self, number, cells, self._hidden.get(number - self._first_number))

    def skip(self, number: int, reason: str) -> None:
        self.skipped.setdefault(reason, []).append(number)

    def _may_be_private(self, column: int, cells: Cells, headers: HeaderReader) -> bool:
        """Whether the column is hidden, or under a label such as "GM only". False if the GM has said what it is."""
        above = cells.rows[self.layout.header_row - 1][: column + 1] if self.layout.header_row else []
        label = next(filter(str.strip, reversed(above)), "")
        is_hidden = any(column in each for each in cells.hidden_columns)
        return (is_hidden or says(label, FOR_THE_GM)) and not headers.is_named(self.header[column])

    def _require_formula_results(self, cells: Cells, dropped: set[int]) -> None:
        totals = set(self.skipped.get("totals", ()))
        for row, column in cells.uncalculated:
            if row >= self.layout.header_row and row + 1 not in totals and column not in dropped:
                raise InputError(
                    f"Cell {address(row, column)} of {self.source} has a formula with no saved result. "
                    "Open the file in a spreadsheet and save it."
                )

    def _follow_links(self, row: list[str], index: int, cells: Cells, directory: Directory) -> None:
        """In the name and date columns, replaces a link with its target if that is a character or a date."""
        for column in self._label_columns:
            if link := cells.linked.get((index, column)):
                is_date = column in self.layout.fields.get("date", ())
                try:
                    row[column] = (
                        markdown.unmarked_text(link, lambda target, _: looks_like_date(target))
                        if is_date
                        else markdown.with_linked_names(link, directory)
                    )
                except InputError as error:
                    raise error.at(f"Row {index + cells.first_number}") from None

    def _find_data(self, cells: Cells, directory: Directory) -> None:
        header_row, width = self.layout.header_row, len(self.header)
        filled_down = merged_cells.filled_down(cells, self.layout)
        for index, raw in enumerate(cells.rows):
            number, row = index + cells.first_number, list(map(str.strip, raw))
            row += [""] * (width - len(row))
            if not any(row):
                if not (cells.is_ruled and index == 1):
                    self.skip(number, "empty")
            elif index < header_row:
                self.skip(number, "above the header")
            elif row == self.header:
                if index > header_row:
                    self.skip(number, "the header again")
            elif self._is_total(row):
                self.skip(number, "totals")
            elif row[0].startswith(("#", "```")) and not any(row[1:]):
                self.skip(number, "a comment")
            else:
                self._widths.add(len(raw))
                above = filled_down.get(index)
                if cells.linked:
                    self._follow_links(row, index, cells, directory)
                self._data[number] = [above.get(*each) for each in enumerate(row)] if above else row

    def _is_total(self, row: list[str]) -> bool:
        """Whether the row says "Total" in place of its name or date. A row whose note says "Total" is data."""
        fields, shape = self.layout.fields, self.layout.shape
        labels = [row[column] for column in self._label_columns if row[column] not in BLANKS]
        if not any(map(self._says_total, labels or [cell for cell in row if cell not in BLANKS][:1])):
            return False
        if shape.is_roster and all(row[fields[key][0]] not in BLANKS for key in shape.required if key in fields):
            # In a roster, a character may be called Total.
            return self._is_sum(row, next(fields[key][0] for key in shape.telling if key in fields))
        return True

    def _is_sum(self, row: list[str], column: int) -> bool:
        *above, own = cells = [*self._cells_in(column), row[column]]
        return bool(above) and all(map(is_number, cells)) and sum(map(read_number, above)) == read_number(own)

    def _cells_in(self, column: int) -> list[str]:
        return [row[column] for row in self._data.values() if row[column] not in BLANKS]

    def _cells_of(self, name: str) -> list[str]:
        return [cell for column in self.layout.fields.get(name, ()) for cell in self._cells_in(column)]

    def report(self, grid_amount: str = "") -> list[str]:
        layout, header = self.layout, self.header
        meanings = {column: name for name, columns in layout.fields.items() for column in columns}
        meanings |= {column: f"{grid_amount} for {name}" for column, name in layout.characters.items()}
        meanings |= {column: f"minus {meanings[column]}" for column in meanings if layout.signs.get(column) == -1}
        kind = f"a grid of {grid_amount} awards" if layout.characters else f"a table of {layout.shape.contents}"
        lines = [f"Read {self.source} as {kind}."]
        lines.append("Columns: " + ", ".join(f"{header[column]} → {meanings[column]}" for column in sorted(meanings)))
        if self._ignored:
            lines.append(
                "Ignored columns: " + ", ".join(header[each] or f"number {each + 1}" for each in self._ignored)
            )
        if self._others:
            lines.append(f"Passed over {counted(len(self._others), 'other table')}: {first_few(self._others, 12)}.")
        for reason, numbers in self.skipped.items():
            lines.append(f"Skipped row{'s' if len(numbers) > 1 else ''} {first_few(sorted(numbers), 12)}: {reason}.")
        return lines


def _order_of(dates: set[str]) -> str | None:
    """Whether the column is day-first or month-first. One date that can be read only one way settles it."""
    shown = {order: text for text in sorted(dates) if (order := order_shown_by(text))}
    if len(shown) > 1:
        raise InputError(
            f'The dates are mixed: "{shown["dmy"]}" is day-first and "{shown["mdy"]}" month-first. Mend one.'
        )
    return next(iter(shown), None)
