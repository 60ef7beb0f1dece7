"""Running a notes file: all of it, only what was added since last time, or all of it again in place."""

from typing import NamedTuple

from ledger.advice import Option
from ledger.entry import BEGINNING
from ledger.errors import InputError
from ledger.events.files import NOTES_STREAM, NotesRun
from projections.recording.circumstances import Circumstances
from projections.recording.deeds import deed
from projections.recording.notes_lines import pair
from projections.recording.notes_run import Run
from projections.recording.redo import Redo
from projections.words.wording import counted, listed


class NotesFile(NamedTuple):
    name: str
    path_digest: str


def record_file(run: Run, file: NotesFile, *, redo: bool, again: bool) -> None:
    receipt = None if again else _receipt_for(run, file)
    if receipt and redo:
        Redo(run, list(receipt.lines), set(receipt.redone)).record()
    elif receipt:
        _resume(run, file, receipt)
    run.record_rest()
    if run.recorder.entries or (receipt and redo and tuple(run.recorded) != receipt.lines):
        with run.recorder.command(Circumstances()) as draft:
            event = NotesRun(file.name, file.path_digest, tuple(run.recorded), run.session, tuple(run.redone))
            draft.record([deed(NOTES_STREAM, event, on=BEGINNING)])


def _receipt_for(run: Run, file: NotesFile) -> NotesRun | None:
    standing = run.recorder.campaign.timeline(NOTES_STREAM).standing
    receipts = [entry.event for entry in reversed(standing) if isinstance(entry.event, NotesRun)]
    for receipt in receipts:
        # Under the same name in another folder, it has moved if most of its lines are still there.
        if receipt.path_digest == file.path_digest or (receipt.file == file.name and _resembles(run, receipt)):
            return receipt
    for receipt in receipts:
        if _continues(run, receipt):
            # Dated lines under another name are a copy. The same undated lines could as well be next week's.
            if any(line.is_dated for line in run.lines[: len(receipt.lines)]):
                return receipt
            if len(receipt.lines) == len(run.lines):
                raise InputError(
                    f"{file.name} has the same lines as {receipt.file}, which was already run. "
                    "If it all happened a second time, add ",
                    Option("again"),
                    ".",
                )
    return None


def _continues(run: Run, receipt: NotesRun) -> bool:
    return [line.digest for line in receipt.lines] == run.digests[: len(receipt.lines)]


def _resembles(run: Run, receipt: NotesRun) -> bool:
    present = set(run.digests)
    return sum(line.digest in present for line in receipt.lines) * 2 > len(receipt.lines)


def _resume(run: Run, file: NotesFile, receipt: NotesRun) -> None:
    if not _continues(run, receipt):
        raise InputError(
            f"{file.name} was run before, and has changed since: {_edits(run, receipt)}. Nothing was recorded. Add ",
            Option("redo"),
            " to replace what it recorded, or ",
            Option("again"),
            " to record all of it a second time.",
        )
    run.recorded, run.redone, run.session = list(receipt.lines), list(receipt.redone), receipt.open_session
    run.recorder.notices.append(
        f"Skipped {counted(len(receipt.lines), 'command')} recorded before from {receipt.file}."
    )


def _edits(run: Run, receipt: NotesRun) -> str:
    pairing = pair([line.digest for line in receipt.lines], run.digests)
    partners = pairing.all
    what = dict.fromkeys(pairing.in_place, "was edited") | dict.fromkeys(pairing.moved, "has moved")
    edits = [
        f"line {line.number} {what.get(index, 'is new')}"
        for index, line in enumerate(run.lines[: max(partners, default=-1) + 1])
        if index not in pairing.in_place or receipt.lines[partners[index]].digest != run.digests[index]
    ]
    for index in sorted(set(range(len(receipt.lines))).difference(partners.values())):
        line = receipt.lines[index]
        edits.append(f"the line that recorded entry {line.first_seq} is gone" if line.entries else "a line is gone")
    return listed(edits[:10] + ([f"{len(edits) - 10:,} more"] if len(edits) > 10 else []))
