"""Which recorded deed a new one is the next version of."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from ledger.deeds import Deeds, RecordedDeed
from ledger.entry import Entry
from ledger.errors import InputError
from ledger.events import Event
from ledger.events.campaign import CampaignFounded
from ledger.events.corrections import Correction
from ledger.events.files import NotesRun
from ledger.events.tables import TableImported
from projections.basics.advice import Command, Input, Named, Page, see
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.commands import Void
from projections.engine.deeds import Deed
from projections.engine.recall import kind_of_command
from projections.engine.registry import Registry
from projections.engine.streams import system_of


class Replaced(NamedTuple):
    """A new version, beside the parts of the one before it. A deed that a replacement adds has none of those."""

    old: list[Entry]
    new: list[Entry]
    old_stood: bool
    # If so, anything that the new version lacks was removed on purpose.
    is_amendment: bool = False


def correctable(registry: Registry, deeds: Deeds, seq: int, verb: str) -> RecordedDeed:
    deed = deeds.deed(seq)
    if isinstance(event := deed.lead.event, CampaignFounded | Correction | NotesRun | TableImported):
        if isinstance(event, Correction):
            lead = f"Entry {seq} is a correction, and cannot be {verb}. To take it back: "
            raise InputError(lead, Void([seq]))
        raise InputError(f"Entry {seq} ({registry.tell(event)}) cannot be {verb}.", *see(Page.LOG))
    return deed


class Succession:
    """The deeds that one command may replace. Each new deed follows the one of its kind about the same character."""

    def __init__(
        self, registry: Registry, candidates: Sequence[RecordedDeed], named: RecordedDeed | None = None
    ) -> None:
        self._registry = registry
        self.named = named
        self.candidates = candidates
        self._free = list(candidates)

    @classmethod
    def of_entry(cls, campaign: Campaign, seq: int, verb: str = "replaced") -> "Succession":
        """The candidates for replacing an entry: its own deed, and the other characters' shares of the same command."""
        deeds = campaign.deeds([seq])
        named = correctable(campaign.registry, deeds, seq, verb)
        shares = [
            each for each in deeds.played() if each.lead.stream != named.lead.stream and system_of(each.lead.stream)
        ]
        return cls(campaign.registry, [named, *sorted(shares, key=lambda each: not each.standing)], named)

    def about(self, stream: str) -> RecordedDeed | None:
        """The deed whose date and place a new one about this character takes."""
        return next((each for each in self.candidates if each.lead.stream == stream), self.named)

    def outgoing(self, stream: str) -> list[Entry]:
        """The entries in this stream that are being replaced, which the handler must not see."""
        return [entry for each in self.candidates for entry in each.standing if entry.stream == stream]

    def predecessors(self, deeds: Sequence[Deed]) -> list[RecordedDeed | None]:
        kinds = [kind_of_command(self._registry, deed.parts) for deed in deeds]
        found = [self._take(self._free, kind, deed.parts[0].stream) for kind, deed in zip(kinds, deeds, strict=True)]
        if self.named is None:
            return [each or self._take(self._free, kind) for each, kind in zip(found, kinds, strict=True)]
        kind = self.kind_of(self.named)
        if self.named in self._free and not any(each and self.kind_of(each) is kind for each in found):
            if kind not in kinds:
                raise self._another_command(self.named.lead, kind, kinds[-1])
            # The replacement names nobody who had a share, so it is correcting the character.
            found[kinds.index(kind)] = self._take([self.named], kind)
        return found

    def _take(self, among: list[RecordedDeed], kind: type, stream: str | None = None) -> RecordedDeed | None:
        fitting = (each for each in among if stream in (None, each.lead.stream) and self.kind_of(each) is kind)
        if found := next(fitting, None):
            self._free.remove(found)
        return found

    def kind_of(self, deed: RecordedDeed) -> type:
        return kind_of_command(self._registry, deed.latest)

    def _another_command(self, entry: Entry, *kinds: type) -> InputError:
        old, new = (Named(each) if issubclass(each, Command) else cast(Event, each).kind for each in kinds)
        return InputError(
            *(f"Entry {entry.seq} ({self._registry.tell(entry.event)}) was recorded by ", old, ", not ", new),
            ", and only the same command replaces an entry. Check the number. "
            "If this should take its place all the same, record it with ",
            *(Input(Circumstances, "before", entry.seq), " instead, then run ", Void([entry.seq]), "."),
        )
