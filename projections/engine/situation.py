"""All that a handler may read: the campaign where its command lands, and what the command replaces."""

from datetime import date
from typing import Any, TypeVar

from ledger.entry import BEGINNING, Entry, Position, position
from ledger.errors import InputError
from ledger.events import Debut, Event
from projections.basics.names import quoted
from projections.basics.violations import Objection, Refused
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.circumstances import Circumstances, Slot
from projections.engine.cursors import Cursors, split
from projections.engine.directory import Listing
from projections.engine.fights import character_or_foe
from projections.engine.fold import bring_to, fold, not_enrolled
from projections.engine.game import C, Game
from projections.engine.setting import Setting
from projections.engine.streams import system_of
from projections.engine.succession import Succession
from projections.engine.timing import Timing

E = TypeVar("E", bound=Event)


class Situation:
    def __init__(
        self,
        campaign: Campaign,
        cursors: Cursors,
        circumstances: Circumstances,
        slot: Slot | None,
        timing: Timing,
        *,
        batch: int,
        seq: int,
    ) -> None:
        self.campaign = campaign
        self.cursors = cursors
        self.circumstances = circumstances
        self.timing = timing
        # The numbers that the first entry of its transaction has, and that its own first entry will have.
        self.batch = batch
        self.first_seq = seq
        if circumstances.replace is None:
            self._succession = Succession(campaign.registry, slot.previous if slot else ())
        else:
            self._succession = Succession.of_entry(campaign, circumstances.replace)

    # The campaign where the command lands

    def position(self, stream: str = "") -> Position:
        deed, seq = self._succession.about(stream), self.first_seq
        neighbour = deed.lead if deed else None
        place = self.timing.place_for(deed, seq) or (seq,)
        # A replacement sorts ahead of the version that it replaces, which has the same place.
        return position(self.timing.date_for(neighbour), place, 0 if self._succession.candidates else seq)

    @property
    def setting(self) -> Setting:
        return self.campaign.setting_history.at(self.position())

    @property
    def is_past(self) -> bool:
        """Whether it may land anywhere but at the end of the story."""
        return bool(self.timing.given_date or self._succession.candidates or self.timing.place_for(None, 0))

    def find(self, name: str, game: Game[Any] | None = None) -> Listing:
        listing = character_or_foe(self.campaign, name, self.position(), is_past=self.is_past)
        if game:
            self.setting.require_own(game, listing.stream, listing.name)
        return listing

    def find_each(self, names: list[str], game: Game[Any] | None = None) -> list[Listing]:
        found: dict[str, tuple[str, Listing]] = {}
        for name in names:
            listing = self.find(name, game)
            if listing.stream in found:
                raise InputError(
                    f'"{found[listing.stream][0]}" and "{name}" are both {listing.name}. '
                    f"Name each character once, and put a name with spaces in quotes: {quoted(listing.name)}."
                )
            found[listing.stream] = name, listing
        return [listing for _, listing in found.values()]

    def character(self, name: str, game: Game[C] | None = None) -> C:
        return self.characters([name], game)[0]

    def characters(self, names: list[str], game: Game[C] | None = None) -> list[C]:
        characters: list[Any] = []
        for listing in self.find_each(names, game):
            characters.append(self.folded(listing.stream))
            if not characters[-1].status:
                raise Refused([Objection(not_enrolled(listing.name, characters[-1].date))])
        return characters

    def everyone(self, game: Game[C]) -> list[C]:
        streams = [stream for stream in self.campaign.directory.listings if system_of(stream) == game.system]
        # Go by the stream. A character's own `role` belongs to the game's latest edition, which may be another.
        folded: list[Any] = [self.folded(stream) for stream in streams if game.role_of(stream) is game.member]
        return [character for character in folded if character.status]

    def folded(self, stream: str) -> Character:
        where, setting_history = self.position(stream), self.campaign.setting_history
        outgoing = self.outgoing(stream)
        start = min([where, *(entry.position for entry in outgoing)])
        character = self.cursors.character_at(self.campaign, stream, start)
        if start == where:
            return character
        standing = self.campaign.timeline(stream).standing
        between = [each for each in standing[split(standing, start) : split(standing, where)] if each not in outgoing]
        return bring_to(fold(character, between, setting_history), setting_history, where)

    # What it takes the place of

    def predecessors(self) -> list[Entry]:
        return [entry for deed in self._succession.candidates for entry in deed.latest]

    def outgoing(self, stream: str) -> list[Entry]:
        return self._succession.outgoing(stream)

    def previous(self, cls: type[E], stream: str | None = None) -> E | None:
        """The event that this command replaces, whose dice it keeps: in one stream, or in any."""
        events = (entry.event for entry in self.predecessors() if stream in (None, entry.stream))
        return next((event for event in events if isinstance(event, cls)), None)

    @property
    def replaces_timeless(self) -> bool:
        return not self.timing.given_date and any(entry.date == BEGINNING for entry in self.predecessors())

    @property
    def setting_and_start(self) -> tuple[Setting, date | None]:
        """With no date and no open session, what is new holds from the very beginning."""
        if self.replaces_timeless or (self.timing.is_undated and self.circumstances.replace is None):
            return self.campaign.setting_history.latest, BEGINNING
        return self.setting, None

    @property
    def date_of_change(self) -> date | None:
        """None gives a change to the setting the usual date. In a campaign with no date yet, it is BEGINNING."""
        dateless = self.timing.is_undated and self.campaign.present == BEGINNING
        return BEGINNING if dateless or self.replaces_timeless else None

    def debut_stream(self, game: Game[Any], name: str) -> str:
        """The stream of a new character. A replacement keeps the old stream, and prefers one with the same name."""
        debuts = [each for each in self.predecessors() if isinstance(each.event, Debut)]
        debuts.sort(key=lambda entry: entry.event.name_given() != name)
        kept = (entry.stream for entry in debuts if system_of(entry.stream) == game.system)
        return next(kept, f"{game.system}:{self.first_seq}")
