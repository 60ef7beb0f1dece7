"""Corrections: events that change how an earlier entry is read. The correction's `target` is that entry."""

from attrs import frozen

from ledger.events import Event, event


class Correction(Event):
    """It changes no sheet by itself."""

    __slots__ = ()


@event("entry-voided")
@frozen
class Voided(Correction):
    undo: bool = False


@event("entry-redated")
@frozen
class Redated(Correction):
    """The target takes this entry's date and game session, and this place in the day."""

    place: tuple[int, ...]


@event("entry-amended")
@frozen
class Amended(Correction):
    """Changes the target's notes. None leaves a note as it is, and empty text removes it."""

    note: str | None = None
    gm_note: str | None = None


@event("entry-withdrawn")
@frozen
class Withdrawn(Correction):
    """This version of a deed has no part in this stream, though an earlier version had one."""
