"""Running a notes file."""

import gc
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple, cast

import typer

from cli.invocation.habits import BY_VERB
from cli.invocation.meaning import meant
from cli.invocation.menu import COMMANDS, GROUPS, function_of
from cli.invocation.option_groups import From
from cli.invocation.options import Encoding, path, switch
from cli.invocation.program import command_named
from cli.invocation.wiring import instruction_from, records, require_no_more_words
from cli.invocation.workspace import Workspace
from cli.readers.files import STANDARD_INPUT, read_text
from cli.readers.notes import lines_in
from cli.terminal.progress import PROGRESS
from ledger.chain import digest
from ledger.errors import InputError
from projections.application.notes.lines import Line, NotesFile, ParsedLine, RunNotes
from projections.basics import limits
from projections.basics.names import suggestion
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Instruction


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
    notes: Annotated[Notes, From(read_notes)],
    redo: Annotated[bool, switch("--redo", "Replace what this file recorded before.")] = False,
    again: Annotated[bool, switch("--again", "Record all of it a second time.")] = False,
) -> Instruction:
    """Record a file of commands, all or nothing. A second run records only the lines added since.

    registrar run first-term.txt
    """
    if redo and (again or notes.path == STANDARD_INPUT):
        raise InputError("--redo needs a file that was run before, and cannot go with --again.")
    file = None
    if notes.path != STANDARD_INPUT and notes.path.is_file():
        file = NotesFile(limits.checked_text(notes.path.name), digest((ascii(notes.path.resolve().as_posix()),))[:16])
    return Instruction(RunNotes(notes.lines, parser_of(notes, workspace), file, redo, again))


def parser_of(notes: Notes, workspace: Workspace) -> Callable[[Line], ParsedLine]:
    # Unlike one command, a file's lines leave whole snapshots of the campaign behind.
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    workspace = workspace.for_notes_in(notes.path.parent)
    # A long file says many things again, such as fight pass.
    options_on = lru_cache(maxsize=2**12)(partial(_options_on, workspace=workspace))

    def parse(line: Line) -> ParsedLine:
        try:
            given = options_on(line.verb, line.words)
        except InputError:
            # The campaign may yet make sense of it.
            if line.verb not in BY_VERB:
                raise
            given = {}

        def read(campaign: Campaign) -> Instruction:
            PROGRESS.now(f"Recording line {line.number:,} of {notes.lines[-1].number:,}")
            words = tuple(meant(line.words, lambda: campaign))
            verb = " ".join(words[: 2 if words[0] in GROUPS else 1])
            options = given if given and words == line.words else _options_on(verb, words, workspace)
            return cast(Instruction, instruction_from(function_of(verb), options, workspace, campaign))

        parameters = command_named(line.verb).params if given else ()
        subject = given.get(next((each.name for each in parameters if each.param_type_name == "argument"), ""))
        return ParsedLine(subject if isinstance(subject, str) else None, read)

    return parse


def _options_on(name: str, words: Sequence[str], workspace: Workspace) -> dict[str, Any]:
    if name not in COMMANDS:
        guess = suggestion(name[:40], COMMANDS)
        raise InputError(f'There is no command "{name[:40]}".{guess} Start a comment with #.')
    if name == "undo":
        raise InputError("undo cannot be in a notes file. Delete the line that it would undo.")
    if name == "run" or not records(function_of(name)):
        raise InputError(f"{name} cannot be in a notes file, which holds only commands that record.")
    words = list(words[len(name.split()) :])
    try:
        context = command_named(name).make_context(name, words, obj=workspace, help_option_names=[])
        require_no_more_words(context)
    except typer.TyperException as error:
        raise InputError(error.format_message()) from None
    if context.params["dry_run"] or context.params["as_json"]:
        raise InputError("--dry-run and --json are for the whole file, not for one line.")
    return dict(context.params)
