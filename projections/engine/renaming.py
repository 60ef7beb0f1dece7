"""Which character, operation or site an entry means, and what that is called now.

An entry holds a name as it was typed. The log says which line of entries bore that name at the time, and that line is
the identity: its standing version gives the name and wording that every reader gets.
"""

import sys
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple, cast

from attrs import evolve

from ledger.entry import Entry, Foldable
from ledger.events import Event
from ledger.events.campaign import SiteApproved
from ledger.events.story import ObjectiveMarked, OperationClosed, OperationOpened
from ledger.timeline import Timeline, original_of
from projections.basics.names import key_of
from projections.engine.directory import Directory, Listing


class Line(NamedTuple):
    """The versions of one entry that gives a name, such as an opening."""

    versions: list[Entry]
    # The one that stands or, if none does, that stood last.
    latest: Entry
    name: str
    stands: bool

    @property
    def identity(self) -> int:
        return self.versions[0].seq


class Tenure(NamedTuple):
    """A line bore a name while the entries between these two numbers were recorded."""

    line: Line
    since: int
    until: int
    was_taken_back: bool


class Names(ABC):
    """The history of one sort of name, such as sites'. The log is read only when a name is asked for."""

    def __init__(self, timeline: Callable[[], Timeline]) -> None:
        self._timeline = timeline

    @abstractmethod
    def _given_by(self, event: Event) -> str | None: ...

    @cached_property
    def _tenures(self) -> dict[str, list[Tenure]]:
        tenures = defaultdict(list)
        for entries in _lines_in(self._timeline()):
            for name, tenure in self._tenures_of(entries):
                tenures[key_of(name)].append(tenure)
        return tenures

    def _tenures_of(self, entries: list[Entry]) -> Iterator[tuple[str, Tenure]]:
        if not (versions := [each for each in entries if self._given_by(each.event)]):
            return
        ends, timeline = [*(each.seq for each in entries[1:]), sys.maxsize], self._timeline()
        turns = [
            (version, name, entry.seq, until)
            for entry, version, until in zip(entries, _standing_after_each(entries), ends, strict=True)
            if version and (name := self._given_by(version.event))
        ]
        for version, name, since, until in turns:
            latest, last_name, _, end = turns[-1]
            line = Line(versions, timeline.corrected(latest), last_name, stands=end == sys.maxsize)
            yield name, Tenure(line, since, until, version.seq in timeline.voided)

    @cached_property
    def outdated(self) -> set[str]:
        """The keys of the names that have been corrected or voided. Most campaigns have none."""
        if not (self._timeline().replaced or self._timeline().voided):
            return set()
        return {
            key
            for key, tenures in self._tenures.items()
            if any(each.line.versions[1:] or not each.line.stands for each in tenures)
        }

    def _bearers(self, name: str, entry: Foldable) -> list[Line]:
        """Those that had the name when an entry was recorded, in order of effect."""
        tenures = self._tenures.get(key_of(name), ())
        return _in_order([each.line for each in tenures if each.since < entry.seq < each.until])

    def _heirs(self, name: str, entry: Foldable) -> list[Line]:
        """Those that took the name afterwards."""
        tenures = (each for each in self._tenures.get(key_of(name), ()) if not each.was_taken_back)
        return _in_order([each.line for each in tenures if each.since > entry.seq and each.line.stands])


class CharacterNames(Names):
    """A name that was a mistake reads as corrected. One that the character went by in the story stays."""

    def __init__(self, naming: Timeline, directory: Directory) -> None:
        super().__init__(lambda: naming)
        self._listings = directory.listings

    def _given_by(self, event: Event) -> str | None:
        return event.name_given()

    def now(self, name: str, entry: Foldable) -> str:
        for line in self._bearers(name, entry) if key_of(name) in self.outdated else ():
            listing = self._listings.get(line.latest.stream)
            if listing and not (line.stands and line.name == name) and not _has_moved_on(listing, line, entry):
                return listing.name_at(entry.position)
        return name


def _has_moved_on(listing: Listing, line: Line, entry: Foldable) -> bool:
    """Whether they had been renamed before this entry. If so, it means somebody else of that name."""
    since = (each for each in listing.namings if line.latest.position < each.position < entry.position)
    return any(original_of(each) < entry.seq for each in since)


