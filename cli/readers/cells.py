"""A saved table as rows of text, whether it is delimited text or a workbook."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from cli.readers.files import TOO_BIG, TOO_LONG, read_bytes, read_text
from ledger.errors import InputError
from projections.rules import limits
from projections.words.names import pick, quoted
from projections.words.wording import listed

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
# How far down a title may push the header.
HEADER_DEPTH = 30

Rows = list[list[str]]
# How many columns the best header among some rows accounts for; 0 if there is none.
Score = Callable[[Rows], int]


class Cells(NamedTuple):
    # The file's name, with the sheet's for a workbook.
    source: str
    rows: Rows
    delimiter: str | None = None


def read_cells(path: Path, sheet: str | None, encoding: str, score: Score) -> Cells:
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        return _from_workbook(path, sheet, score)
    if path.suffix.lower() in (".xls", ".numbers"):
        raise InputError(f"{path} is in a format that cannot be read. Save it as XLSX, ODS or CSV.")
    if sheet:
        raise InputError(f"{path} is not a workbook, so it has no sheets. Leave out --sheet.")
    text = read_text(path, encoding)
    try:
        delimiter = max(",;\t", key=lambda each: score(list(islice(_reader(text, each, False), HEADER_DEPTH))))
    except csv.Error as error:
        raise InputError(f"{path} cannot be read as a table: {error}. Save it as CSV UTF-8.") from None
    rows: Rows = []
    try:
        rows.extend(islice(_reader(text, delimiter, True), limits.FILE_ROWS + 1))
    except csv.Error as error:
        raise InputError(f"Row {len(rows) + 1}: {error}. Check that its quotes are closed.") from None
    if len(rows) > limits.FILE_ROWS:
        raise InputError(f"{path} {TOO_LONG}")
    return Cells(path.name, rows, delimiter)


def _reader(text: str, delimiter: str, strict: bool) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _from_workbook(path: Path, wanted: str | None, score: Score) -> Cells:
    from python_calamine import CalamineError, CalamineWorkbook

    data = io.BytesIO(read_bytes(path))
    try:
        if sum(member.file_size for member in zipfile.ZipFile(data).infolist()) > limits.FILE_BYTES:
            raise InputError(f"Unpacked, {path} {TOO_BIG}")
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data.getvalue()))
        names = [pick(wanted, workbook.sheet_names, "sheet")] if wanted else workbook.sheet_names
        sheets = {name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names}
        tables = [name for name, sheet in sheets.items() if score(_rows_of(sheet, HEADER_DEPTH))]
        if len(tables) > 1:
            raise InputError(f"{path} holds several tables. Give --sheet {listed(map(quoted, tables), 'or')}.")
        name = (tables or names)[0]
        height, width = (last + 1 for last in sheets[name].end or (0, 0))
        if height > limits.FILE_ROWS:
            raise InputError(f"{path} {TOO_LONG}")
        if height * width > limits.SHEET_CELLS:
            raise InputError(f"{path} spans over {limits.SHEET_CELLS:,} cells. Clear what lies outside the table.")
        return Cells(f"{path.name}, sheet {name}", _rows_of(sheets[name], None))
    except (CalamineError, IndexError, NotImplementedError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} cannot be read as a workbook: {error}. Save it again as XLSX, ODS or CSV.") from None


def _rows_of(sheet: Any, depth: int | None) -> Rows:
    rows = sheet.to_python(skip_empty_area=False, nrows=depth, preserve_errors=True)
    return [[_text_of(cell) for cell in row] for row in rows]


def _text_of(cell: Any) -> str:
    if isinstance(cell, float):
        # A formula can leave a whole number a hair off.
        return f"{cell:.6f}".removesuffix(".000000")
    # A spreadsheet error, such as #REF!, is its `value`.
    return str(getattr(cell, "value", cell)).replace("\r\n", "\n")
