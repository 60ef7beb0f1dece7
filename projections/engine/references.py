"""An entry's characters, operations, objectives and sites, as they are called now."""

from typing import Any, NamedTuple, TypeVar, cast

from attrs import evolve

from ledger.entry import Entry, Foldable
from ledger.events import Arrival, Departure, Event
from ledger.events.campaign import SiteClosed
from ledger.events.story import ObjectiveMarked, OperationClosed
from projections.engine.renaming import CharacterNames, OperationNames, SiteNames

E = TypeVar("E", bound=Foldable)
# The fields in which any event holds another character's name, or several.
NAMING_FIELDS = ("opponent", "giver", "receiver", "helper", "targets", "party", "against", "ally")
REFERRING = (Arrival, Departure, SiteClosed, ObjectiveMarked, OperationClosed)


class References(NamedTuple):
    operations: OperationNames
    sites: SiteNames

    def in_all(self, entries: list[E]) -> list[E]:
        """Looks up the names in entries as they were recorded.

        Never pass its result in again, as names can be swapped.
        """
        return [self._in(each) if isinstance(each.event, REFERRING) else each for each in entries]

    def _in(self, entry: Any) -> Any:
        if (event := self.event_of(entry)) is entry.event:
            return entry
        return entry._replace(event=event) if isinstance(entry, Entry) else evolve(entry, event=event)

    def may_differ_from(self, other: "References") -> bool:
        return any(
            own is not theirs and (own.outdated or theirs.outdated) for own, theirs in zip(self, other, strict=True)
        )

    def event_of(self, entry: Foldable) -> Event:
        match event := entry.event:
            case Departure():
                return _with(event, operation=self.operations.now(event.operation, entry))
            case Arrival():
                return _with(event, site=self.sites.now(event.site, entry))
            case SiteClosed(name):
                return _with(event, name=self.sites.now(name, entry))
            case ObjectiveMarked():
                return self.operations.mark_now(event, entry)
            case OperationClosed(name, site):
                return _with(event, name=self.operations.now(name, entry), site=site and self.sites.now(site, entry))
        return event


def with_characters(entry: Entry, names: CharacterNames) -> Entry:
    """Looks up the other characters that an entry names. A fold never reads those, so only views need this."""
    now: dict[str, object] = {}
    for field in NAMING_FIELDS:
        if held := getattr(entry.event, field, None):
            is_one = isinstance(held, str)
            now[field] = names.now(held, entry) if is_one else tuple(names.now(each, entry) for each in held)
    return entry._replace(event=_with(entry.event, **now)) if now else entry


def _with(event: Event, **names: object) -> Event:
    is_same = all(getattr(event, field) == name for field, name in names.items())
    return event if is_same else cast(Event, evolve(cast(Any, event), **names))
