"""Running a notes file: all of it, only what was added since last time, or all of it again in place."""

from typing import NamedTuple

from attrs import evolve

from ledger.entry import BEGINNING
from ledger.errors import InputError, Words
from ledger.events.files import NOTES_STREAM, NotesRun, RecordedLine
from projections.application.notes.lines import NotesFile, RunNotes, pair
from projections.application.notes.redo import Redo
from projections.application.notes.run import Run
from projections.application.transaction import Transaction
from projections.basics.advice import Input
from projections.basics.wording import counted, first_few
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.deeds import deed
from projections.engine.registry import Subject


class RunsSoFar(NamedTuple):
    """All that a file had recorded after one of its runs."""

    seq: int
    file: str
    path_digest: str
    lines: tuple[RecordedLine, ...]
    redone: tuple[int, ...]
    open_session: int | None


def run_notes(transaction: Transaction, command: RunNotes, circumstances: Circumstances) -> None:
    run = Run(transaction, command.lines, command.parse)
    if command.file:
        _record_file(run, command.file, redo=command.redo, again=command.again)
    else:
        run.record_rest()
    transaction.outcome = None


def _record_file(run: Run, file: NotesFile, *, redo: bool, again: bool) -> None:
    receipts = [] if again else _receipts(run.transaction.campaign)
    receipt = _receipt_for(run, file, receipts)
    if receipt and redo:
        Redo(run, list(receipt.lines), set(receipt.redone)).record()
    elif receipt:
        _resume(run, file, receipt)
    run.record_rest()
    lines, redone = tuple(run.recorded), tuple(run.redone)
    if run.transaction.entries or (receipt and redo and lines != receipt.lines):
        event = NotesRun(file.name, file.path_digest, lines, run.session, redone)
        if receipt and not redo:
            event = evolve(event, lines=lines[len(receipt.lines) :], continues=receipt.seq)
        with run.transaction.drafting(Circumstances()) as draft:
            draft.record([deed(NOTES_STREAM, event, on=BEGINNING)])


def _receipts(campaign: Campaign) -> list[RunsSoFar]:
    """What each run that is not voided had recorded, newest first."""
    timeline, receipts = campaign.timeline(NOTES_STREAM), dict[int, RunsSoFar]()
    for entry in timeline.entries:
        if isinstance(run := entry.event, NotesRun):
            earlier = receipts.get(run.continues or 0)
            lines, redone = (earlier.lines + run.lines, earlier.redone) if earlier else (run.lines, run.redone)
            receipts[entry.seq] = RunsSoFar(entry.seq, run.file, run.path_digest, lines, redone, run.open_session)
    return [receipt for seq, receipt in reversed(receipts.items()) if timeline.stands(seq)]


def _receipt_for(run: Run, file: NotesFile, receipts: list[RunsSoFar]) -> RunsSoFar | None:
    for receipt in receipts:
        # A file of the same name in another folder is this file, moved, if most of its lines are still there.
        if receipt.path_digest == file.path_digest or (receipt.file == file.name and _resembles(run, receipt)):
            return receipt
    for receipt in receipts:
        if _continues(run, receipt):
            # The same dated lines in another file are a copy. Undated ones could be next week's game.
            if any(line.is_dated for line in run.lines[: len(receipt.lines)]):
                return receipt
            if len(receipt.lines) == len(run.lines):
                raise InputError(
                    f"{file.name} has the same lines as {receipt.file}, which was already run. "
                    "If it all happened a second time, add ",
                    Input(RunNotes, "again"),
                    ".",
                )
    return None


def _continues(run: Run, receipt: RunsSoFar) -> bool:
    return [line.digest for line in receipt.lines] == run.digests[: len(receipt.lines)]


def _resembles(run: Run, receipt: RunsSoFar) -> bool:
    present = set(run.digests)
    return sum(line.digest in present for line in receipt.lines) * 2 > len(receipt.lines)


def _resume(run: Run, file: NotesFile, receipt: RunsSoFar) -> None:
    if not _continues(run, receipt):
        # An earlier release may have recorded a line that cannot be read now. Once mended, it is the same line again.
        recorded = {line.digest for line in receipt.lines}
        run.require_readable(line for line in run.lines if line.digest not in recorded)
        raise InputError(
            f"{file.name} was run before, and has changed since: {_edits(run, receipt)}. Nothing was recorded. ",
            *_ways_on(run, receipt),
        )
    run.recorded, run.session = list(receipt.lines), receipt.open_session
    run.transaction.notices.append(
        (f"Skipped {counted(len(receipt.lines), 'command')} recorded before from {receipt.file}.",)
    )


def _ways_on(run: Run, receipt: RunsSoFar) -> Words:
    redo, again, present = Input(RunNotes, "redo"), Input(RunNotes, "again"), set(run.digests)
    if sum(line.digest in present for line in receipt.lines) * 2 >= len(receipt.lines):
        return "Add ", redo, " to replace what it recorded, or ", again, " to record all of it a second time."
    return (
        *("This looks like a new evening in an old file. If so, add ", again, ", which keeps the last one. "),
        *(redo, " is for a mistake: it takes that back, and records these lines in its place."),
    )


def _edits(run: Run, receipt: RunsSoFar) -> str:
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
    return first_few(edits, 10)


def _notes_run(event: NotesRun) -> str:
    if event.continues:
        return f"ran {event.file} again ({counted(len(event.lines), 'more command')})"
    return f"ran {event.file} ({counted(len(event.lines), 'command')} so far)"


SUBJECT = Subject(events=[NotesRun], procedures=[run_notes], sentences=[_notes_run])
