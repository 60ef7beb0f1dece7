"""A table on a sheet of an XLSX or ODS workbook."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from cli.readers.cells import HEADER_DEPTH, Cells, Rows, Score, address, several_tables
from cli.readers.files import TOO_BIG, read_bytes
from cli.readers.outlines import Outline, outlines_of
from cli.terminal.spelling import option_text
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.names import pick, quoted

SUFFIXES = (".xlsx", ".xlsm", ".ods")
DAMAGE = (EOFError, ExpatError, LookupError, ParseError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


def read_sheet(path: Path, wanted: str | None, score: Score) -> Cells:
    from python_calamine import CalamineError

    try:
        return _read_sheet(path, wanted, score)
    except (CalamineError, *DAMAGE) as error:
        raise InputError(f"{path} cannot be read as a workbook: {error}. Save it again as XLSX, ODS or CSV.") from None


def _read_sheet(path: Path, wanted: str | None, score: Score) -> Cells:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    data = read_bytes(path)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        raise InputError(f"Unpacked, {path} {TOO_BIG}")
    outlines = outlines_of(archive)
    # Calamine lays out every sheet of an ODS as it opens one, and those of an XLSX only when asked.
    is_ods = "content.xml" in archive.namelist()
    for name in outlines if is_ods else ():
        _require_compact(path, name, outlines[name]())
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    names = [pick(wanted, workbook.sheet_names, "sheet")] if wanted else shown
    tables = {}
    for name in names:
        _require_compact(path, name, outlines[name]())
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if score(_rows_of(sheet, HEADER_DEPTH)):
            tables[name] = sheet
    if len(tables) > 1:
        raise several_tables(str(path), list(tables))
    if not (tables or wanted) and (hidden := [name for name in workbook.sheet_names if name not in shown]):
        raise InputError(
            f"No header was recognised on the sheets that {path} shows, and {quoted(hidden[0])} is hidden. "
            "To read it, give ",
            option_text("sheet", hidden[0]),
            ".",
        )
    name = [*tables, *names][0]
    return Cells(
        f"{path.name}, sheet {name}", _rows_of(tables[name], None) if tables else [], merged=outlines[name]().merged
    )


def _require_compact(path: Path, sheet: str, outline: Outline) -> None:
    if outline.height > limits.FILE_ROWS or outline.height * outline.width > limits.SHEET_CELLS:
        corner = address(outline.height - 1, outline.width - 1)
        raise InputError(
            f"{path}, sheet {sheet}, reaches to {corner}, and the limit is {limits.FILE_ROWS:,} rows or "
            f"{limits.SHEET_CELLS:,} cells. Clear what lies outside the table."
        )


def _rows_of(sheet: Any, depth: int | None) -> Rows:
    rows = sheet.to_python(skip_empty_area=False, nrows=depth, preserve_errors=True)
    return [[_text_of(cell) for cell in row] if row.count("") < len(row) else [] for row in rows]


def _text_of(cell: Any) -> str:
    if isinstance(cell, float):
        # A formula can leave a whole number a hair off.
        return f"{cell:.6f}".removesuffix(".000000")
    # A spreadsheet error, such as #REF!, is its `value`.
    return str(getattr(cell, "value", cell)).replace("\r\n", "\n")