class SiteNames(Names):
    def _given_by(self, event: Event) -> str | None:
        return event.name if isinstance(event, SiteApproved) else None

    def line_meant(self, name: str, entry: Foldable) -> Line | None:
        """The approval that gave this name. A site approved several times keeps its name while any of those stands."""
        lines = [each.line for each in self._tenures.get(key_of(name), ())]
        namesakes = [line for line in lines if line.stands and key_of(line.name) == key_of(name)]
        return max(namesakes or self._bearers(name, entry), key=lambda line: line.stands, default=None)

    def now(self, name: str, entry: Foldable) -> str:
        line = self.line_meant(name, entry) if key_of(name) in self.outdated else None
        return line.name if line else name


class OperationNames(Names):
    def _given_by(self, event: Event) -> str | None:
        return event.name if isinstance(event, OperationOpened) else None

    def now(self, name: str, entry: Foldable) -> str:
        line = self._under_way(name, entry, self._closings) if key_of(name) in self.outdated else None
        return line.name if line else name

    def mark_now(self, mark: ObjectiveMarked, entry: Foldable) -> ObjectiveMarked:
        if key_of(mark.name) not in self.outdated or not (line := self._under_way(mark.name, entry, self._closings)):
            return mark
        opening = cast(OperationOpened, line.latest.event)
        wordings = list(_wordings(mark.objective, line))
        text = next((each for each in wordings if each in opening.objectives), mark.objective)
        return evolve(mark, name=line.name, objective=text, number=number_of(text, opening, mark.number) or mark.number)

    def line_noted(self, name: str, entry: Foldable) -> Line | None:
        """The operation that a note means: the last of that name to have been opened, even if it is closed."""
        bearers = self._bearers(name, entry)
        standing = [line for line in bearers if line.stands]
        opened = [line for line in standing if line.latest.position < entry.position]
        return next(iter([*opened[-1:], *standing, *self._heirs(name, entry), *bearers[-1:]]), None)

    def _under_way(self, name: str, entry: Foldable, closings: dict[int, Entry]) -> Line | None:
        """The first operation of that name that is not closed by then.

        It need not be open yet, as a deployment can come first.
        """
        bearers = self._bearers(name, entry)
        for line in [*(each for each in bearers if each.stands), *self._heirs(name, entry)]:
            if line.identity not in closings or entry.position <= closings[line.identity].position:
                return line
        # It has been voided, or the entry has been moved past its closing.
        unclosed = (
            line
            for line in bearers
            if line.identity not in closings or original_of(closings[line.identity]) > entry.seq
        )
        return next(unclosed, None)

    @cached_property
    def _closings(self) -> dict[int, Entry]:
        closings: dict[int, Entry] = {}
        for entry in self._timeline().standing:
            name = entry.event.name if isinstance(entry.event, OperationClosed) else ""
            if key_of(name) in self.outdated and (line := self._under_way(name, entry, closings)):
                closings.setdefault(line.identity, entry)
        return closings


def number_of(text: str, opening: OperationOpened, near: int) -> int | None:
    """The number of the objective with this text. If several have it, the one nearest to `near`."""
    numbers = (number for number, each in enumerate(opening.objectives, start=1) if each == text)
    return min(numbers, key=lambda number: abs(number - near), default=None)


def _wordings(text: str, line: Line) -> Iterator[str]:
    """The texts that an objective may have now: its rewording or else itself, then any text that it once replaced."""
    yield cast(OperationOpened, line.latest.event).reworded.get(text, text)
    for version in reversed(line.versions):
        yield from (old for old, new in cast(OperationOpened, version.event).reworded.items() if new == text)


def _in_order(lines: list[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: line.latest.position)


def _lines_in(timeline: Timeline) -> Iterator[list[Entry]]:
    """Each line's entries with all that corrects them, in the order recorded."""
    lines: dict[int, list[Entry]] = {}
    for entry in timeline.entries:
        lines[entry.seq] = lines.get(entry.target or 0, [])
        lines[entry.seq].append(entry)
    return (entries for seq, entries in lines.items() if entries[0].seq == seq)


def _standing_after_each(entries: list[Entry]) -> Iterator[Entry | None]:
    so_far = Timeline([])
    for entry in entries:
        so_far = so_far.extended([entry])
        yield next(iter(so_far.standing), None)
