"""What every recording command shares: its options, its transaction and its answer."""

from collections.abc import Iterator
from datetime import date
from typing import Annotated

from cli.invocation.option_groups import From
from cli.invocation.options import AsJson, day, number, option, prose, switch
from cli.invocation.workspace import Workspace
from cli.terminal.output import emit_json, say
from cli.terminal.progress import PROGRESS
from cli.terminal.receipts import receipt_json, receipt_text
from projections.application.recorder import Recorder
from projections.basics import limits
from projections.engine.circumstances import Circumstances
from projections.engine.draft import Draft

On = Annotated[date | None, day("--on", "When it happened. Else the open session's date, else today.")]
InSession = Annotated[int | None, number("--session", "In this game session, on its date.", 1)]
Before = Annotated[int | None, number("--before", "Take effect just before this entry, on its date.", 1)]
Note = Annotated[str | None, prose("--note", "A note that players may read.")]
GmNote = Annotated[str | None, prose("--gm-note", "A note that players never see.")]
Ruling = Annotated[
    str | None, option("--ruling", "REASON", limits.checked_ruling, "Overrule the book, for this reason.")
]


def remarks(note: Note = None, gm_note: GmNote = None, ruling: Ruling = None) -> Circumstances:
    return Circumstances(note=note, gm_note=gm_note, ruling=ruling)


Remarks = Annotated[Circumstances, From(remarks)]


def full_circumstances(
    on: On = None,
    in_session: InSession = None,
    note: Note = None,
    gm_note: GmNote = None,
    ruling: Ruling = None,
    before: Before = None,
    replace: Annotated[int | None, number("--replace", "Take the place of this entry.", 1)] = None,
) -> Circumstances:
    return Circumstances(on, in_session, before, replace, note, gm_note, ruling)


def transaction(
    workspace: Workspace,
    dry_run: Annotated[bool, switch("--dry-run", "Show what would change, and record nothing.")] = False,
    as_json: AsJson = False,
) -> Iterator[Recorder]:
    PROGRESS.now("Waiting for the campaign")
    with workspace.database.writing(keep=not dry_run) as log:
        PROGRESS.now()
        recorder = Recorder(workspace.campaign_in(log))
        yield recorder
        with_board = dry_run or not workspace.has_board_in_view
        answer = receipt_json(recorder, dry_run) if as_json else receipt_text(recorder, dry_run, with_board)
    # Only now, after the commit, is anything acknowledged.
    if isinstance(answer, str):
        say(answer)
    else:
        emit_json(answer)


Transaction = Annotated[Recorder, From(transaction)]


def recording(
    circumstances: Annotated[Circumstances, From(full_circumstances)], recorder: Transaction
) -> Iterator[Draft]:
    with recorder.command(circumstances, recorder.slot) as draft:
        yield draft


Recording = Annotated[Draft, From(recording)]
