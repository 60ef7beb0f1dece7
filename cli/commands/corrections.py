"""Fixing mistakes. Nothing is ever deleted."""

import re
from datetime import date
from itertools import chain
from typing import Annotated, Any

from attrs import evolve

from cli.invocation.options import argument, day, number, switch, whole
from cli.invocation.recording import Before, Remarks, Transaction
from ledger.advice import Step
from ledger.errors import InputError
from projections.application import corrections

Cascade = Annotated[bool, switch("--cascade", "Also void the later entries that would break.")]
LONGEST_RANGE = 10_000


def _entries(text: str) -> range:
    """A range is typed as answers print it, or with a hyphen."""
    if text.lower() == "last":
        raise InputError("give a number. To take back your last command: ", Step("undo"))
    ends = re.fullmatch(r"([0-9]+)[-–]([0-9]+)", text)
    first, last = map(whole(1), ends.groups() if ends else (text, text))
    if not 0 <= last - first < LONGEST_RANGE:
        raise InputError(f"a range runs from the lower number to the higher, over {LONGEST_RANGE:,} entries at most.")
    return range(first, last + 1)


def undo(recorder: Transaction, cascade: Cascade = False, *, circumstances: Remarks) -> None:
    """Void your last command that still stands. Again goes further back.

    registrar undo
    """
    with recorder.command(circumstances) as draft:
        corrections.undo(draft, cascade)


def void(
    recorder: Transaction,
    seqs: Annotated[list[Any], argument("N...", _entries, "Entry numbers, or ranges such as 12-14.")],
    cascade: Cascade = False,
    *,
    circumstances: Remarks,
) -> None:
    """Void entries. Voiding a void brings its entry back.

    registrar void 12 --note "Wrong cadet"
    """
    with recorder.command(circumstances) as draft:
        corrections.void(draft, list(chain(*seqs)), cascade)


def redate(
    recorder: Transaction,
    seqs: Annotated[list[Any] | None, argument("[N...]", _entries, "Entry numbers, or ranges such as 12-14.")] = None,
    session: Annotated[int | None, number("--session", "The session to move, or to move them into.", 1)] = None,
    on: Annotated[date | None, day("--on", "The right date.")] = None,
    before: Before = None,
    *,
    circumstances: Remarks,
) -> None:
    """Move entries, or a whole game session, to the right date.

    registrar redate 12 13 --on 2026-01-17
    registrar redate --session 4 --on 2026-01-31
    """
    if not ((on or before or session) if seqs else (session and on and not before)):
        raise InputError(
            "Give entry numbers with --on DATE, --session N or --before N, or give --session N with --on DATE."
        )
    with recorder.command(evolve(circumstances, on=on, before=before, session=session if seqs else None)) as draft:
        if session and not seqs:
            corrections.redate_session(draft, session)
        else:
            corrections.redate(draft, list(chain(*seqs or ())))
