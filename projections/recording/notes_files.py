"""Running a notes file: all of it, only what was added since last time, or all of it again in place."""

from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from ledger.chain import digest
from ledger.entry import BEGINNING, Entry
from ledger.errors import InputError
from ledger.events import Debut
from ledger.events.campaign import SessionEnded, SessionResumed, SessionStarted
from ledger.events.corrections import Voided
from ledger.events.files import NOTES_STREAM, NotesRun, RecordedLine
from ledger.events.tables import TableImported
from projections.campaign.campaign import Campaign
from projections.recording.circumstances import Circumstances, Slot
from projections.recording.corrections import void_each, with_all_versions
from projections.recording.recorder import Recorder
from projections.words.wording import counted, listed

# How much of two digests is equal for: the same line, the same first two words, the same command, any line.
LIKENESSES = (None, 8, 4, 0)


class Line(NamedTuple):
    number: int
    words: tuple[str, ...]

    @property
    def digest(self) -> str:
        return digest(self.words[:1])[:4] + digest(self.words[:2])[:4] + digest(self.words)[:16]


class NotesFile(NamedTuple):
    name: str
    path_digest: str


# Records one line, given its slot and the session that the file has open.
Perform = Callable[[Line, Slot | None, int | None], None]


class Run:
    def __init__(self, recorder: Recorder, lines: Sequence[Line], perform: Perform) -> None:
        self._recorder = recorder
        self._lines = lines
        self._digests = [line.digest for line in lines]
        self._perform = perform
        self._recorded: list[RecordedLine] = []
        self._session: int | None = None
        self._sources: dict[int, str] = {}

    def record_all(self) -> None:
        for line in self._lines[len(self._recorded) :]:
            self._record(line, None)

    def record_file(self, file: NotesFile, *, redo: bool, again: bool) -> None:
        receipt = None if again else self._receipt_for(file)
        if receipt and redo:
            self._redo(receipt)
        elif receipt:
            self._resume(file, receipt)
        self.record_all()
        if self._recorder.entries:
            with self._recorder.command(Circumstances()) as draft:
                event = NotesRun(file.name, file.path_digest, tuple(self._recorded), self._session)
                draft.add(NOTES_STREAM, event, on=BEGINNING)

    def _record(self, line: Line, slot: Slot | None) -> None:
        start, first_seq = len(self._recorder.entries), self._recorder.campaign.log.head + 1
        self._perform(line, slot, self._session)
        entries = self._recorder.entries[start:]
        self._sources |= {entry.seq: f"Line {line.number}" for entry in entries}
        self._note(RecordedLine(self._digests[len(self._recorded)], first_seq, len(entries)), entries)

    def _note(self, line: RecordedLine, entries: list[Entry]) -> None:
        self._recorded.append(line)
        for entry in entries:
            if isinstance(entry.event, SessionStarted | SessionResumed | SessionEnded):
                self._session = None if isinstance(entry.event, SessionEnded) else entry.event.number

    # Knowing the file

    def _receipt_for(self, file: NotesFile) -> NotesRun | None:
        standing = self._recorder.campaign.timeline(NOTES_STREAM).standing
        receipts = [entry.event for entry in reversed(standing) if isinstance(entry.event, NotesRun)]
        for receipt in receipts:
            # Under the same name in another folder, it has moved if most of its lines are still there.
            if receipt.path_digest == file.path_digest or (receipt.file == file.name and self._resembles(receipt)):
                return receipt
        for receipt in filter(self._continues, receipts):
            # Dated lines under another name are a copy. The same undated lines could as well be next week's.
            if any(
                word.partition("=")[0] == "--on" for line in self._lines[: len(receipt.lines)] for word in line.words
            ):
                return receipt
            if len(receipt.lines) == len(self._lines):
                raise InputError(
                    f"{file.name} has the same lines as {receipt.file}, which was already run. "
                    "If it all happened a second time, add --again."
                )
        return None

    def _continues(self, receipt: NotesRun) -> bool:
        return [line.digest for line in receipt.lines] == self._digests[: len(receipt.lines)]

    def _resembles(self, receipt: NotesRun) -> bool:
        present = set(self._digests)
        return sum(line.digest in present for line in receipt.lines) * 2 > len(receipt.lines)

    def _resume(self, file: NotesFile, receipt: NotesRun) -> None:
        if not self._continues(receipt):
            raise InputError(
                f"{file.name} was run before, and has changed since: {self._edits(receipt)}. Nothing was recorded. "
                "Add --redo to replace what it recorded, or --again to record all of it a second time."
            )
        self._recorded, self._session = list(receipt.lines), receipt.open_session
        self._recorder.notices.append(
            f"Skipped {counted(len(receipt.lines), 'command')} recorded before from {receipt.file}."
        )

    def _edits(self, receipt: NotesRun) -> str:
        partners = _partners([line.digest for line in receipt.lines], self._digests)
        last = max(partners, default=-1)
        edits = [
            f"line {line.number} {'was edited' if index in partners else 'is new'}"
            for index, line in enumerate(self._lines[: last + 1])
            if index not in partners or receipt.lines[partners[index]].digest != self._digests[index]
        ]
        for index in sorted(set(range(len(receipt.lines))).difference(partners.values())):
            line = receipt.lines[index]
            edits.append(f"the line that recorded entry {line.first_seq} is gone" if line.entries else "a line is gone")
        return listed(edits[:10] + ([f"{len(edits) - 10:,} more"] if len(edits) > 10 else []))

    # Recording it again in place

    def _redo(self, receipt: NotesRun) -> None:
        campaign = self._recorder.campaign
        old = [campaign.log.between(line.first_seq, line.first_seq + line.entries - 1) for line in receipt.lines]
        partners = _partners([line.digest for line in receipt.lines], self._digests)
        unchanged = {index for new, index in partners.items() if receipt.lines[index].digest == self._digests[new]}
        # What the GM has corrected by hand stays corrected, as long as its line is the same.
        kept = {index for index in unchanged if not all(_is_untouched(campaign, entry) for entry in old[index])}
        debuts = [entry for entries in old for entry in entries if isinstance(entry.event, Debut)]
        with self._recorder.judged_at_the_end(self._sources):
            with self._recorder.command(Circumstances()) as draft:
                doomed = [entry for index, entries in enumerate(old) if index not in kept for entry in entries]
                void_each(draft, _with_replacements(campaign, doomed), Voided())
            upcoming = 0
            for new, line in enumerate(self._lines):
                index = partners.get(new)
                upcoming = upcoming if index is None else index + 1
                if index is not None and index in kept:
                    self._note(receipt.lines[index], old[index])
                    continue
                previous = [] if index is None else [_as_it_stands(campaign, entry) for entry in old[index]]
                self._record(line, _slot(previous, old, upcoming, index in unchanged, debuts))


