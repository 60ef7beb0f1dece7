"""Fixing mistakes. Nothing is ever deleted."""

import re
from datetime import date
from itertools import chain
from typing import Annotated

from cli.invocation.circumstances import Before, Remarks
from cli.invocation.options import argument, day, number, switch, whole
from ledger.errors import InputError
from projections.engine.circumstances import Instruction
from projections.engine.commands import Redate, Undo, Void

Cascade = Annotated[bool, switch("--cascade", "Also void the later entries that would break.")]
LONGEST_RANGE = 10_000


def _entries(text: str) -> range:
    """A range is typed as answers print it, or with a hyphen."""
    ends = re.fullmatch(r"([0-9]+)[-–]([0-9]+)", text)
    first, last = map(whole(1), ends.groups() if ends else (text, text))
    if not 0 <= last - first < LONGEST_RANGE:
        raise InputError(f"a range runs from the lower number to the higher, over {LONGEST_RANGE:,} entries at most.")
    return range(first, last + 1)


def undo(cascade: Cascade = False, *, circumstances: Remarks) -> Instruction:
    """Take back your last command. Repeat it to go further back.

    registrar undo
    """
    return Instruction(Undo(cascade), circumstances)


def void(
    entries: Annotated[list[range], argument("N...", _entries, "Entry numbers, ranges such as 12-14, or last.")],
    cascade: Cascade = False,
    *,
    circumstances: Remarks,
) -> Instruction:
    """Cancel entries. To bring one back, void the entry that cancelled it.

    registrar void 12 --note "Wrong cadet"
    """
    return Instruction(Void([*chain(*entries)], cascade), circumstances)


def redate(
    entries: Annotated[
        list[range] | None, argument("[N...]", _entries, "Entry numbers, ranges such as 12-14, or last.")
    ] = None,
    session: Annotated[int | None, number("--session", "The session to move, or to move them into.", 1)] = None,
    on: Annotated[date | None, day("--on", "The right date.")] = None,
    before: Before = None,
    *,
    circumstances: Remarks,
) -> Instruction:
    """Move entries, or a whole game session, to the right date.

    registrar redate 12 13 --on 2026-01-17
    registrar redate --session 4 --on 2026-01-31
    """
    return Instruction(Redate([*chain(*entries or ())], session, on, before), circumstances)
