"""The GM's view: everything, up to a moment."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import cast

from attrs import evolve

from ledger.entry import Entry, Foldable
from ledger.errors import InputError
from ledger.events.campaign import (
    CLOCK_STREAM,
    JOURNAL_STREAM,
    OPERATION_STREAM,
    SESSION_STREAM,
    Defined,
    GameTakenUp,
    SessionStarted,
)
from ledger.events.checks import SheetAdjusted, SheetChecked
from ledger.timeline import POSITION, Timeline
from projections.basics.money import told_in_coins
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.directory import Listing
from projections.engine.fights import character_or_foe
from projections.engine.fold import blank, fold, pass_time
from projections.engine.game import C, Game
from projections.engine.moments import Moment
from projections.engine.sessions import Session
from projections.engine.setting import SettingHistory
from projections.engine.streams import foe_name
from projections.mechanics.exposure import Exposures
from projections.mechanics.secret_things import with_secret_modifiers
from projections.story.journal import Journal
from projections.views.opposition import Tales
from projections.views.tale import Tale
from projections.views.veil import veiled, withheld_among
from projections.views.view import View


class GmView(View):
    for_players = False

    def __init__(self, campaign: Campaign, moment: Moment) -> None:
        self.campaign = campaign
        self.moment = moment
        self.setting_history = SettingHistory(
            campaign.registry, self._so_far(campaign.setting_history.entries), lambda: self.entries_in(CLOCK_STREAM)
        )

    def entries_in(self, stream: str) -> list[Entry]:
        """The entries that stand in any stream. Unlike `entries`, it keeps them in memory."""
        if stream not in self._read:
            self._read[stream] = self.campaign.looked_up(self._so_far(self.campaign.timeline(stream).standing))
        return self._read[stream]

    @cached_property
    def _read(self) -> dict[str, list[Entry]]:
        return {}

    def _so_far(self, entries: list[Entry]) -> list[Entry]:
        if entries and (self.moment.session or self.moment.before or entries[-1].date > self.moment.date):
            entries = self.moment.of(entries)
        return entries

    @cached_property
    def listings(self) -> dict[str, Listing]:
        return {
            stream: listing
            for stream, listing in self.campaign.directory.listings.items()
            if self.moment.of(listing.namings[:1])
        }

    @cached_property
    def sessions(self) -> list[Session]:
        played = self.campaign.sessions.in_order_played()
        if self.moment.before:
            started = {
                each.session for each in self.entries_in(SESSION_STREAM) if isinstance(each.event, SessionStarted)
            }
            played = [each for each in played if each.number in started]
        begun = (self.campaign.moved_on(each) for each in played if self.moment.covers(each.date, each.number))
        return [session._replace(date=min(session.date, self.moment.date)) for session in begun]

    @property
    def news(self) -> list[Entry]:
        """The catalog and a game's file are left out, because they may hold what the party has yet to meet."""
        changes = [
            entry for entry in self.setting_history.entries if not isinstance(entry.event, Defined | GameTakenUp)
        ]
        return changes + [entry for entry in self.entries_in(SESSION_STREAM) if entry.note or entry.gm_note]

    @cached_property
    def journal(self) -> Journal:
        return Journal(self.campaign, self._so_far)

    def story(self, session: int | None = None) -> list[Entry]:
        notes, operations, moves = (
            [entry for entry in self.entries_in(stream) if session in (None, entry.session)]
            for stream in (JOURNAL_STREAM, OPERATION_STREAM, CLOCK_STREAM)
        )
        purses = self.setting_history.purses
        operations = (
            [each._replace(event=told_in_coins(each.event, purses)) for each in operations] if purses else operations
        )
        return sorted([*(notes and self.journal.as_it_stands(notes)), *operations, *moves], key=POSITION)

    def notes_about(self, stream: str) -> list[Entry]:
        found = self.campaign.log.of_kinds(["noted"], holding=f'"of":"{stream}"')
        return self.journal.about(stream, Timeline(found).standing) if found else []

    @cached_property
    def ever_checked(self) -> set[str]:
        """The streams of those whose paper sheet was checked at some time."""
        return {each.stream for each in self.campaign.log.of_kinds([SheetChecked.kind, SheetAdjusted.kind])}

    def tale(self, fight: str, *, for_players: bool = False) -> Tale | None:
        return self._tales.of(fight, for_players=for_players)

    @cached_property
    def _tales(self) -> Tales:
        return Tales(self.campaign, self.moment)

    @property
    def names(self) -> dict[str, str]:
        return {stream: self.name_of(stream) for stream in self.listings}

    @cached_property
    def _exposures(self) -> Exposures:
        return Exposures(self.campaign)

    @cached_property
    def known_to_players(self) -> dict[str, Listing]:
        """The characters whom players know of, with the names that they had by this moment."""
        known, listings = self._exposures.known(self._so_far), self.campaign.directory.listings
        return {each: evolve(listings[each], namings=self._so_far(listings[each].namings)) for each in known}

    @cached_property
    def secret_now(self) -> frozenset[tuple[str, str]]:
        """The things whose modifiers are secret to this day, and so at any earlier moment."""
        return with_secret_modifiers((self.campaign.hindsight or self.campaign).setting_history.latest)

    def as_players_see(self, stream: str) -> list[Entry]:
        """A character's entries. An effect that is hidden now is hidden at any earlier moment."""
        entries, withheld = self.entries_in(stream), set[int]()
        if self._exposures.effects_hidden(stream).difference(entry.seq for entry in entries):
            campaign = self.campaign.hindsight or self.campaign
            timeline = campaign.timeline(stream)
            seqs = withheld_among(timeline.standing, campaign.setting_history)
            withheld = {
                each.seq for entry in timeline.standing if entry.seq in seqs for each in timeline.line_of(entry)
            }
        return veiled(entries, self.setting_history.for_players(self.secret_now), self.moment.date, withheld)

    def name_of(self, stream: str) -> str:
        return foe_name(stream) or self.moment.of(self.listings[stream].namings)[-1].event.name_given() or ""

    def find(self, name: str) -> str:
        listing = character_or_foe(self.campaign, name, self.moment.end, is_past=True)
        if listing.namings and listing.stream not in self.listings:
            raise InputError(f"{listing.name} joins the campaign on {listing.namings[0].date}, after {self.moment}.")
        return listing.stream

    def streams(self, names: Sequence[str] = ()) -> list[str]:
        """The streams of the named characters, or of everyone if none is named."""
        return list(dict.fromkeys(map(self.find, names))) if names else list(self.listings)

    def entries(self, stream: str) -> list[Entry]:
        return self.campaign.looked_up(self._so_far(self.campaign.timelines.passing(stream).standing))

    def character(self, stream: str) -> Character:
        entries: Sequence[Foldable]
        history = self.setting_history
        if self.moment.session:
            entries = self.entries(stream)
        else:
            entries = self.campaign.timelines.passing_foldable(stream).standing
            entries = entries[: bisect_right(entries, self.moment.end, key=POSITION)]
            history = history.looking_up(self.campaign.references.event_of)
        character = fold(blank(stream, history), entries, history)
        return pass_time(character, self.setting_history, self.setting_history.latest, self.moment.end)

    def characters(self, names: Sequence[str], game: Game[C]) -> list[C]:
        characters = [self.character(stream) for stream in self.streams(names)]
        for character in characters:
            character.setting.require_own(game, character.stream, character.name)
        return cast(list[C], characters)
