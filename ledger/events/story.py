"""The story around the characters: notes, operations, attendance, stashes and its own clock."""

from collections.abc import Mapping

from attrs import frozen

from ledger.events import EMPTY, Debut, Document, Event, event

SITE, OPERATION = "site", "operation"


@frozen
class Topic:
    """What a note is about, by the name that it had then."""

    name: str
    # A character's stream, or else SITE or OPERATION.
    of: str
    # The entry that first opened the operation. It is never stored, but filled in when the name is looked up.
    opening: int | None = None


@event("noted")
@frozen
class Noted(Event):
    secret_if = "secret"
    text: str
    about: tuple[Topic, ...] = ()
    secret: bool = False


@event("note-revealed")
@frozen
class NoteRevealed(Event):
    """Reveals one version of a note, so that a later wording stays secret."""

    note: int


@event("operation-opened")
@frozen
class OperationOpened(Event):
    name: str
    objectives: tuple[str, ...] = ()
    reward: Mapping[str, int] = EMPTY
    # Maps each objective's earlier text to its present text, so that its marks follow it.
    reworded: Mapping[str, str] = EMPTY


@event("objective-marked")
@frozen
class ObjectiveMarked(Event):
    name: str
    number: int
    # The objective's text when it was marked.
    objective: str
    is_done: bool


@event("operation-closed")
@frozen
class OperationClosed(Event):
    """An operation ends. The rest of its deed pays those who were on it, and brings them back."""

    name: str
    site: str | None = None
    failed: bool = False
    pays_npcs: bool = False


@event("attendance-marked")
@frozen
class AttendanceMarked(Event):
    """Who is present or absent at the session that this entry is in."""

    # Their names, by stream.
    names: Mapping[str, str]
    is_absent: bool
    # These are the only characters at the session.
    is_whole_table: bool = False


@event("stash-opened")
@frozen
class StashOpened(Debut):
    name: str
    system: str
    npc = False


@event("left-over")
@frozen
class LeftOver(Event):
    """The remainder of a split award, which a stash keeps."""

    amounts: Mapping[str, int]


@event("calendar-loaded")
@frozen
class CalendarLoaded(Event):
    calendar: Document


@event("clock-set")
@frozen
class ClockSet(Event):
    year: int
    month: str
    day: int


@event("clock-passed")
@frozen
class ClockPassed(Event):
    days: int
