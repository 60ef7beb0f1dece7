"""How much of each character the players may know."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import IntEnum
from functools import cached_property

from ledger.entry import Entry, Foldable, Position
from ledger.events import Debut
from ledger.events.character import Hidden, Revealed
from ledger.timeline import Timeline
from projections.engine.campaign import Campaign


class Exposure(IntEnum):
    HIDDEN = 0
    # Players know who they are, but see no numbers or entries.
    INTRODUCED = 1
    SHOWN = 2


def exposure_after(entries: Sequence[Foldable]) -> Exposure:
    for entry in reversed(entries):
        match entry.event:
            case Debut(npc=is_npc):
                return Exposure.HIDDEN if is_npc else Exposure.SHOWN
            case Hidden(None):
                return Exposure.HIDDEN
            case Revealed(None, without_sheet=without_sheet):
                return Exposure.INTRODUCED if without_sheet else Exposure.SHOWN
    return Exposure.HIDDEN


class Exposures:
    """Every character's exposure. It reads only the entries that hide or reveal, and not whole streams."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._hindsight = campaign.hindsight and Exposures(campaign.hindsight)

    @cached_property
    def _changes(self) -> dict[str, list[Entry]]:
        changes = defaultdict[str, list[Entry]](list)
        for entry in Timeline(self._campaign.log.of_kinds([Hidden.kind, Revealed.kind])).standing:
            changes[entry.stream].append(entry)
        return changes

    def _of(self, stream: str) -> list[Entry]:
        listing = self._campaign.directory.listings.get(stream)
        return listing.namings[:1] + self._changes[stream] if listing else []

    def at(self, stream: str, position: Position) -> Exposure:
        return exposure_after([entry for entry in self._of(stream) if entry.position <= position])

    def now(self, stream: str) -> Exposure:
        """The exposure after every recorded entry, whatever its date."""
        return exposure_after(self._to_this_day(stream))

    def _to_this_day(self, stream: str) -> list[Entry]:
        return (self._hindsight and self._hindsight._of(stream)) or self._of(stream)

    def effects_hidden(self, stream: str) -> set[int]:
        """The entries that hide one of the character's effects, whatever their dates."""
        return {each.seq for each in self._to_this_day(stream) if isinstance(each.event, Hidden) and each.event.effect}

    def known(self, so_far: Callable[[list[Entry]], list[Entry]]) -> list[str]:
        """The characters that a view may show: those whom players knew by then, unless they have been hidden since."""
        listings = self._campaign.directory.listings
        return [each for each in listings if Exposure.HIDDEN < exposure_after(so_far(self._of(each))) <= self.now(each)]
