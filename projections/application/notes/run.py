"""Recording the lines of a notes file, one after another, in one transaction."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from ledger.advice import Words, joined
from ledger.entry import Entry
from ledger.errors import InputError
from ledger.events.campaign import SessionEnded, SessionResumed, SessionStarted
from ledger.events.files import RecordedLine
from projections.application.notes.lines import Line, ParsedLine
from projections.application.recorder import Recorder, RefusedEarlier
from projections.basics.violations import Refused
from projections.engine.circumstances import Slot


def session_after(entries: Iterable[Entry], session: int | None) -> int | None:
    for entry in entries:
        if isinstance(entry.event, SessionStarted | SessionResumed | SessionEnded):
            session = None if isinstance(entry.event, SessionEnded) else entry.event.number
    return session


class Run:
    def __init__(self, recorder: Recorder, lines: Sequence[Line], read: Callable[[Line], ParsedLine]) -> None:
        self.recorder = recorder
        self.lines = lines
        self.digests = [line.digest for line in lines]
        # What each line so far has recorded, in this run or an earlier one.
        self.recorded: list[RecordedLine] = []
        self.redone: list[int] = []
        # The session that the file has open.
        self.session: int | None = None
        self.sources: dict[int, str] = {}
        self._understand = read
        self._problems: list[Words] = []
        self._refusal: Refused | None = None

    def _read(self, line: Line) -> ParsedLine:
        if line.problem:
            raise InputError(*line.problem)
        return self._understand(line)

    def subject_of(self, line: Line) -> str | None:
        with suppress(InputError):
            return self._read(line).subject
        return None

    def record_rest(self) -> None:
        for line in self.lines[len(self.recorded) :]:
            self.record(line, None)
        self.report()

    def report(self) -> None:
        """Every line that was not understood, at once. A refusal may only follow from one of those."""
        self._catch_up()
        if self._problems:
            raise InputError(*joined(self._problems, "\n"), "\nNothing was recorded.")
        if self._refusal:
            raise self._refusal

    def record(self, line: Line, slot: Slot | None) -> list[Entry]:
        recorder, where = self.recorder, f"Line {line.number}"
        start, first_seq, replaced = len(recorder.entries), recorder.campaign.log.head + 1, len(recorder.replaced)
        try:
            command = self._read(line)
        except InputError as error:
            self._problems.append((f"{where}: ", *error.words))
        else:
            # After a refusal the later lines are only read, since they may all rest on the refused one.
            if self._problems or not self._refusal:
                self._perform(command, slot, where)
        entries = recorder.entries[start:]
        self.sources |= {entry.seq: where for entry in entries}
        own = {deed.lead.seq for deed in slot.previous} if slot else set()
        is_redone = any(each.old and each.old[0].seq in own for each in recorder.replaced[replaced:])
        self.keep(RecordedLine(line.digest, first_seq, len(entries)), entries, is_redone=is_redone)
        return entries

    def _perform(self, command: ParsedLine, slot: Slot | None, where: str) -> None:
        try:
            with self.recorder.on_line(slot, self.session):
                command.record()
        except RefusedEarlier as earlier:
            self._blame(earlier)
        except Refused as refusal:
            self._catch_up()
            self._refusal = self._refusal or refusal.at(where)
        except InputError as error:
            self._catch_up()
            if self._problems or not self._refusal:
                self._problems.append((f"{where}: ", *error.words))

    def _catch_up(self) -> None:
        try:
            self.recorder.catch_up()
        except RefusedEarlier as earlier:
            self._blame(earlier)

    def _blame(self, earlier: RefusedEarlier) -> None:
        self._refusal = self._refusal or earlier.refusal.at(self.sources[earlier.seq])

    def keep(self, line: RecordedLine, entries: list[Entry], *, is_redone: bool) -> None:
        self.recorded.append(line)
        if is_redone and any(entry.target for entry in entries):
            self.redone.append(line.first_seq)
        self.session = session_after(entries, self.session)
