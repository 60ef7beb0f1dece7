"""What a GM says about a command apart from the command itself."""

from collections.abc import Sequence
from datetime import date

from attrs import frozen

from ledger.deeds import RecordedDeed
from ledger.entry import Place, Sender
from ledger.errors import Hint
from projections.basics import limits
from projections.basics.advice import Command


@frozen
class Circumstances:
    on: date | None = None
    session: int | None = None
    before: int | None = None
    replace: int | None = None
    note: str | None = None
    gm_note: str | None = None
    ruling: str | None = None
    # Whether this comes from amending an entry, and so keeps all that the GM did not change.
    is_amendment: bool = False
    sender: Sender | None = None

    def __attrs_post_init__(self) -> None:
        for note in filter(None, [self.note, self.gm_note]):
            limits.checked_text(note)
        if self.ruling is not None:
            limits.checked_ruling(self.ruling)


@frozen
class Instruction(Hint):
    """A command with its circumstances."""

    command: Command
    circumstances: Circumstances = Circumstances()


@frozen
class Slot:
    """Where a line of a notes file goes when the file is recorded again in place."""

    place: Place
    date: date | None
    session: int | None
    # What the line recorded last time. A new line has none.
    previous: Sequence[RecordedDeed] = ()
    # False for a line that is new or has moved, which goes just before `place`.
    is_in_place: bool = False
