"""An event tells of others by name. Where that name was a mistake which has been corrected, it reads as corrected."""

from collections import defaultdict
from typing import Any

from attrs import evolve

from ledger.entry import Entry
from ledger.timeline import Timeline
from projections.engine.directory import Directory

# The fields in which any event holds another character's name, or several.
NAMING_FIELDS = ("opponent", "giver", "receiver", "helper", "targets", "party", "against", "arguments")


class MendedNames:
    def __init__(self, naming: Timeline, directory: Directory) -> None:
        self._listings = directory.listings
        # By name: each entry that gave it and no longer stands, and the number of the one that ended it.
        self._withdrawn: dict[str, list[tuple[Entry, int]]] = defaultdict(list)
        for seq, ender in (naming.replaced | naming.voided).items():
            if (entry := naming.get(seq)) and (name := entry.event.name_given()) and entry.stream in self._listings:
                self._withdrawn[name].append((entry, ender.seq))

    def in_all(self, entries: list[Entry]) -> list[Entry]:
        return list(map(self._in, entries)) if self._withdrawn else entries

    def _in(self, entry: Entry) -> Entry:
        event: Any = entry.event
        mended: dict[str, str | tuple[str, ...]] = {}
        for field in NAMING_FIELDS:
            if names := getattr(event, field, None):
                is_one = isinstance(names, str)
                mended[field] = self._name(names, entry) if is_one else tuple(self._name(each, entry) for each in names)
        return entry._replace(event=evolve(event, **mended)) if mended else entry

    def _name(self, name: str, entry: Entry) -> str:
        for naming, ended in self._withdrawn.get(name, ()):
            if naming.seq < entry.seq < ended:
                return self._listings[naming.stream].name_at(entry.position)
        return name
