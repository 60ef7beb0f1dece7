"""Fixing mistakes. Nothing is ever deleted."""

from datetime import date
from typing import Annotated

from attrs import evolve

from cli.invocation.options import argument, day, number, switch, whole
from cli.invocation.recording import Before, Remarks, Transaction
from ledger.errors import InputError
from projections.recording import corrections

Cascade = Annotated[bool, switch("--cascade", "Also void the later entries that would break.")]


def undo(recorder: Transaction, cascade: Cascade = False, *, circumstances: Remarks) -> None:
    """Void your last command that still stands. Again goes further back.

    registrar undo
    """
    with recorder.command(circumstances) as draft:
        corrections.undo(draft, cascade)


def void(
    recorder: Transaction,
    seqs: Annotated[list[int], argument("N...", whole(1), "Entry numbers.")],
    cascade: Cascade = False,
    *,
    circumstances: Remarks,
) -> None:
    """Void entries. Voiding a void brings its entry back.

    registrar void 12 --note "Wrong cadet"
    """
    with recorder.command(circumstances) as draft:
        corrections.void(draft, seqs, cascade)


def redate(
    recorder: Transaction,
    seqs: Annotated[list[int] | None, argument("[N...]", whole(1), "Entry numbers.")] = None,
    session: Annotated[int | None, number("--session", "Move this whole game session.", 1)] = None,
    on: Annotated[date | None, day("--on", "The right date.")] = None,
    before: Before = None,
    *,
    circumstances: Remarks,
) -> None:
    """Move entries, or a whole game session, to the right date.

    registrar redate 12 13 --on 2026-01-17
    registrar redate --session 4 --on 2026-01-31
    """
    if bool(seqs) == bool(session) or not (on or before) or (session and before):
        raise InputError("Give entry numbers with --on DATE or --before N, or give --session N with --on DATE.")
    with recorder.command(evolve(circumstances, on=on, before=before)) as draft:
        if session:
            corrections.redate_session(draft, session)
        else:
            corrections.redate(draft, seqs or [])
