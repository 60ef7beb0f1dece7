"""A table on a sheet of an XLSX or ODS workbook."""

import io
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError

from cli.readers.cells import HEADER_DEPTH, Cells, Rows, address
from cli.readers.files import TOO_BIG, read_bytes
from cli.readers.headers import HeaderReader
from cli.readers.outlines import Outline, outlines_of
from cli.terminal.spelling import option_text
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.names import pick, quoted

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

SUFFIXES = (".xlsx", ".xlsm", ".ods")
DAMAGE = (EOFError, ExpatError, LookupError, ParseError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


def read_sheet(path: Path, wanted: str | None, headers: HeaderReader) -> Cells:
    from python_calamine import CalamineError

    try:
        return _read_sheet(path, wanted, headers)
    except (CalamineError, *DAMAGE) as error:
        raise InputError(f"{path} cannot be read as a workbook: {error}. Save it again as XLSX, ODS or CSV.") from None


def _read_sheet(path: Path, wanted: str | None, headers: HeaderReader) -> Cells:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    data = read_bytes(path)
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
        raise InputError(f"Unpacked, {path} {TOO_BIG}")
    outlines = outlines_of(archive)
    # Calamine loads every sheet of an ODS on opening it, so their sizes are checked first.
    is_ods = "content.xml" in archive.namelist()
    for name in outlines if is_ods else ():
        _require_compact(path, name, outlines[name]())
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    shown = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
    names = [pick(wanted, workbook.sheet_names, "sheet")] if wanted else shown
    sheets = {}
    for name in names:
        _require_compact(path, name, outlines[name]())
        sheets[name] = workbook.get_sheet_by_name(name, load_merged_cells=False)
    tops = {name: _top_of(sheet) for name, sheet in sheets.items() if outlines[name]().height} or {names[0]: []}
    hidden = [name for name in workbook.sheet_names if name not in shown]
    if hidden and not wanted and not any(map(headers.score, tops.values())):
        raise InputError(
            f"No header was recognised on the sheets that {path} shows, and {quoted(hidden[0])} is hidden. "
            "To read it, give ",
            option_text("sheet", hidden[0]),
            ".",
        )
    name = headers.choose(path, tops, wanted, "sheet")
    try:
        rows, outline = _rows_of(sheets[name], None), outlines[name]()
    except OverflowError:
        raise InputError(f"{path}, sheet {name}, has a duration too long to read. Format it as a number.") from None
    others = [each for each in tops if each != name]
    return Cells(
        f"{path.name}, sheet {name}",
        rows,
        merged=outline.merged,
        uncalculated=outline.uncalculated,
        hidden_columns=outline.hidden_columns,
        others=others,
    )


def _require_compact(path: Path, sheet: str, outline: Outline) -> None:
    if outline.height > limits.FILE_ROWS or outline.height * outline.width > limits.SHEET_CELLS:
        corner = address(outline.height - 1, outline.width - 1)
        raise InputError(
            f"{path}, sheet {sheet}, reaches to {corner}, and the limit is {limits.FILE_ROWS:,} rows or "
            f"{limits.SHEET_CELLS:,} cells. Clear what lies outside the table."
        )


def _top_of(sheet: "CalamineSheet") -> Rows:
    """The rows where a header may be. It stops above any duration that is too long for Python."""
    for depth in range(HEADER_DEPTH, 0, -1):
        with suppress(OverflowError):
            return _rows_of(sheet, depth)
    return []


def _rows_of(sheet: "CalamineSheet", depth: int | None) -> Rows:
    rows = sheet.to_python(skip_empty_area=False, nrows=depth, preserve_errors=True)
    return [[_text_of(cell) for cell in row] if row.count("") < len(row) else [] for row in rows]


def _text_of(cell: object) -> str:
    if isinstance(cell, float):
        # Rounding in a formula can turn 3 into 2.9999999.
        return f"{cell:.6f}".rstrip("0").removesuffix(".")
    # A spreadsheet error, such as #REF!, has its text in `value`.
    return str(getattr(cell, "value", cell)).replace("\r\n", "\n")