def _is_untouched(campaign: Campaign, entry: Entry) -> bool:
    """Corrections and imports refer to entries by number, so they too are left as they are."""
    timeline = campaign.timeline(entry.stream)
    is_ordinary = entry.target is None and not isinstance(entry.event, TableImported)
    return is_ordinary and timeline.stands(entry.seq) and timeline.corrected(entry) is entry


def _as_it_stands(campaign: Campaign, entry: Entry) -> Entry:
    return campaign.timeline(entry.stream).standing_for(entry) or entry


def _with_replacements(campaign: Campaign, entries: list[Entry]) -> Iterator[Entry]:
    for entry in entries:
        if campaign.timeline(entry.stream).stands(entry.seq):
            yield entry
        else:
            yield from (each for each in with_all_versions(campaign, [entry]) if each.seq >= entry.seq)


def _slot(
    previous: list[Entry], old: list[list[Entry]], upcoming: int, is_unchanged: bool, debuts: list[Entry]
) -> Slot | None:
    """A new line goes just before the next old one. With none left, it is recorded like any added line."""
    neighbours = previous or next((old[index] for index in range(upcoming, len(old)) if old[index]), [])
    if not neighbours:
        return None
    before = (entry for index in reversed(range(upcoming)) for entry in old[index])
    dated = next(
        (entry for group in (previous, before, neighbours) for entry in group if entry.date != BEGINNING), None
    )
    return Slot(neighbours[0].place, dated and dated.date, dated and dated.session, previous, is_unchanged, debuts)


def _partners(old: list[str], new: list[str]) -> dict[int, int]:
    """For each new line that has one, the index of its old self: equal lines, then like ones, then neighbours."""
    pairs = [(-1, -1), (len(old), len(new))]
    for width in LIKENESSES:
        found = []
        for (old_start, new_start), (old_end, new_end) in pairwise(pairs):
            left = [each[:width] for each in old[old_start + 1 : old_end]]
            right = [each[:width] for each in new[new_start + 1 : new_end]]
            for a, b, size in SequenceMatcher(None, left, right).get_matching_blocks() if left and right else ():
                found += [(old_start + 1 + a + step, new_start + 1 + b + step) for step in range(size)]
        pairs = sorted(pairs + found)
    return {new_index: old_index for old_index, new_index in pairs[1:-1]}
