"""The options that say when a command takes effect, and what the GM remarks on it."""

from datetime import date
from typing import Annotated

from cli.invocation.option_groups import From
from cli.invocation.options import day, number, option, prose
from projections.basics import limits
from projections.engine.circumstances import Circumstances

On = Annotated[date | None, day("--on", "The date it happened. Default: the open session's date, or today.")]
InSession = Annotated[int | None, number("--session", "Put this in game session N.", 1)]
Before = Annotated[int | None, number("--before", "Put this just before entry N, on the same date.", 1)]
Note = Annotated[str | None, prose("--note", "A note that players may read.")]
GmNote = Annotated[str | None, prose("--gm-note", "A note that players never see.")]
Ruling = Annotated[
    str | None, option("--ruling", "REASON", limits.checked_ruling, "Overrule the book, for this reason.")
]


def remarks(note: Note = None, gm_note: GmNote = None, ruling: Ruling = None) -> Circumstances:
    return Circumstances(note=note, gm_note=gm_note, ruling=ruling)


Remarks = Annotated[Circumstances, From(remarks)]


def in_full(
    on: On = None,
    session: InSession = None,
    note: Note = None,
    gm_note: GmNote = None,
    ruling: Ruling = None,
    before: Before = None,
    replace: Annotated[int | None, number("--replace", "Record this instead of entry N.", 1)] = None,
) -> Circumstances:
    return Circumstances(on, session, before, replace, note, gm_note, ruling)


AllCircumstances = Annotated[Circumstances, From(in_full)]
