"""The journal's notes, and which of them the players may read."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import filterfalse

from attrs import evolve

from ledger.entry import Entry
from ledger.events.campaign import JOURNAL_STREAM
from ledger.events.story import Noted, NoteRevealed, Topic
from ledger.timeline import Timeline, original_of
from projections.engine.campaign import Campaign
from projections.engine.streams import system_of
from projections.mechanics.exposure import Exposures

SITE, OPERATION = "site", "operation"

Entries = list[Entry]


class Journal:
    """It asks the log for single kinds of entry, since the notes may be about everyone."""

    def __init__(self, campaign: Campaign, so_far: Callable[[Entries], Entries] = list) -> None:
        self._campaign = campaign
        self._so_far = so_far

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

    def about(self, stream: str, entries: Entries) -> Entries:
        return self.as_it_stands(entry for entry in self._so_far(entries) if is_about(entry, stream))

    def for_players(self, entries: Entries) -> Iterator[Entry]:
        """Without the secret notes. One that was revealed does not give away a hidden character whom it is about."""
        for entry in entries:
            if not isinstance(note := entry.event, Noted):
                yield entry
            elif not (note.secret or entry in self._campaign.secrets):
                yield entry._replace(event=evolve(note, about=tuple(filterfalse(self.hides, note.about))))

    def as_it_stands(self, entries: Iterable[Entry]) -> list[Entry]:
        """The notes among these, each saying whether it is secret by now."""
        notes = ((entry, entry.event, self.is_secret(entry)) for entry in entries if isinstance(entry.event, Noted))
        return [
            entry if note.secret == is_secret else entry._replace(event=evolve(note, secret=is_secret))
            for entry, note, is_secret in notes
        ]


def is_about(entry: Entry, stream: str) -> bool:
    return isinstance(entry.event, Noted) and any(each.of == stream for each in entry.event.about)


def newly_public(before: Campaign, after: Campaign, first_new: int) -> Entries:
    """The notes that a correction, or revealing a character, lets players read. `reveal N` says so itself."""
    was_secret = {original_of(each) for each in before.timeline(JOURNAL_STREAM).standing if each in before.secrets}
    standing = after.timeline(JOURNAL_STREAM).standing
    told = {each.event.note for each in standing if each.seq >= first_new and isinstance(each.event, NoteRevealed)}
    return [
        each
        for each in standing
        if original_of(each) in was_secret and each not in after.secrets and each.seq not in told
    ]
