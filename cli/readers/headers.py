"""Telling what a table holds from its header."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cli.readers.cells import HEADER_DEPTH, Rows
from cli.readers.header_words import plain, without_sign
from cli.readers.hints import Hints
from cli.readers.shapes import AWARDS, GRID, Shape
from cli.terminal.spelling import option_text
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.advice import Blank, unfilled
from projections.basics.names import key_of, pick, quoted
from projections.basics.wording import listed
from projections.engine.commands import LoadGame
from projections.engine.directory import Directory

IGNORE = "ignore"
SIGNS = {"+": 1, "-": -1}
ANY_COLUMN = option_text("column", Blank("HEADER=FIELD"))
IMPORT_NEEDS = (
    "Awards need columns such as Name and XP; loot needs Name and Item; a roster needs Name and the stats; a grid "
    "needs characters who are already in the campaign. One character's own log needs ",
    option_text("for_", Blank("NAME")),
)


def column_as(header: str, meaning: str) -> str:
    return option_text("column", {header: meaning})


class Columns(NamedTuple):
    shape: Shape
    # Counted from 0.
    header_row: int
    # Each field's columns. Only an amount has more than one.
    fields: dict[str, list[int]]
    # In a grid, which has a column for each character: the character's name, by column.
    characters: dict[int, str]
    # The fields that were found only by one of the shape's `stand_ins`.
    by_stand_in: set[str]
    # 1 or -1 for each column of amounts whose header, or the GM, says that it is added or subtracted.
    signs: dict[int, int]
    # The field of each column whose header has more words than were understood, such as "Gold (party)".
    unclear: dict[int, str]

    @property
    def score(self) -> int:
        understood = self.fields.keys() - self.unclear.values()
        return len(self.fields) + len(understood) + 2 * len(self.characters)


class HeaderReader:
    def __init__(self, shapes: Sequence[Shape], directory: Directory, hints: Hints) -> None:
        """Earlier shapes win a tie. A table that the GM says is one character's needs no column of names."""
        self._shapes = shapes
        self.directory = directory
        self._given = {"name"} if hints.owner is not None else set()
        self._known = {name for shape in shapes for name in shape.field_of}
        self._expected = set(map(key_of, hints.columns))
        overrides = {**hints.earlier_columns, **hints.columns}
        self._signs = {key_of(header): sign for header, meaning in overrides.items() if (sign := self._sign(meaning))}
        self._overrides = {
            key_of(header): self._checked(meaning[key_of(header) in self._signs :])
            for header, meaning in overrides.items()
        }

    def _sign(self, meaning: str) -> int | None:
        if meaning[0] not in SIGNS or self.directory.ever_called(meaning):
            return None
        if not any(shape.field_of.get(plain(meaning[1:])) in shape.amounts for shape in self._shapes):
            raise InputError(f'"{meaning}" has a sign, and only an amount can have one, as in -xp.')
        return SIGNS[meaning[0]]

    def _checked(self, text: str) -> str:
        """Checks that what the GM called a column is a field or a character."""
        if plain(text) in self._known or len(self.directory.ever_called(text)) == 1:
            return text
        return pick(text, dict.fromkeys([*(name for shape in self._shapes for name in shape.fields), IGNORE]), "field")

    def is_named(self, header: str) -> bool:
        """Whether the GM has said what this column is."""
        return key_of(header) in self._overrides

    def score(self, rows: Rows) -> int:
        return max((layout.score for layout in self._candidates(rows)), default=0)

    def may_be_table(self, rows: Rows) -> bool:
        """Whether it looks like one of our tables. Two known headers in a row are enough, even if it cannot be read."""
        known = (sum(plain(cell[: limits.NAME]) in self._known for cell in row) for row in rows[:HEADER_DEPTH])
        return max(known, default=0) > 1 or self.score(rows) > 0

    def choose(self, path: Path, tables: Mapping[str, Rows], wanted: str | None, noun: str) -> str:
        """Picks the table to read. The GM must choose, unless all but one are plainly about something else."""
        if wanted:
            return pick(wanted, tables, noun)
        likely = [name for name, rows in tables.items() if self.may_be_table(rows)]
        if len(tables) == 1 or (len(likely) == 1 and self.score(tables[likely[0]])):
            return [*likely, *tables][0]
        unknown = [quoted(name) for name, rows in tables.items() if not self.score(rows)]
        raise InputError(
            f"{path} holds {len(tables):,} tables. Give ",
            option_text("sheet", Blank(listed(map(quoted, likely if likely[1:] else tables), "or"))),
            f". No header was recognised in {listed(unknown, 'or')}." if unknown else ".",
        )

    def layout(self, rows: Rows) -> Columns:
        layout = max(self._candidates(rows), key=lambda each: each.score, default=None)
        if layout is None:
            raise InputError(
                "No header was recognised. ",
                *(self._shapes[0].needs or IMPORT_NEEDS),
                ". Divide columns with commas, semicolons or tabs, and name any column with ",
                ANY_COLUMN,
                ".",
            )
        header = [cell.strip() for cell in rows[layout.header_row]]
        if unknown := self._expected.difference(map(key_of, header)):
            raise InputError(
                option_text("column"), f" names {listed(sorted(unknown))}, but the header is: {', '.join(header)}."
            )
        self._require_one_game(layout, rows[layout.header_row])
        for column, cell in enumerate(header):
            is_amount = column in layout.characters or any(
                column in layout.fields.get(each, ()) for each in layout.shape.amounts
            )
            if is_amount and (sign := self._signs.get(key_of(cell)) or without_sign(cell)[1]):
                layout.signs[column] = sign
        if missing := [field for field in layout.shape.required if field not in {*layout.fields, *self._given}]:
            is_foreign = layout.shape.is_roster and len(set(missing) & set(layout.shape.telling)) > 1
            raise InputError(
                f"This table of {layout.shape.contents} has no column for {listed(missing)}. Add it, or give ",
                ANY_COLUMN,
                ".",
                *(" If it is for a game of your own, first: ", LoadGame(unfilled("FILE"))) * is_foreign,
            )
        for field, columns in list(layout.fields.items()):
            columns[:] = [column for column in columns if column not in layout.unclear]
            self._require_one(field, [header[column] for column in columns], field in layout.shape.amounts)
            if not columns:
                del layout.fields[field]
        return layout

    def _require_one_game(self, layout: Columns, row: list[str]) -> None:
        alike = [each.shape for each in self._fitting(layout.header_row, row) if _rank(each) == _rank(layout)]
        if layout.shape.is_roster and len(alike) > 1 and not _lacking(layout):
            kinds = listed((each.contents for each in alike), "or")
            raise InputError(f"It could be a table of {kinds}. Give ", option_text("game", Blank("GAME")), ".")

    def _require_one(self, field: str, headers: list[str], may_add_up: bool) -> None:
        twins = [each for each in headers if not (may_add_up and self.is_named(each))]
        unsigned = [each for each in twins if not (may_add_up and without_sign(each)[1])]
        if len(twins) > 1 and unsigned:
            adding = (" if it is a running total, or ", column_as(unsigned[-1], field), " to add them up")
            names = listed(f'"{each}"' for each in twins)
            raise InputError(
                f"{names} could each be {field}. Rename one, or give ",
                column_as(unsigned[-1], IGNORE),
                *(adding if may_add_up else ()),
                ".",
            )

    def _candidates(self, rows: Rows) -> Iterator[Columns]:
        for index, row in enumerate(rows[:HEADER_DEPTH]):
            if fitting := self._fitting(index, row):
                yield max(fitting, key=_rank)

    def _fitting(self, index: int, row: list[str]) -> list[Columns]:
        header = [self._overrides.get(key_of(cell), cell)[: limits.NAME] for cell in row]
        return [layout for shape in self._shapes if (layout := self._read(shape, index, header))]

    def _read(self, shape: Shape, index: int, header: list[str]) -> Columns | None:
        headings = {column: shape.heading(cell) for column, cell in enumerate(header) if cell}
        names = {column: each.name for column, each in headings.items()}
        layout = Columns(shape, index, {}, {}, set(), {}, {})
        for column, name in names.items():
            if name in shape.field_of:
                layout.fields.setdefault(shape.field_of[name], []).append(column)
        for field in [each for each in shape.fields if each not in {*layout.fields, *self._given}]:
            if stand_in := next((name for name in shape.stand_ins_for[field] if name in names.values()), None):
                layout.fields.pop(shape.field_of.get(stand_in, ""), None)
                layout.fields[field] = [column for column, name in names.items() if name == stand_in]
                layout.by_stand_in.add(field)
        for field, columns in layout.fields.items():
            layout.unclear.update((column, field) for column in columns if not headings[column].is_whole)
        told = (layout.fields.keys() - (layout.by_stand_in if shape.is_roster else set())) & set(shape.telling)
        is_told = len(told) >= min(2 if shape.is_roster else 1, len(shape.telling))
        if shape.contents == GRID:
            return None if self._given else self._as_grid(layout, header)
        has_names = "name" in {*layout.fields, *self._given}
        if shape.contents == AWARDS:
            # A column such as "Bonus XP" is asked about later.
            may_tell = is_told or (any(map(shape.units_in, header)) and not _is_data(header))
            return layout if has_names and may_tell else None
        return layout if is_told and (has_names or shape.is_roster) else None

    def _as_grid(self, layout: Columns, header: list[str]) -> Columns | None:
        taken = {column for columns in layout.fields.values() for column in columns}
        for column, cell in enumerate(header):
            if cell and column not in taken and cell != IGNORE and self._is_character(cell):
                layout.characters[column] = cell.strip()
        others = (cell for column, cell in enumerate(header) if column not in layout.characters)
        return layout if layout.characters and not _is_data(others) else None

    def _is_character(self, cell: str) -> bool:
        """Whether the header names a character. One that is also a field, such as Level, must be their whole name."""
        fits = self.directory.ever_called(cell)
        return bool(fits) and (plain(cell) not in self._known or key_of(fits[0].name) == key_of(cell))


def _is_data(cells: Iterable[str]) -> bool:
    """Tells a row of data from a header: only data has a cell that is a number or a date."""
    return any(re.fullmatch(r"[\W\d]*\d[\W\d]*", cell[:40]) for cell in cells)


def _rank(layout: Columns) -> tuple[int, ...]:
    """Rosters rank highest: by most stats, then fewest missing columns. Next is any shape with a `telling` column."""
    shape, told = layout.shape, len((layout.fields.keys() - layout.by_stand_in) & set(layout.shape.telling))
    if not shape.is_roster:
        return 0, told > 0
    return told, -len(_lacking(layout)), len(layout.fields.keys() & {*shape.required, *shape.amounts})


def _lacking(layout: Columns) -> set[str]:
    return set(layout.shape.required) - (layout.fields.keys() - layout.by_stand_in) - {"name"}
