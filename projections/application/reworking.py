"""What was worked out follows its sources: each deed that a change outdates gets a new version beside that change."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from operator import attrgetter

from attrs import evolve

from ledger.entry import Entry, Position
from ledger.events.corrections import Voided
from projections.application.writing import Writer
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.cursors import Cursors
from projections.engine.deeds import Deed
from projections.engine.sources import Change, Sources, worked_out
from projections.engine.succession import Replaced
from projections.engine.timing import Timing


class Reworking:
    """Goes through the outdated deeds in order of effect, since each may be a source of a later one.

    Nothing is recorded here. `entries` are the new versions, and `campaign` has both the change and them.
    """

    def __init__(self, before: Campaign, change: Sequence[Entry], cursors: Cursors) -> None:
        self.campaign = before.extended([*change])
        self.entries: list[Entry] = []
        self.replaced: list[Replaced] = []
        self._before, self._change = before, change
        self._waiting: list[tuple[Position, str]] = []
        self._queued: set[Position] = set()
        self._earlier: dict[int, tuple[Campaign, Cursors]] = {}
        self._queue(Change(before, self.campaign))
        if self._waiting:
            self._cursors = cursors.branch()
            self._cursors.forget(before, self.campaign)
            with before.log.on_trial():
                before.log.append(change)
                while self._waiting:
                    self._consider(*heappop(self._waiting))

    def _queue(self, change: Change) -> None:
        for dependents in self.campaign.registry.dependents:
            for lead in dependents(change):
                if lead.position not in self._queued:
                    self._queued.add(lead.position)
                    heappush(self._waiting, (lead.position, lead.stream))

    def _consider(self, position: Position, stream: str) -> None:
        self._queued.remove(position)
        lead = self.campaign.timeline(stream).get(position[-1])
        if not (lead and self.campaign.stands(lead)):
            return
        sources = Sources(self.campaign, self._cursors, lead)
        deed = worked_out(sources)
        if deed and not _is_recorded(deed, sources) and deed not in self._worked_out_before(lead):
            self._write(deed, lead)

    def _worked_out_before(self, lead: Entry) -> Iterator[Deed | None]:
        """What its sources came to when it last stood, and before what the change takes back.

        An earlier release may have recorded something else, which stays for as long as they come to the same.
        """
        timeline = self._before.timeline(lead.stream)
        ender = timeline.voided.get(lead.seq) or timeline.replaced.get(lead.seq)
        heads = [ender.batch - 1 if ender else self._before.log.head, *self._before_what_is_voided]
        for head in (each for each in heads if lead.seq <= each):
            if head not in self._earlier:
                self._earlier[head] = self._before.as_known_at(head), Cursors()
            then, cursors = self._earlier[head]
            if then.stands(lead):
                yield worked_out(Sources(then, cursors, then.entry(lead.seq)))

    @cached_property
    def _before_what_is_voided(self) -> list[int]:
        voided = [entry.target for entry in self._change if entry.target and isinstance(entry.event, Voided)]
        return [self._before.entry(min(voided)).batch - 1] if voided else []

    def _write(self, deed: Deed, lead: Entry) -> None:
        campaign, circumstances = self.campaign, Circumstances(replace=lead.seq, ruling=lead.ruling, is_amendment=True)
        if deed.notes:
            circumstances = evolve(circumstances, note=deed.notes[0] or "", gm_note=deed.notes[1] or "")
        timing = Timing(campaign, circumstances, None, None)
        writer = Writer(campaign, circumstances, timing, self._change[0].batch, campaign.log.head + 1)
        old = campaign.deeds([lead.seq]).deed(lead.seq)
        writer.deed(deed, old, old)
        entries = [each._replace(marks=evolve(each.marks, reworks=lead.typed_version)) for each in writer.entries]
        self.entries += entries
        self.replaced.append(Replaced(old.latest, entries[: len(deed.parts)], old_stood=True))
        self.campaign = campaign.extended(entries)
        campaign.log.append(entries)
        self._cursors.forget(campaign, self.campaign)
        self._queue(Change(campaign, self.campaign, is_a_reworking=True))


def _is_recorded(deed: Deed, sources: Sources) -> bool:
    lead, by_stream = sources.lead, attrgetter("stream")
    is_in_place = deed.on in (None, lead.date) and deed.session in (None, lead.session)
    has_its_notes = deed.notes in (None, (lead.note, lead.gm_note))
    return is_in_place and has_its_notes and sorted(deed.parts, key=by_stream) == sorted(sources.parts, key=by_stream)
