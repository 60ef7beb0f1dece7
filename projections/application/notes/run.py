"""Recording the lines of a notes file, one after another, in one transaction."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from ledger.entry import Entry
from ledger.errors import InputError, Words
from ledger.events.campaign import SessionEnded, SessionResumed, SessionStarted
from ledger.events.files import RecordedLine
from projections.application.notes.lines import Line, ParsedLine
from projections.application.transaction import Transaction
from projections.basics.advice import joined
from projections.basics.violations import Refused
from projections.engine.circumstances import Instruction, Slot
from projections.engine.commands import Amend, Redate, Void


def session_after(entries: Iterable[Entry], session: int | None) -> int | None:
    for entry in entries:
        if isinstance(entry.event, SessionStarted | SessionResumed | SessionEnded):
            session = None if isinstance(entry.event, SessionEnded) else entry.event.number
    return session


def _is_a_correction(instruction: Instruction) -> bool:
    """Whether judging it can wait. One with a ruling cannot, since the ruling must know what it excuses."""
    command, circumstances = instruction.command, instruction.circumstances
    return (isinstance(command, Void | Redate | Amend) or bool(circumstances.replace)) and not circumstances.ruling


class Run:
    def __init__(self, transaction: Transaction, lines: Sequence[Line], read: Callable[[Line], ParsedLine]) -> None:
        self.transaction = transaction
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
        self._has_corrections = False

    def _read(self, line: Line) -> ParsedLine:
        if line.problem:
            raise InputError(*line.problem)
        return self._understand(line)

    def require_readable(self, lines: Iterable[Line]) -> None:
        self._problems += [(f"Line {line.number}: ", *line.problem) for line in lines if line.problem]
        self.report()

    def subject_of(self, line: Line) -> str | None:
        with suppress(InputError):
            return self._read(line).subject
        return None

    def record_rest(self) -> None:
        for line in self.lines[len(self.recorded) :]:
            self.record(line, None)
        self.report()

    def report(self) -> None:
        """Raises one error for all the lines that were not understood. Those come first, as they may cause refusals."""
        self._judge_corrections()
        if self._problems:
            raise InputError(*joined(self._problems, "\n"), "\nNothing was recorded.")
        if self._refusal:
            raise self._refusal

    def record(self, line: Line, slot: Slot | None) -> list[Entry]:
        transaction, where = self.transaction, f"Line {line.number}"
        start, first_seq, replaced = (
            len(transaction.entries),
            transaction.campaign.log.head + 1,
            len(transaction.replaced),
        )
        try:
            command = self._read(line)
        except InputError as error:
            self._problems.append((f"{where}: ", *error.words))
        else:
            # After a refusal the later lines are only read, since they may all rest on the refused one.
            if self._problems or not self._refusal:
                self._perform(command, slot, where)
        entries = transaction.entries[start:]
        self.sources |= {entry.seq: where for entry in entries}
        own = {deed.lead.seq for deed in slot.previous} if slot else set()
        is_redone = any(each.old and each.old[0].seq in own for each in transaction.replaced[replaced:])
        self.keep(RecordedLine(line.digest, first_seq, len(entries)), entries, is_redone=is_redone)
        return entries

    def _perform(self, command: ParsedLine, slot: Slot | None, where: str) -> None:
        try:
            instruction = command.read(self.transaction.campaign)
            if not _is_a_correction(instruction):
                self._judge_corrections()
            elif not self.transaction.is_postponing:
                self._has_corrections = True
                self.transaction.postpone_judgement()
            with self.transaction.on_line(slot, self.session):
                self.transaction.execute(instruction.command, instruction.circumstances)
        except Refused as refusal:
            self._judge_corrections()
            self._refusal = self._refusal or refusal.at(where)
        except InputError as error:
            self._judge_corrections()
            if self._problems or not self._refusal:
                self._problems.append((f"{where}: ", *error.words))

    def _judge_corrections(self) -> None:
        """Those on consecutive lines are judged together, so one may mend what the one before it broke."""
        if self._has_corrections:
            self._has_corrections = False
            try:
                self.transaction.judge_together(self.sources, blames_a_step=True)
            except Refused as refusal:
                self._refusal = self._refusal or refusal

    def keep(self, line: RecordedLine, entries: list[Entry], *, is_redone: bool) -> None:
        self.recorded.append(line)
        if is_redone and any(entry.target for entry in entries):
            self.redone.append(line.first_seq)
        self.session = session_after(entries, self.session)
