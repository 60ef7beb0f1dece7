"""Opening a table: delimited text, a Markdown note or a workbook."""

import csv
import io
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from pathlib import Path

from cli.readers import markdown, workbooks
from cli.readers.cells import HEADER_DEPTH, Cells, Rows
from cli.readers.files import TOO_LONG, read_text
from cli.readers.headers import HeaderReader
from cli.terminal.spelling import option_text
from ledger.errors import InputError
from projections.basics import limits


class TableFile:
    """Its text is read only once, since it may come down a pipe."""

    def __init__(self, path: Path, sheet: str | None, encoding: str) -> None:
        self.path, self._sheet, self._encoding = path, sheet, encoding

    @cached_property
    def _text(self) -> str:
        return read_text(self.path, self._encoding)

    def cells(self, headers: HeaderReader) -> Cells:
        path, sheet = self.path, self._sheet
        if path.suffix.lower() in workbooks.SUFFIXES:
            return workbooks.read_sheet(path, sheet, headers)
        if path.suffix.lower() in (".xls", ".numbers"):
            raise InputError(f"{path} is in a format that cannot be read. Save it as XLSX, ODS or CSV.")
        text = self._text
        try:
            scores = {each: headers.score(list(islice(_reader(text, each, False), HEADER_DEPTH))) for each in ",;\t"}
        except csv.Error as error:
            raise InputError(f"{path} cannot be read as a table: {error}. Save it as CSV UTF-8.") from None
        is_prose = path.suffix.lower() in markdown.SUFFIXES or not any(scores.values())
        if is_prose and (cells := markdown.read_table(path, text, sheet, headers)):
            return cells
        if sheet:
            raise InputError(f"{path} is not a workbook, so it has no sheets. Leave out ", option_text("sheet"), ".")
        return _delimited(path, text, max(scores, key=scores.__getitem__))


def _delimited(path: Path, text: str, delimiter: str) -> Cells:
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
