"""The journal's notes, and which of them the players may read."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property

from attrs import evolve

from ledger.entry import Entry
from ledger.events import Arrival, Departure
from ledger.events.story import OPERATION, SITE, Noted, NoteRevealed, Topic
from ledger.timeline import Timeline
from projections.basics.names import key_of
from projections.engine.campaign import Campaign
from projections.engine.streams import system_of
from projections.mechanics.exposure import Exposures
from projections.story.operations import operations_in

Entries = list[Entry]


class Journal:
    """It asks the log for single kinds of entry, since the notes may be about everyone."""

    def __init__(self, campaign: Campaign, so_far: Callable[[Entries], Entries] = list) -> None:
        self._campaign = campaign
        self._so_far = so_far
        self._is_known_place = cache(self._find_known_place)

    def _standing(self, *kinds: str) -> Entries:
        return self._so_far(Timeline(self._campaign.log.of_kinds(kinds)).standing)

    @cached_property
    def _revealed(self) -> set[int]:
        return {each.event.note for each in self._standing(NoteRevealed.kind) if isinstance(each.event, NoteRevealed)}

    @cached_property
    def _visible(self) -> set[str]:
        return set(Exposures(self._campaign).known(self._so_far))

    def is_secret(self, entry: Entry) -> bool:
        """A character who is hidden takes the notes about them along, as they do their history."""
        note = entry.event
        is_kept = isinstance(note, Noted) and (note.secret or any(map(self.hides, note.about)))
        return is_kept and entry.seq not in self._revealed

    def hides(self, subject: Topic) -> bool:
        return system_of(subject.of) is not None and subject.of not in self._visible

    def is_known(self, topic: Topic) -> bool:
        """Whether players know of it."""
        return not self.hides(topic) if system_of(topic.of) else self._is_known_place(topic.of, key_of(topic.name))

    def _find_known_place(self, kind: str, key: str) -> bool:
        """A site or an operation is known once it is announced, or somebody whom players see has gone there."""
        campaign = self._campaign
        if kind == SITE:
            announcing = [each.entry for each in campaign.setting_history.changes[SITE].get(key, ())]
        else:
            announcing = self._openings.get(key, [])
        knowing = (campaign, campaign.hindsight) if campaign.hindsight else (campaign,)

        def is_seen(entries: Entries) -> bool:
            return any(all(entry not in each.secrets for each in knowing) for entry in self._so_far(entries))

        return is_seen(announcing) or is_seen(self._movements.get((kind, key), []))

    @cached_property
    def _openings(self) -> dict[str, Entries]:
        openings = defaultdict(list)
        for operation in operations_in(self._campaign):
            openings[key_of(operation.name)].append(operation.opening)
        return openings

    @cached_property
    def _movements(self) -> dict[tuple[str, str], Entries]:
        movements = defaultdict(list)
        for entry in self._campaign.references.in_all(self._campaign.movements):
            if isinstance(event := entry.event, Arrival | Departure):
                kind, name = (SITE, event.site) if isinstance(event, Arrival) else (OPERATION, event.operation)
                movements[kind, key_of(name)].append(entry)
        return movements

    def about(self, stream: str, entries: Entries) -> Entries:
        notes = [entry for entry in self._so_far(entries) if is_about(entry, stream)]
        return self.as_it_stands(self._campaign.looked_up(notes))

    def for_players(self, entries: Entries) -> Iterator[Entry]:
        """Without the secret notes. One that was revealed does not give away whom or what it is about."""
        for entry in entries:
            if not isinstance(note := entry.event, Noted):
                yield entry
            elif not (note.secret or entry in self._campaign.secrets):
                yield entry._replace(event=evolve(note, about=tuple(filter(self.is_known, note.about))))

    def as_it_stands(self, entries: Iterable[Entry]) -> list[Entry]:
        """The notes among these, each saying whether it is secret by now."""
        notes = ((entry, entry.event, self.is_secret(entry)) for entry in entries if isinstance(entry.event, Noted))
        return [
            entry if note.secret == is_secret else entry._replace(event=evolve(note, secret=is_secret))
            for entry, note, is_secret in notes
        ]


def is_about(entry: Entry, stream: str) -> bool:
    return isinstance(entry.event, Noted) and any(each.of == stream for each in entry.event.about)
