"""Running a notes file."""

import gc
from pathlib import Path
from typing import Annotated, NamedTuple

from cli.invocation.menu import COMMANDS
from cli.invocation.nesting import Nested, records
from cli.invocation.option_groups import From
from cli.invocation.options import Encoding, path, switch
from cli.invocation.recording import Transaction
from cli.invocation.workspace import Workspace
from cli.readers.files import STANDARD_INPUT, read_text
from cli.readers.notes import lines_in
from cli.terminal.progress import PROGRESS
from ledger.chain import digest
from ledger.errors import InputError
from projections.application.notes.files import NotesFile, record_file
from projections.application.notes.lines import Line, ParsedLine
from projections.application.notes.run import Run
from projections.application.recorder import Recorder
from projections.basics import limits
from projections.basics.names import suggestion


class Notes(NamedTuple):
    path: Path
    lines: list[Line]


def read_notes(
    file: Annotated[str, path("FILE", "The notes file, or - for standard input.")], encoding: Encoding = "utf-8"
) -> Notes:
    is_markdown = Path(file).suffix.lower() in (".md", ".markdown")
    return Notes(Path(file), list(lines_in(read_text(Path(file), encoding), is_markdown=is_markdown)))


def run(
    workspace: Workspace,
    recorder: Transaction,
    notes: Annotated[Notes, From(read_notes)],
    redo: Annotated[bool, switch("--redo", "Replace what this file recorded before.")] = False,
    again: Annotated[bool, switch("--again", "Record all of it a second time.")] = False,
) -> None:
    """Record a file of commands, all or nothing. Run again, it records only added lines.

    registrar run first-term.txt
    """
    if redo and (again or notes.path == STANDARD_INPUT):
        raise InputError("--redo needs a file that was run before, and cannot go with --again.")
    if notes.path == STANDARD_INPUT or not notes.path.is_file():
        running(workspace, recorder, notes).record_rest()
    else:
        file = NotesFile(limits.checked_text(notes.path.name), digest((ascii(notes.path.resolve().as_posix()),))[:16])
        record_file(running(workspace, recorder, notes), file, redo=redo, again=again)
    recorder.outcome = None


def running(workspace: Workspace, recorder: Recorder, notes: Notes) -> Run:
    # Unlike one command, a file's lines leave whole snapshots of the campaign behind.
    gc.set_threshold(10_000)
    gc.enable()
    workspace = workspace.for_notes_in(notes.path.parent)

    def read(line: Line) -> ParsedLine:
        name = line.verb
        if name not in COMMANDS:
            guess = suggestion(name[:40], COMMANDS)
            raise InputError(f'There is no command "{name[:40]}".{guess} Start a comment with #.')
        if name == "undo":
            raise InputError("undo cannot be in a notes file. Delete the line that it would undo.")
        if name == "run" or not records(name):
            raise InputError(f"{name} cannot be in a notes file, which holds only commands that record.")
        command = Nested(name, line.words[len(name.split()) :], workspace)
        subject = command.first_argument

        def record() -> None:
            PROGRESS.now(f"Recording line {line.number:,} of {notes.lines[-1].number:,}")
            command.record(recorder)
            PROGRESS.now()

        return ParsedLine(subject if isinstance(subject, str) else None, record)

    return Run(recorder, notes.lines, read)
