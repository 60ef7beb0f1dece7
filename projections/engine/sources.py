"""What a subject is shown when a change may have outdated a deed that was worked out from other entries."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ledger.entry import Entry, Foldable, Position, position
from ledger.events import Event
from ledger.events.campaign import SETTING_STREAM, SiteApproved, SiteClosed
from ledger.events.corrections import Correction
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.cursors import Cursors, split
from projections.engine.deeds import Deed, Part
from projections.engine.streams import system_of


class Change:
    """A correction or a backdated command, as the campaign without it and with it."""

    def __init__(self, before: Campaign, after: Campaign, *, is_a_reworking: bool = False) -> None:
        self.before, self.after = before, after
        # It is itself a deed that has been worked out again.
        self.is_a_reworking = is_a_reworking

    @cached_property
    def touched(self) -> list[Foldable]:
        """What it adds, and every version of what it corrects, both where that was and where it is now."""
        return [entry for stream in self.after.changed_since(self.before) for entry in self._touched_in(stream)]

    def _touched_in(self, stream: str) -> Iterator[Foldable]:
        old, new = self.before.foldable(stream), self.after.foldable(stream)
        for entry in self.after.added_since(self.before, stream):
            while isinstance(entry.event, Correction) and (target := new.get(entry.target or 0)):
                entry = target
            for version in new.line_of(entry):
                yield from filter(None, [version, old.get(version.seq)])

    def starts(self, *kinds: type[Event]) -> dict[str, Position]:
        """By stream, the first position at which it touches an event of these kinds."""
        starts: dict[str, Position] = {}
        for entry in self.touched:
            if isinstance(entry.event, kinds):
                starts[entry.stream] = min(entry.position, starts.get(entry.stream, entry.position))
        return starts

    def entries_from(self, stream: str, start: Position) -> list[Foldable]:
        standing = self.after.foldable(stream).standing
        return standing[split(standing, start) :]

    @cached_property
    def downstream(self) -> list[Foldable]:
        """The characters' entries from the change onwards, whose sheets may now differ."""
        starts = {stream: start for stream, start in self.starts(Event).items() if system_of(stream)}
        rules = (each for each in self.touched if not isinstance(each.event, SiteApproved | SiteClosed))
        if first := min((each.position for each in rules if each.stream == SETTING_STREAM), default=None):
            starts |= {stream: min(first, starts.get(stream, first)) for stream in self.after.directory.listings}
        return [entry for stream, start in starts.items() for entry in self.entries_from(stream, start)]


class Sources(NamedTuple):
    """The campaign just before one standing deed. `lead` is that deed's first entry."""

    campaign: Campaign
    cursors: Cursors
    lead: Entry

    @property
    def position(self) -> Position:
        return position(self.lead.date, self.lead.place, 0)

    def folded(self, stream: str) -> Character:
        return self.cursors.character_at(self.campaign, stream, self.position)

    @property
    def parts(self) -> list[Part]:
        """As they stand."""
        lead, entries = self.lead, [self.lead]
        if lead.marks.bundle:
            entries = [each for each in self.campaign.log.command(lead.command) if each.version == lead.version]
        said = [self.campaign.corrected(each) for each in entries if not isinstance(each.event, Correction)]
        return [Part(each.stream, each.event) for each in self.campaign.looked_up(said)]

    @property
    def as_typed(self) -> Event:
        """The lead's event in the version that a GM gave."""
        typed = self.campaign.foldable(self.lead.stream).get(self.lead.typed_version)
        return (typed or self.lead).event


def worked_out(sources: Sources) -> Deed | None:
    rework = sources.campaign.registry.reworks[type(sources.lead.event)]
    return rework(sources.campaign.references.event_of(sources.lead), sources) if rework else None
