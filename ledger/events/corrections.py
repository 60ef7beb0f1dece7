"""Events that change how another entry, their entry's `target`, is read."""

from attrs import frozen

from ledger.events import Event, event


class Correction(Event):
    """It has no effect of its own."""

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
    """None leaves a note as it is, and empty text removes it."""

    note: str | None = None
    gm_note: str | None = None


@event("entry-withdrawn")
@frozen
class Withdrawn(Correction):
    """A blank on a deed's line: this version of the deed has no part here, where an earlier one had."""
