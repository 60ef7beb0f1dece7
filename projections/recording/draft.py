"""One command being decided: it shows the campaign where the command lands, and collects the new entries."""

from collections.abc import Hashable, Iterable
from datetime import date
from typing import Any, TypeVar

from attrs import evolve

from ledger.entry import BEGINNING, UNMARKED, Entry, Marks, Position, position
from ledger.errors import InputError
from ledger.events import Debut, Event
from ledger.events.corrections import Withdrawn
from ledger.timeline import original_of
from projections.campaign.campaign import Campaign
from projections.campaign.directory import Listing
from projections.campaign.setting import Setting
from projections.characters.fold import blank, bring_to, fold, not_enrolled
from projections.games.game import C, Character, Game, system_of
from projections.recording.circumstances import Circumstances, Slot
from projections.recording.cursors import Cursors, split
from projections.recording.deeds import Deed
from projections.recording.replacement import Replacement
from projections.recording.timing import Timing
from projections.rules.findings import Objection, Refused
from projections.words.names import key_of, quoted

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
        self.entries: list[Entry] = []
        # For the GM: things worth knowing, and what the dice decided.
        self.notices: list[str] = []
        self.outcome: dict[str, Any] | None = None
        self._slot = slot
        self._replacement = None if circumstances.replace is None else Replacement(campaign, circumstances.replace)
        self._unreplaced = dict(self._replacement.shares) if self._replacement else {}
        self._bundles: dict[Hashable, int] = {}

    # The campaign where the command lands

    def _neighbour(self, stream: str) -> Entry | None:
        """The replaced entry whose place a new one in this stream takes."""
        return self._replacement.shares.get(stream, self._replacement.named) if self._replacement else None

    def position(self, stream: str = "") -> Position:
        neighbour, seq = self._neighbour(stream), self.first_seq
        return position(self.timing.date_for(neighbour), self.timing.place_for(neighbour, seq) or (seq,), seq)

    @property
    def setting(self) -> Setting:
        return self.campaign.setting_history.at(self.position())

    def find(self, name: str, game: Game[Any] | None = None) -> Listing:
        listing = self.campaign.directory.find(name, self.position())
        if game:
            game.require_own(listing.stream, listing.name)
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
            characters.append(self._folded(listing.stream))
            if not characters[-1].status:
                raise Refused([Objection(not_enrolled(listing.name, characters[-1].date))])
        return characters

    def everyone(self, game: Game[C]) -> list[C]:
        streams = [stream for stream in self.campaign.directory.listings if system_of(stream) == game.system]
        folded: list[Any] = [self._folded(stream) for stream in streams]
        return [character for character in folded if character.status]

    def _folded(self, stream: str) -> Character:
        where, setting_history = self.position(stream), self.campaign.setting_history
        if not self._replacement or stream not in self._replacement.shares:
            return self.cursors.character_at(self.campaign, stream, where)
        standing, replaced = self.campaign.timeline(stream).standing, self._replacement.shares[stream]
        earlier = [entry for entry in standing[: split(standing, where)] if entry.seq != replaced.seq]
        return bring_to(fold(blank(stream, setting_history), earlier, setting_history), setting_history, where)

    # What it takes the place of

    def _predecessors(self) -> list[Entry]:
        if self._replacement:
            return list(self._replacement.shares.values())
        return list(self._slot.previous) if self._slot else []

    def previous(self, cls: type[E]) -> E | None:
        """The event that this command replaces, whose dice it keeps."""
        return next((entry.event for entry in self._predecessors() if isinstance(entry.event, cls)), None)

    @property
    def replaces_timeless(self) -> bool:
        return not self.timing.given_date and any(entry.date == BEGINNING for entry in self._predecessors())

    def debut_stream(self, game: Game[Any], name: str) -> str:
        """A debut that replaces another keeps its character."""
        debuts = self._slot.debuts if self._slot else ()
        namesakes = [entry for entry in debuts if key_of(entry.event.name_given() or "") == key_of(name)]
        for entry in [*namesakes, *self._predecessors()]:
            is_free = self._replacement or entry.stream not in self.campaign.directory.listings
            if isinstance(entry.event, Debut) and system_of(entry.stream) == game.system and is_free:
                return entry.stream
        return f"{game.system}:{self.first_seq}"

    # The new entries

    def record(self, deeds: Iterable[Deed]) -> None:
        for deed in deeds:
            bundle = object() if len(deed.parts) > 1 else None
            for stream, event in deed.parts:
                self.add(stream, event, on=deed.on, session=deed.session, bundle=bundle)

    def add(
        self, stream: str, event: Event, *, on: date | None = None, session: int | None = None, bundle: Hashable = None
    ) -> None:
        """Entries given the same `bundle` are corrected together."""
        seq, neighbour = self.first_seq + len(self.entries), self._neighbour(stream)
        day = on or self.timing.date_for(neighbour)
        session = session or self.timing.session_for(neighbour, day)
        entry = self._entry(stream, event, day, session, bundle)
        if place := self.timing.place_for(neighbour, seq):
            entry = entry._replace(marks=evolve(entry.marks, place=place))
        if replaced := self._unreplaced.pop(stream, None):
            entry = entry._replace(target=original_of(replaced))
        if neighbour:
            entry = _inherit(entry, neighbour, self.circumstances)
        self.entries.append(entry)

    def correct(self, target: Entry, event: Event, *, on: date | None = None, session: int | None = None) -> None:
        """Corrections of entries that go together go together themselves."""
        entry = self._entry(target.stream, event, on or target.date, session, target.marks.bundle)
        self.entries.append(entry._replace(target=target.seq))

    def _entry(self, stream: str, event: Event, day: date, session: int | None, bundle: Hashable) -> Entry:
        seq, circumstances, campaign = self.first_seq + len(self.entries), self.circumstances, self.campaign
        marks = UNMARKED if bundle is None else Marks(bundle=self._bundles.setdefault(bundle, seq))
        return Entry(
            seq=seq,
            stream=stream,
            date=day,
            event=event,
            marks=marks,
            session=session,
            note=circumstances.note or None,
            gm_note=circumstances.gm_note or None,
            ruling=circumstances.ruling,
            author=campaign.author,
            recorded_at=campaign.timestamp,
            batch=self.batch,
            command=self.first_seq,
        )

    def finish(self) -> list[Entry]:
        """Withdraw what was to be replaced but got no successor, such as the other side of a gift."""
        if not self._replacement or not self.entries:
            return self.entries
        orphans = [entry for entry in self._replacement.doomed if entry.stream in self._unreplaced]
        if orphans:
            named = self._replacement.named
            lead = min(self.entries, key=lambda entry: (entry.stream != named.stream, not system_of(entry.stream)))
            marks = Marks(bundle=lead.marks.bundle or lead.seq)
            self.entries[lead.seq - self.first_seq] = lead._replace(marks=evolve(lead.marks, bundle=marks.bundle))
            for orphan in orphans:
                withdrawal = self._entry(orphan.stream, Withdrawn(), orphan.date, None, None)
                self.entries.append(withdrawal._replace(target=original_of(orphan), marks=marks))
        return self.entries


def _inherit(entry: Entry, replaced: Entry, circumstances: Circumstances) -> Entry:
    """Notes stay unless given again. So does a ruling that later entries rest on."""
    others = tuple(pair for pair in replaced.marks.excuses if pair[0] != replaced.seq and entry.target)
    return entry._replace(
        note=replaced.note if circumstances.note is None else entry.note,
        gm_note=replaced.gm_note if circumstances.gm_note is None else entry.gm_note,
        ruling=entry.ruling or (replaced.ruling if others else None),
        marks=evolve(entry.marks, excuses=others),
    )
