"""Copying and moving a campaign."""

import sys
from pathlib import Path
from typing import Annotated

from cli.invocation.options import AsJson, File, path
from cli.invocation.workspace import Workspace, sqlite_file
from cli.terminal.output import emit_json, say
from ledger import archive
from ledger.chain import verified
from ledger.errors import BrokenChain, InputError
from ledger.new_files import new_file
from projections.campaign.campaign import Campaign
from projections.views import verification
from projections.words.wording import counted


def _entries(count: int) -> str:
    return counted(count, "entry", "entries")


def backup(workspace: Workspace, file: File, as_json: AsJson = False) -> None:
    """Write a verified copy as a campaign file. Others may go on recording.

    registrar backup glass-marsh-january.db
    """
    with workspace.database.reading(), new_file(Path(file), workspace.database.access) as scratch:
        workspace.database.copy_to(scratch)
        with sqlite_file(scratch).reading() as log:
            verdict = verification.verify(Campaign(log, workspace.author, workspace.clock()))
        if not verdict.chain_is_whole:
            entry, message = verdict.problems[0]
            raise BrokenChain(entry or 0, f"{message} No backup was written. To save what is there, use export.")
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
    if file == "-" and as_json:
        raise InputError("With --json, give a file to export to.")
    with workspace.database.reading(any_events=True) as log:
        if file == "-":
            sys.stdout.writelines(archive.lines_of(log))
            return
        with (
            new_file(Path(file), workspace.database.access) as scratch,
            scratch.open("w", encoding="utf-8", newline="\n") as written,
        ):
            written.writelines(archive.lines_of(log))
    if as_json:
        emit_json({"file": file, "entries": log.head})
    else:
        say(f"Exported {_entries(log.head)} to {file}.")


def restore(workspace: Workspace, file: File, as_json: AsJson = False) -> None:
    """Make a new campaign from an export, if it verifies.

    registrar --db restored.db restore glass-marsh.jsonl
    """
    try:
        with Path(file).open(encoding="utf-8-sig") as lines, workspace.database.creating() as log:
            log.append_rows(verified(archive.rows_of(lines)))
            log = log.grown()
            log.require_known_events()
            verification.require_readable(Campaign(log, workspace.author, workspace.clock()))
    except UnicodeError:
        raise InputError(
            f"{file} is not UTF-8 text. Give a file that registrar export wrote; a backup opens with --db."
        ) from None
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}. Check the path.") from None
    except BrokenChain as error:
        raise BrokenChain(error.seq, f"{file}: {error} Nothing was restored. Export the campaign again.") from None
    if as_json:
        emit_json({"entries": log.head})
    else:
        say(f"Restored {_entries(log.head)} to {workspace.database.label}.")
