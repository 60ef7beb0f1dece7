"""Importing a spreadsheet."""

from typing import Annotated

from attrs import evolve

from cli.invocation.options import File, named, switch
from cli.invocation.recording import InSession, On, Remarks, Transaction
from cli.invocation.workspace import Workspace
from cli.readers import importable
from cli.readers.hints import TableHints
from cli.readers.rosters import Choices, roster_of
from cli.readers.rows import RowReader
from cli.readers.tables import read_table
from cli.terminal.progress import PROGRESS
from cli.terminal.spelling import spelled
from ledger.advice import Step
from ledger.errors import InputError
from projections.recording.tables import importing
from projections.recording.tables.plan import Intent
from projections.rules import limits


def import_(
    workspace: Workspace,
    recorder: Transaction,
    file: File,
    hints: TableHints,
    owner: Annotated[str | None, named("--for", "NAME", "Whose rows they are, where they name nobody.")] = None,
    split: Annotated[bool, switch("--split", "A row that names several is divided among them.")] = False,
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
    campaign = recorder.campaign
    games = campaign.setting_history.latest.games
    rosters = {roster.shape.contents: roster for game in games if (roster := roster_of(game))}
    hints = evolve(hints, owner=owner, has_date=bool(on or in_session))
    reader = read_table(workspace.resolve(file), importable.shapes_of(games, list(rosters.values())), campaign, hints)
    importable.require_one_kind(reader)
    choices = Choices(approve, final_scores, importable.grid_amount(grid, games), split, unlisted)
    rows = RowReader(reader, campaign.directory, rosters.get(reader.layout.shape.contents), owner, choices)
    table = rows.read()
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
    lines = [*reader.report(choices.grid_amount), *rows.notices, *map(spelled, notices)]
    recorder.notices += [limits.UNPRINTABLE.sub("\ufffd", each) for each in lines]
