"""Checking a whole campaign."""

import re
from typing import Annotated

import typer

from cli.invocation.options import AsJson, option
from cli.invocation.workspace import Workspace
from cli.terminal.output import emit_json, say, warn
from cli.terminal.spelling import spelled
from ledger.errors import InputError
from projections.basics.advice import Look
from projections.basics.wording import counted
from projections.views import verification


def _read_hash(text: str) -> str:
    if not re.fullmatch("[0-9a-f]{12,64}", text := text.strip().lower()):
        raise InputError("Give the head that registrar verify printed, or at least its first 12 characters.")
    return text


def verify(
    workspace: Workspace,
    head: Annotated[
        str | None,
        option("--head", "HASH", _read_hash, "A Head code from an earlier verify or backup, to check against."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check that no entry was tampered with and no rule is broken.

    registrar verify
    """
    with workspace.database.reading(any_events=True) as log:
        verdict = verification.verify(workspace.application.campaign_in(log, workspace.gm), head)
    verdict.problems.extend(verification.Problem(None, each) for each in workspace.database.damage())
    warnings = [{"entry": seq, "message": text, "command": spelled([mend])} for seq, text, mend in verdict.warnings]
    entries = counted(verdict.entries, "entry", "entries")
    if as_json:
        found = {"problems": [problem._asdict() for problem in verdict.problems], "warnings": warnings}
        emit_json({"ok": not verdict.problems, "entries": verdict.entries, "head": verdict.head} | found)
    elif not verdict.problems:
        well = f"All well: {entries}, an unbroken chain, and no rule broken."
        mixed = f"{entries} and an unbroken chain, with {counted(len(warnings), 'warning')}."
        say(f"{mixed if warnings else well}\nHead: {verdict.head}")
    for _, text, mend in verdict.warnings:
        warn(f"Warning: {text}\n{'To see why' if isinstance(mend, Look) else 'To mend it'}: {spelled([mend])}")
    if verdict.problems:
        warn("\n".join([*(problem.message for problem in verdict.problems), "Compare the campaign with a backup."]))
        raise typer.Exit(1)
