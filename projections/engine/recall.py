"""A recorded deed as the command that would record it again. Old and new entries alike are read this way."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ledger.entry import Entry
from ledger.errors import Hint
from ledger.events import Event
from projections.basics.advice import Command
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances, Instruction
from projections.engine.commands import Void
from projections.engine.deeds import Part
from projections.engine.registry import Registry


class Recalled(NamedTuple):
    """What a subject is shown of a deed, beside the event that leads it."""

    registry: Registry
    events: Sequence[Event]
    # The names that its characters had then, which is how a replacement will find them.
    names: Sequence[str] = ()

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""

    @property
    def other(self) -> str:
        return self.names[1] if self.names[1:] else ""

    def has(self, cls: type[Event]) -> bool:
        return any(isinstance(each, cls) for each in self.events)

    def command(self, part: int = 0) -> Command | None:
        """The command that would record the deed, or None if no command records it alone."""
        function = self.registry.commands[type(self.events[part])]
        return function(self.events[part], self) if function else None


def command_of(campaign: Campaign, parts: Sequence[Entry]) -> Command | None:
    """For this deed alone, though it may be one share of a group's."""
    directory, names = campaign.directory, dict[str, str | None]()
    for entry in parts:
        listing = directory.listings.get(entry.stream)
        names.setdefault(entry.stream, listing.name_at(entry.position) if listing else directory.name_of(entry.stream))
    events = [entry.event for entry in campaign.looked_up(list(parts))]
    return Recalled(campaign.registry, events, [*filter(None, names.values())]).command()


def kind_of_command(registry: Registry, parts: Iterable[Entry | Part]) -> type:
    """What two deeds must share for one to replace the other: their command's class, or else their first event's."""
    events = [part.event for part in parts]
    return type(Recalled(registry, events).command() or events[0])


def again_in_place(campaign: Campaign, parts: Sequence[Entry], ruling: str | None = None) -> Hint:
    """The way to record a deed once more, as its own replacement."""
    if command := command_of(campaign, parts):
        return Instruction(command, Circumstances(replace=parts[0].seq, ruling=ruling))
    return Void([parts[0].seq])
