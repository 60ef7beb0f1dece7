"""Turning one command's deeds and corrections into entries."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date

from attrs import evolve

from ledger.deeds import RecordedDeed
from ledger.entry import UNMARKED, Entry, Marks, Place
from ledger.events import Event
from ledger.events.corrections import Redated, Withdrawn
from ledger.timeline import original_of
from projections.basics.names import words_of
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.deeds import Deed
from projections.engine.rulings import Rulings, carried_by, excusing
from projections.engine.timing import Timing


def moves_to_the_gm(note: str | None, gm_note: str | None) -> bool:
    """Whether the GM note repeats the public one. If so, it was never meant for the players."""
    return bool(note and gm_note) and words_of(note or "") == words_of(gm_note or "")


class Writer:
    """The entries of one command. They are written a version at a time, so no deed can be left half recorded."""

    def __init__(self, campaign: Campaign, circumstances: Circumstances, timing: Timing, batch: int, seq: int) -> None:
        self.entries: list[Entry] = []
        # For each new entry that inherited its note: the entry that it came from.
        self.notes_taken_from: dict[int, Entry] = {}
        self._campaign = campaign
        self._circumstances = circumstances
        self._timing = timing
        self._batch = batch
        self._first_seq = seq

    def deed(self, deed: Deed, predecessor: RecordedDeed | None, beside: RecordedDeed | None) -> list[Entry]:
        """Writes a version of a deed: an entry for each part, and a blank on each old line that it does not use."""
        timing, neighbour = self._timing, beside.lead if beside else None
        day = deed.on or timing.date_for(neighbour)
        session = deed.session or timing.session_for(neighbour, day, (part.stream for part in deed.parts))
        if len(deed.parts) == 1 and not (predecessor or neighbour or timing.place_for(None, self._next_seq)):
            # Nearly every deed, and each row of a long import.
            self.entries.append(self._entry(*deed.parts[0], day, session, None))
            return self.entries[-1:]
        lines, parts = defaultdict[str, list[Entry]](list), list[Entry]()
        for newest in predecessor.lines if predecessor else ():
            lines[newest.stream].append(newest)
        for stream, event in deed.parts:
            seq = self._next_seq + len(parts)
            line = original_of(lines[stream].pop(0)) if lines[stream] else None
            entry = self._entry(stream, event, day, session, line)._replace(seq=seq)
            if place := timing.place_for(beside, seq):
                entry = entry._replace(marks=evolve(entry.marks, place=place))
            if neighbour and self._circumstances.replace is not None:
                entry = self._inheriting(entry, neighbour, predecessor.latest if predecessor else [])
            parts.append(entry)
        blanks = [self.blank(newest) for unused in lines.values() for newest in unused]
        return self.version(parts + blanks)[: len(parts)]

    def _inheriting(self, entry: Entry, neighbour: Entry, replaced: list[Entry]) -> Entry:
        """Copies the old notes, unless new ones are given.

        It also copies a ruling that other entries need, and any ruling when amending.
        """
        given = self._circumstances
        keeps_note = given.note is None and not moves_to_the_gm(neighbour.note, given.gm_note)
        if keeps_note and neighbour.note:
            self.notes_taken_from[entry.seq] = neighbour
        entry = entry._replace(
            note=neighbour.note if keeps_note else entry.note,
            gm_note=neighbour.gm_note if given.gm_note is None else entry.gm_note,
        )
        old = next((each for each in replaced if original_of(each) == entry.target), None)
        if not old or not old.marks.excuses:
            return entry
        rulings = Rulings(self._campaign, entry.stream)
        kept = [
            ((entry.seq, excuse.pair[1]) if excuse.pair[0] == old.seq else excuse.pair, rulings.size_of(excuse))
            for excuse in carried_by(old)
            if given.is_amendment or excuse.pair[0] != old.seq
        ]
        return excusing(entry._replace(ruling=entry.ruling or old.ruling), kept) if kept else entry

    def blank(self, on_line_of: Entry) -> Entry:
        return self._entry(on_line_of.stream, Withdrawn(), on_line_of.date, None, original_of(on_line_of))

    def correction(self, target: Entry, event: Event) -> Entry:
        return self._entry(target.stream, event, target.date, None, target.seq)

    def move(self, target: Entry, day: date, session: int | None, place: Place) -> Entry:
        return self._entry(target.stream, Redated(place), day, session, target.seq)

    def version(self, entries: Iterable[Entry], joining: int | None = None) -> list[Entry]:
        """Number entries and write them as one version, or as more of one that has been written."""
        first, written = self._next_seq, list(entries)
        bundle = joining or (first if len(written) > 1 else None)
        for index, entry in enumerate(written):
            marks = evolve(entry.marks, bundle=bundle) if bundle else entry.marks
            written[index] = (
                entry if (entry.seq, bundle) == (first, None) else entry._replace(seq=first + index, marks=marks)
            )
        self.entries += written
        return written

    @property
    def _next_seq(self) -> int:
        return self._first_seq + len(self.entries)

    def _entry(self, stream: str, event: Event, day: date, session: int | None, target: int | None) -> Entry:
        return Entry(
            seq=self._next_seq,
            stream=stream,
            date=day,
            event=event,
            target=target,
            marks=Marks(sender=sender) if (sender := self._circumstances.sender) else UNMARKED,
            session=session,
            note=self._circumstances.note or None,
            gm_note=self._circumstances.gm_note or None,
            ruling=self._circumstances.ruling,
            author=self._campaign.author,
            recorded_at=self._campaign.timestamp,
            batch=self._batch,
            command=self._first_seq,
        )
