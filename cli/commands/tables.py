"""Importing a spreadsheet."""

import sys
from collections.abc import Iterable, Sequence
from typing import Annotated, Any

from attrs import evolve

from cli.invocation.options import Encoding, File, named, option, pair, switch
from cli.invocation.recording import InSession, On, Remarks, Transaction
from cli.invocation.workspace import Workspace
from cli.readers.headers import AMOUNTS, HeaderReader
from cli.readers.rows import Choices, RowReader
from cli.readers.table_files import read_cells
from cli.readers.tables import TableReader
from ledger.errors import InputError
from projections.recording import tables
from projections.rules import limits
from projections.words.names import pick

LONG_IMPORT = 2000


def import_(
    workspace: Workspace,
    recorder: Transaction,
    file: File,
    sheet: Annotated[str | None, named("--sheet", "SHEET", "Which sheet of a workbook.")] = None,
    encoding: Encoding = "utf-8",
    date_order: Annotated[
        str | None,
        option("--date-order", "dmy|mdy", lambda text: pick(text, ["dmy", "mdy"], "order"), "How to read 03/04/2026."),
    ] = None,
    columns: Annotated[
        list[Any] | None,
        option(
            "--column",
            "HEADER=FIELD",
            pair("Punkte=xp", limits.checked_name),
            "What a column is, or ignore. Repeatable.",
        ),
    ] = None,
    approve: Annotated[bool, switch("--approve", "Approve a roster's cadets at once.")] = False,
    final_scores: Annotated[bool, switch("--final-scores", "A roster's stats include the species adjustment.")] = False,
    grid: Annotated[
        str,
        option(
            "--grid",
            "|".join(AMOUNTS),
            lambda text: pick(text, AMOUNTS, "amount"),
            "What a grid holds. XP if not given.",
        ),
    ] = "xp",
    again: Annotated[bool, switch("--again", "Record every row, even those imported before.")] = False,
    on: On = None,
    in_session: InSession = None,
    *,
    circumstances: Remarks,
) -> None:
    """Import a roster or awards from CSV, TSV, XLSX or ODS. Again, it adds only what is new.

    registrar import roster.csv --approve
    registrar import awards.xlsx --sheet Awards --dry-run
    """
    directory = recorder.campaign.directory
    headers = HeaderReader(directory, dict(columns or ()))
    cells = read_cells(workspace.resolve(file), sheet, encoding, headers.score)
    reader = TableReader(cells, headers, directory, date_order, has_date=bool(on or in_session))
    table = RowReader(reader, directory, Choices(approve, final_scores, grid)).read(limits.checked_text(cells.source))
    recorder.notices += [limits.UNPRINTABLE.sub("\ufffd", line) for line in reader.report(cells.source, grid)]
    line = workspace.notes_line
    try:
        circumstances = evolve(circumstances, on=on, session=in_session)
        tables.record(
            recorder, table, circumstances, again=again, file_session=line and line.file_session, progress=_progress
        )
    except InputError as error:
        raise InputError(*error.words, f"\nNothing was imported from {cells.source}.") from None


def _progress(rows: Sequence[tables.TableRow]) -> Iterable[tables.TableRow]:
    if len(rows) < LONG_IMPORT or not sys.stderr.isatty():
        return rows
    from rich.console import Console
    from rich.progress import track

    return track(rows, "Importing", console=Console(stderr=True), transient=True)
