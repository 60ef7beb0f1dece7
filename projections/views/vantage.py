"""The GM's view: everything, up to a moment."""

import datetime as dt
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from ledger.entry import AnyEntry, Entry, end_of
from ledger.errors import InputError
from ledger.events.campaign import SESSION_STREAM, Defined
from ledger.timeline import POSITION
from projections.campaign.campaign import Campaign
from projections.campaign.directory import Listing
from projections.campaign.sessions import Session
from projections.campaign.setting import SettingHistory
from projections.characters.character import Character, Sheet
from projections.characters.fields import Fields
from projections.characters.fold import blank, fold, pass_time
from projections.games.game import C, Game
from projections.views.view import Moment, View


def moment_of(campaign: Campaign, when: dt.date | int | None) -> Moment:
    """From a date, a session's number, or nothing for the present."""
    if isinstance(when, int):
        return Moment(campaign.session(when).date, when)
    return Moment(when or campaign.reading_date)


class Vantage(View):
    for_players = False

    def __init__(self, campaign: Campaign, moment: Moment) -> None:
        self.campaign = campaign
        self.moment = moment
        self.setting_history = SettingHistory(self._so_far(campaign.setting_history.entries))

    def _so_far(self, entries: list[Entry]) -> list[Entry]:
        if entries and (self.moment.session or entries[-1].date > self.moment.date):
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
        begun = (self.campaign.moved_on(each) for each in played if self.moment.covers(each.date, each.number))
        return [session._replace(date=min(session.date, self.moment.date)) for session in begun]

    @property
    def news(self) -> list[Entry]:
        """The catalog is no news, and may hold what the party has yet to meet."""
        changes = [entry for entry in self.setting_history.entries if not isinstance(entry.event, Defined)]
        openings = self._so_far(self.campaign.timeline(SESSION_STREAM).standing)
        return changes + [entry for entry in openings if entry.note or entry.gm_note]

    def took_part(self, session: int) -> list[str]:
        present = {entry.stream for entry in self.campaign.log.session(session)}
        return [stream for stream in self.listings if stream in present]

    def name_of(self, stream: str) -> str:
        return self.moment.of(self.listings[stream].namings)[-1].event.name_given() or ""

    def find(self, name: str) -> str:
        listing = self.campaign.directory.find(name, end_of(self.moment.date))
        if listing.stream not in self.listings:
            raise InputError(f"{listing.name} joins the campaign on {listing.namings[0].date}, after {self.moment}.")
        return listing.stream

    def streams(self, names: Sequence[str] = ()) -> list[str]:
        """Of those named, or of everyone."""
        return list(dict.fromkeys(map(self.find, names))) if names else list(self.listings)

    def entries(self, stream: str) -> list[Entry]:
        return self._so_far(self.campaign.passing_timeline(stream).standing)

    def character(self, stream: str) -> Character:
        entries: Sequence[AnyEntry]
        if self.moment.session:
            entries = self.entries(stream)
        else:
            entries = self.campaign.bare_timeline(stream).standing
            entries = entries[: bisect_right(entries, end_of(self.moment.date), key=POSITION)]
        character = fold(blank(stream, self.setting_history), entries, self.setting_history)
        return pass_time(character, self.setting_history, self.setting_history.latest, self.moment.date)

    def characters(self, names: Sequence[str], game: Game[C]) -> list[C]:
        characters: list[Any] = [self.character(stream) for stream in self.streams(names)]
        for character in characters:
            game.require_own(character.stream, character.name, character.setting)
        return characters

    def fields(self, stream: str) -> Fields:
        return self.character(stream).fields()

    def sheet(self, stream: str) -> Sheet:
        return self.character(stream).sheet()
