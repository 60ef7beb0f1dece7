"""Recording the lines of a notes file, one after another, in one transaction."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from ledger.entry import Entry
from ledger.errors import InputError
from ledger.events.campaign import SessionEnded, SessionResumed, SessionStarted
from ledger.events.files import RecordedLine
from projections.recording.circumstances import Slot
from projections.recording.notes_lines import Command, Line
from projections.recording.recorder import Recorder, RefusedEarlier
from projections.rules.findings import Refused


def session_after(entries: Iterable[Entry], session: int | None) -> int | None:
    for entry in entries:
        if isinstance(entry.event, SessionStarted | SessionResumed | SessionEnded):
            session = None if isinstance(entry.event, SessionEnded) else entry.event.number
    return session


class Run:
    def __init__(self, recorder: Recorder, lines: Sequence[Line], read: Callable[[Line], Command]) -> None:
        self.recorder = recorder
        self.lines = lines
        self.digests = [line.digest for line in lines]
        # What each line so far has recorded, in this run or an earlier one.
        self.recorded: list[RecordedLine] = []
        self.redone: list[int] = []
        # The session that the file has open.
        self.session: int | None = None
        self.sources: dict[int, str] = {}
        self._read = read

    def subject_of(self, line: Line) -> str | None:
        try:
            return self._read(line).subject
        except InputError as error:
            raise _not_understood(line, error) from None

    def record_rest(self) -> None:
        for line in self.lines[len(self.recorded) :]:
            self.record(line, None)
        with self._blaming(None):
            self.recorder.catch_up()

    def record(self, line: Line, slot: Slot | None) -> list[Entry]:
        recorder, where = self.recorder, f"Line {line.number}"
        start, first_seq, replaced = len(recorder.entries), recorder.campaign.log.head + 1, len(recorder.replaced)
        with self._blaming(line), recorder.on_line(slot, self.session):
            self._read(line).record()
        entries = recorder.entries[start:]
        self.sources |= {entry.seq: where for entry in entries}
        own = {deed.lead.seq for deed in slot.previous} if slot else set()
        is_redone = any(each.old and each.old[0].seq in own for each in recorder.replaced[replaced:])
        self.keep(RecordedLine(self.digests[len(self.recorded)], first_seq, len(entries)), entries, is_redone=is_redone)
        return entries

    @contextmanager
    def _blaming(self, line: Line | None) -> Iterator[None]:
        try:
            try:
                yield
            except (InputError, Refused):
                # It may only be the consequence of an earlier line that has not been judged.
                self.recorder.catch_up()
                raise
        except InputError as error:
            raise _not_understood(line, error) from None
        except Refused as refusal:
            raise refusal.at(f"Line {line.number}" if line else "") from None
        except RefusedEarlier as earlier:
            raise earlier.refusal.at(self.sources[earlier.seq]) from None

    def keep(self, line: RecordedLine, entries: list[Entry], *, is_redone: bool) -> None:
        self.recorded.append(line)
        if is_redone and any(entry.target for entry in entries):
            self.redone.append(line.first_seq)
        self.session = session_after(entries, self.session)


def _not_understood(line: Line | None, error: InputError) -> InputError:
    return InputError(f"Line {line.number}: " if line else "", *error.words, "\nNothing was recorded.")
