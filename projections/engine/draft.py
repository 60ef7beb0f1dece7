"""One command being decided: it shows the campaign where the command lands, and collects the new entries."""

from collections.abc import Iterable
from typing import Any, TypeVar

from ledger.advice import Words
from ledger.entry import BEGINNING, Entry, Position, position
from ledger.errors import InputError
from ledger.events import Combat, Debut, Event
from ledger.events.character import EffectAdded, EffectEnded
from projections.application.following import follow
from projections.application.writing import Page
from projections.basics.names import quoted
from projections.basics.violations import Objection, Refused
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.circumstances import Circumstances, Slot
from projections.engine.cursors import Cursors, split
from projections.engine.deeds import Deed
from projections.engine.directory import Listing, foe_name
from projections.engine.fights import character_or_foe
from projections.engine.fold import bring_to, fold, not_enrolled
from projections.engine.game import C, Game
from projections.engine.setting import Setting
from projections.engine.succession import Replaced, Succession
from projections.engine.timing import Timing
from projections.games import system_of

E = TypeVar("E", bound=Event)


class Draft:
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
        self.batch = batch
        self.first_seq = seq
        self.page = Page(campaign, circumstances, timing, batch, seq)
        # For the GM: things worth knowing, what could be done next, and what the dice decided.
        self.notices: list[str] = []
        self.advice: list[Words] = []
        self.outcome: object = None
        self.replaced: list[Replaced] = []
        if circumstances.replace is None:
            self._succession = Succession(slot.previous if slot else ())
        else:
            self._succession = Succession.of_entry(campaign, circumstances.replace)
        self._unwritten: list[Deed] = []

    # The campaign where the command lands

    def position(self, stream: str = "") -> Position:
        deed, seq = self._succession.about(stream), self.first_seq
        neighbour = deed.lead if deed else None
        place = self.timing.place_for(deed, seq) or (seq,)
        # What is being replaced has the same place, and has not happened yet.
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
            game.require_own(listing.stream, listing.name, self.setting)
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
        # A character's own role is that of the game's latest edition, which may not be this one.
        folded: list[Any] = [self.folded(stream) for stream in streams if game.role_of(stream) is game.member]
        return [character for character in folded if character.status]

    def entries_so_far(self, stream: str) -> list[Entry]:
        """Those that take effect before this command, without what it replaces."""
        standing, outgoing = self.campaign.timeline(stream).standing, self.outgoing(stream)
        earlier = standing[: split(standing, self.position())]
        return [each for each in earlier if each not in outgoing] if outgoing else earlier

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

    def debut_stream(self, game: Game[Any], name: str) -> str:
        """A debut that replaces another keeps its character: its namesake, if it could replace several."""
        debuts = [each for each in self.predecessors() if isinstance(each.event, Debut)]
        debuts.sort(key=lambda entry: entry.event.name_given() != name)
        kept = (entry.stream for entry in debuts if system_of(entry.stream) == game.system)
        return next(kept, f"{game.system}:{self.first_seq}")

    # The new entries

    def record(self, deeds: Iterable[Deed]) -> None:
        for deed in deeds:
            for stream, event in deed.parts:
                if (foe := foe_name(stream)) and not isinstance(event, Combat | EffectAdded | EffectEnded | Debut):
                    raise InputError(f"{foe} is a foe, and has only pools and effects. This is for a character.")
            self._unwritten.append(deed)

    @property
    def entries(self) -> list[Entry]:
        """Deeds wait to be written together, since which one replaces what depends on them all."""
        if not self._unwritten:
            return self.page.entries
        deeds, self._unwritten, succession = self._unwritten, [], self._succession
        if not succession.candidates:
            for deed in deeds:
                self.page.deed(deed, None, None)
            return self.page.entries
        for deed, old in zip(deeds, succession.predecessors(deeds), strict=True):
            beside = old or succession.named
            deed = deed.as_secret_as(entry.event for entry in beside.latest) if beside else deed
            new = self.page.deed(deed, old, beside)
            self.replaced.append(Replaced(old.latest if old else [], new, bool(old and old.standing)))
        return self.page.entries

    def finish(self) -> list[Entry]:
        if any(entry.target is not None for entry in self.entries):
            follow(self.campaign, self.page)
        return self.entries
