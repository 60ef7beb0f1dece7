"""Copying and moving a campaign."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Annotated

from cli.invocation.options import AsJson, path, switch
from cli.invocation.workspace import Workspace, lock_timeout
from cli.terminal.output import emit_json, say
from cli.terminal.saving import STANDARD_OUTPUT, printing_to
from ledger import archive, sqlite
from ledger.chain import SealedEntry, verified
from ledger.errors import BrokenChain, InputError, Remedy
from ledger.new_files import Access, PathTaken
from projections.application.assembly import REGISTRY
from projections.application.locations import sqlite_file
from projections.basics.wording import counted
from projections.views import verification


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")


def backup(
    workspace: Workspace,
    file: Annotated[str | None, path("[FILE]", "The copy. Default: a name with the date and time.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write a verified copy as a campaign file. Others may go on recording.

    registrar backup glass-marsh-january.db
    """
    database = workspace.database
    file = f"backup-{workspace.clock():%Y-%m-%d-%H%M%S}.db" if file is None else file
    try:
        with database.reading(), database.backing_up(Path(file)) as copy, copy.reading() as log:
            verdict = verification.verify(workspace.application.campaign_in(log, workspace.gm))
            if not verdict.chain_is_whole:
                raise BrokenChain(verdict.problems[0].entry or 0, verdict.problems[0].message)
            if damage := copy.damage():
                raise BrokenChain(0, *damage)
    except BrokenChain as error:
        advice = (" No backup was written. To save what is there, use ", Remedy.EXPORT, ".")
        raise BrokenChain(error.seq, *error.words, *advice) from None
    if as_json:
        emit_json({"file": file, "entries": verdict.entries, "head": verdict.head})
    else:
        say(f"Backed up {_entries(verdict.entries)} to {file}, and verified the copy.\nHead: {verdict.head}")


def export(
    workspace: Workspace,
    file: Annotated[str, path("FILE", "The file, or - for standard output.")],
    as_json: AsJson = False,
) -> None:
    """Write the whole log as JSON Lines, secrets and voided entries included.

    registrar export glass-marsh.jsonl
    """
    if file == STANDARD_OUTPUT and as_json:
        raise InputError("With --json, give a file to export to.")
    with workspace.database.reading(any_events=True) as log, printing_to(file, workspace.database.access):
        sys.stdout.writelines(archive.lines_of(log))
    if as_json:
        emit_json({"file": file, "entries": log.head})
    elif file != STANDARD_OUTPUT:
        say(f"Exported {_entries(log.head)} to {file}.")


def restore(
    workspace: Workspace,
    file: Annotated[str, path("FILE", "A backup or an export.")],
    over: Annotated[bool, switch("--over", "Replace the current campaign. Its file is kept as a .bak.")] = False,
    as_json: AsJson = False,
) -> None:
    """Make a campaign from a backup or an export, if it verifies.

    registrar restore glass-marsh-january.db --over
    registrar --db restored.db restore glass-marsh.jsonl
    """
    database, aside = workspace.database, None
    with ExitStack() as stack:
        rows, access = stack.enter_context(_saved_rows(Path(file)))
        if over:
            log, aside = stack.enter_context(database.replacing(access))
        else:
            try:
                log = stack.enter_context(database.creating(access))
            except PathTaken as error:
                raise PathTaken(*error.words, " Or add --over, which sets it aside.") from None
        log.append_rows(verified(rows))
        log = log.grown()
        log.require_known_events()
        verification.require_readable(workspace.application.campaign_in(log, workspace.gm))
    if as_json:
        emit_json({"entries": log.head, "set_aside": aside and str(aside)})
        return
    say(f"Restored {_entries(log.head)} to {database.label}.")
    if aside:
        say(f"The old file is kept as {aside}.")


@contextmanager
def _saved_rows(saved: Path) -> Iterator[tuple[Iterator[SealedEntry], Access]]:
    """The rows of a backup or an export, and who may read them."""
    try:
        with saved.open("rb") as file:
            access = Access.of(os.fstat(file.fileno()))
            if not file.peek().startswith(sqlite.HEADER):
                yield archive.rows_of(file), access
                return
        with closing(sqlite_file(saved, REGISTRY.codec, lock_timeout()).stored_rows()) as rows:
            yield rows, access
    except OSError as error:
        raise InputError(f"{saved} cannot be read: {error.strerror}. Check the path.") from None
    except BrokenChain as error:
        advice = " Nothing was restored. Use another backup or export."
        raise BrokenChain(error.seq, f"{saved}: ", *error.words, advice) from None
