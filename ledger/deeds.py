"""Deeds as the log holds them: each with all its versions, whichever streams their entries lie in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property

from ledger.entry import Entry, Foldable
from ledger.events.campaign import SESSION_STREAM
from ledger.events.corrections import Correction, Redated, Withdrawn
from ledger.timeline import Timeline, original_of


def parts_of(version: list[Entry]) -> list[Entry]:
    """A version's entries without its withdrawals. Its corrections are left out too, unless it has nothing else."""
    said = [entry for entry in version if not isinstance(entry.event, Withdrawn)]
    return [entry for entry in said if not isinstance(entry.event, Correction)] or said


class RecordedDeed:
    def __init__(self, versions: list[list[Entry]], timeline: Timeline) -> None:
        # Oldest first, with dates and notes as corrected.
        self.versions = versions
        self.entries = [entry for version in versions for entry in version]
        self.parts = [entry for version in versions for entry in parts_of(version)]
        self.standing = [entry for entry in self.parts if timeline.stands(entry.seq)]

    @cached_property
    def latest(self) -> list[Entry]:
        """The parts of the version that stands or, if none does, of the newest."""
        newest = (self.standing or self.parts)[-1]
        return next(parts_of(version) for version in reversed(self.versions) if newest in version)

    @property
    def lead(self) -> Entry:
        """The entry that represents the deed in a history."""
        return self.latest[0]

    @cached_property
    def lines(self) -> list[Entry]:
        """The newest entry of each line. A new version must add an entry to every one of these lines."""
        blanks = [each for each in self.entries if isinstance(each.event, Withdrawn)]
        return list({original_of(entry): entry for entry in sorted(blanks + self.parts)}.values())

    @property
    def is_whole(self) -> bool:
        """Whether at most one version stands, with all its parts on one date. Only format 1 could break this."""
        return not self.standing or (self.standing == self.latest and len({each.date for each in self.standing}) == 1)


class Deeds:
    """The deeds of some entries, given everything that `Log.related` finds for them."""

    def __init__(self, entries: list[Entry]) -> None:
        self.timeline = Timeline(entries)
        self._versions: dict[int, list[Entry]] = defaultdict(list)
        self._deeds: dict[int, RecordedDeed] = {}
        # Format 1 did not mark the move of a session as one deed.
        self._session_moves = {
            entry.command: entry.command
            for entry in entries
            if entry.stream == SESSION_STREAM and isinstance(entry.event, Redated) and entry.marks.bundle is None
        }
        for entry in entries:
            self._versions[self._version_of(entry)].append(self.timeline.corrected(entry))

    def _version_of(self, entry: Entry) -> int:
        return self._session_moves.get(entry.command, entry.version)

    def _entry(self, seq: int) -> Entry:
        entry = self.timeline.get(seq)
        assert entry, f"entry {seq} was not read"
        return entry

    def version(self, seq: int) -> list[Entry]:
        """Every entry of the version that this one belongs to."""
        return self._versions[self._version_of(self._entry(seq))]

    def with_reworkings(self, seq: int) -> list[Entry]:
        """A version that a GM typed, with its reworkings. The number of any of them means them all."""
        typed = self._entry(seq).typed_version
        return self.version(typed) + [each for each in self.deed(seq).entries if each.marks.reworks == typed]

    def deed(self, seq: int) -> RecordedDeed:
        if seq not in self._deeds:
            found, waiting = {seq}, [self._entry(seq)]
            for entry in waiting:
                for other in self._beside(entry):
                    if other.seq not in found:
                        found.add(other.seq)
                        waiting.append(other)
            versions = defaultdict(list)
            for entry in sorted(waiting):
                versions[self._version_of(entry)].append(entry)
            deed = RecordedDeed([versions[first] for first in sorted(versions)], self.timeline)
            self._deeds |= dict.fromkeys(found, deed)
        return self._deeds[seq]

    def _beside(self, entry: Entry) -> Iterator[Entry]:
        """Some neighbours in the entry's line and version. Following them repeatedly reaches the whole deed."""
        original = original_of(entry)
        yield from self.timeline.line_of(entry) if original == entry.seq else [self._entry(original)]
        if not self._is_stray(entry):
            version = self.version(entry.seq)
            yield from (each for each in (version if entry == version[0] else version[:1]) if not self._is_stray(each))

    def _is_stray(self, entry: Entry) -> bool:
        """Format 1 could withdraw one share of a group while it replaced another. They are still two deeds."""
        if not isinstance(entry.event, Withdrawn):
            return False
        own = self._entry(original_of(entry))
        others = (self._entry(original_of(each)) for each in parts_of(self.version(entry.seq)))
        return any(each.command == own.command and each.version != own.version for each in others)

    def of(self, entries: Iterable[Foldable]) -> list[RecordedDeed]:
        return list(dict.fromkeys(self.deed(entry.seq) for entry in entries))

    def played(self) -> list[RecordedDeed]:
        """Every deed that is no correction."""
        return self.of(entry for entry in self.timeline.entries if not isinstance(entry.event, Correction))
