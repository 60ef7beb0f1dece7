"""Importing a spreadsheet."""

import functools
from typing import Annotated

from attrs import evolve

from cli.invocation.circumstances import InSession, On, Remarks
from cli.invocation.options import File, named, switch
from cli.invocation.workspace import Workspace
from cli.readers.hints import TableHints
from cli.readers.imports import ImportReader
from cli.readers.rosters import Choices
from cli.terminal.progress import PROGRESS
from cli.terminal.spelling import Typed, flag_of, line_of_words
from ledger.errors import InputError
from ledger.events.tables import Reading
from projections.application.tables.table import ImportTable
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Instruction


def import_(
    workspace: Workspace,
    campaign: Campaign,
    file: File,
    hints: TableHints,
    owner: Annotated[str | None, named("--for", "NAME", "The character for rows that name nobody.")] = None,
    split: Annotated[bool, switch("--split", "A row that names several is divided among them.")] = False,
    each: Annotated[bool, switch("--each", "Stop splitting: each one named gains the whole amount.")] = False,
    game: Annotated[str | None, named("--game", "GAME", "The table's game, if it could be for several.")] = None,
    approve: Annotated[bool, switch("--approve", "Approve a roster's characters at once.")] = False,
    final_scores: Annotated[bool, switch("--final-scores", "A roster's stats include the species adjustment.")] = False,
    grid: Annotated[
        str | None, named("--grid", "AMOUNT", "The amount in a table with a column for each character. Default: XP.")
    ] = None,
    unlisted: Annotated[bool, switch("--unlisted", "Loot may be new, though close to a known item's name.")] = False,
    update: Annotated[
        bool, switch("--update", "Replace the entries of edited rows, and void those of removed ones.")
    ] = False,
    whole: Annotated[bool, switch("--whole", "Update, and void missing rows even outside the file's dates.")] = False,
    partial: Annotated[bool, switch("--partial", "The file has only the latest rows, so earlier ones stay.")] = False,
    new_table: Annotated[bool, switch("--new-table", "Treat it as new, though it looks like an earlier one.")] = False,
    again: Annotated[bool, switch("--again", "Record every row, even those imported before.")] = False,
    on: On = None,
    session: InSession = None,
    *,
    circumstances: Remarks,
) -> Instruction:
    """Import a roster, awards or loot from CSV, TSV, XLSX, ODS or Markdown. A second import adds only the new rows.

    registrar import roster.csv --approve
    registrar import awards.xlsx --sheet Awards --dry-run
    registrar import "awards (1).csv" --update
    """
    if split and each:
        raise InputError("Give either --split or --each.")
    hints = evolve(hints, owner=owner, has_date=bool(on or session))
    given = Reading(hints.columns, hints.date_order, grid, game, split if split or each else None)
    reader = ImportReader(workspace.resolve(file), campaign, hints, Choices(approve, final_scores, unlisted), given)
    table, report = reader.afresh() if new_table else reader.as_before()
    options = {"from": file, **hints.as_options(), "grid": grid, "on": on, "session": session}
    comparing = line_of_words(
        "check", [Typed(None, owner), *(Typed(flag_of(key), each) for key, each in options.items())]
    )
    progress = functools.partial(PROGRESS.through, activity="Importing row")
    command = ImportTable(table, again, update, new_table, whole, partial, report, comparing, progress)
    return Instruction(command, evolve(circumstances, on=on, session=session))
