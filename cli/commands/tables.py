"""Importing a spreadsheet."""

from typing import Annotated

from attrs import evolve

from cli.invocation.options import File, named, switch
from cli.invocation.recording import InSession, On, Remarks, Transaction
from cli.invocation.workspace import Workspace
from cli.readers.hints import TableHints
from cli.readers.imports import ImportReader
from cli.readers.rosters import Choices
from cli.terminal.progress import PROGRESS
from cli.terminal.spelling import spelled
from ledger.advice import Option, Step
from ledger.errors import InputError
from ledger.events.tables import Reading
from projections.application.tables import importing
from projections.application.tables.plan import Intent
from projections.basics import limits


def import_(
    workspace: Workspace,
    recorder: Transaction,
    file: File,
    hints: TableHints,
    owner: Annotated[str | None, named("--for", "NAME", "Whose rows they are, where they name nobody.")] = None,
    split: Annotated[bool, switch("--split", "A row that names several is divided among them.")] = False,
    each: Annotated[bool, switch("--each", "Each gains all of it, though the table was split before.")] = False,
    game: Annotated[str | None, named("--game", "GAME", "Whose table it is, if it fits several games.")] = None,
    approve: Annotated[bool, switch("--approve", "Approve a roster's characters at once.")] = False,
    final_scores: Annotated[bool, switch("--final-scores", "A roster's stats include the species adjustment.")] = False,
    grid: Annotated[str | None, named("--grid", "AMOUNT", "What a grid holds. XP if not given.")] = None,
    unlisted: Annotated[bool, switch("--unlisted", "Loot may be new, though close to a known item's name.")] = False,
    update: Annotated[
        bool, switch("--update", "Replace the entries of edited rows, and void those of removed ones.")
    ] = False,
    new_table: Annotated[bool, switch("--new-table", "It is not the earlier table that it resembles.")] = False,
    again: Annotated[bool, switch("--again", "Record every row, even those imported before.")] = False,
    on: On = None,
    in_session: InSession = None,
    *,
    circumstances: Remarks,
) -> None:
    """Import a roster, awards or loot from CSV, TSV, XLSX, ODS or Markdown. Again, it adds only what is new.

    registrar import roster.csv --approve
    registrar import awards.xlsx --sheet Awards --dry-run
    registrar import "awards (1).csv" --update
    """
    if split and each:
        raise InputError("Give either ", Option("split"), " or ", Option("each"), ".")
    hints = evolve(hints, owner=owner, has_date=bool(on or in_session))
    given = Reading(hints.columns, hints.date_order, grid, game, split if split or each else None)
    choices = Choices(approve, final_scores, unlisted)
    reader = ImportReader(workspace.resolve(file), recorder.campaign, hints, choices, given)
    table, report = reader.afresh() if new_table else reader.as_before()
    comparing = Step("check", owner, from_=file, **hints.as_options(), grid=grid, on=on, session=in_session)
    try:
        notices = importing.record(
            recorder,
            table,
            evolve(circumstances, on=on, session=in_session),
            Intent(again, update, new_table),
            comparing=comparing,
            progress=lambda rows: PROGRESS.through(rows, "Importing row"),
        )
    except InputError as error:
        raise InputError(*error.words, f"\nNothing was imported from {table.file}.") from None
    recorder.notices += [limits.UNPRINTABLE.sub("\ufffd", spelled(line)) for line in [*report, *notices]]
