"""Where a reader stands: at which moment, and whether as the GM or as a player."""

import datetime as dt
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from typing import Any, NamedTuple

from ledger.entry import AnyEntry, Entry, end_of
from ledger.errors import InputError
from ledger.events.character import EffectAdded, EffectEnded
from ledger.timeline import POSITION
from projections.campaign.campaign import Campaign
from projections.campaign.directory import Listing
from projections.campaign.sessions import Session
from projections.campaign.setting import Setting, SettingHistory
from projections.characters.character import Character, Sheet
from projections.characters.fields import Fields
from projections.characters.fold import blank, fold, pass_time
from projections.games import system_of
from projections.games.game import C, Game
from projections.words.names import key_of


class Moment(NamedTuple):
    """The end of a day, or of one game session in it."""

    date: dt.date
    session: int | None = None

    def covers(self, day: dt.date, session: int | None) -> bool:
        if day != self.date or self.session is None:
            return day <= self.date
        return session is None or session <= self.session

    def of(self, entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if entry.date < self.date or self.covers(entry.date, entry.session)]

    def __str__(self) -> str:
        return f"the end of session {self.session} ({self.date})" if self.session else str(self.date)


def moment_of(campaign: Campaign, when: dt.date | int | None) -> Moment:
    """From a date, a session's number, or nothing for the present."""
    if isinstance(when, int):
        return Moment(campaign.sessions.require(when).date, when)
    return Moment(when or campaign.reading_date)


class Vantage:
    """Every view reads through one of these, so this is the only place where secrets are filtered."""

    def __init__(self, campaign: Campaign, moment: Moment, *, for_players: bool = False) -> None:
        self.campaign = campaign
        self.moment = moment
        self.for_players = for_players
        self.setting_history = SettingHistory(self._visible(campaign.setting_history.entries))

    def _visible(self, entries: list[Entry]) -> list[Entry]:
        if entries and (self.moment.session or entries[-1].date > self.moment.date):
            entries = self.moment.of(entries)
        return list(_without_secrets(entries)) if self.for_players else entries

    @cached_property
    def listings(self) -> dict[str, Listing]:
        return {
            stream: listing
            for stream, listing in self.campaign.directory.listings.items()
            if self.moment.of(listing.namings[:1]) and not (self.for_players and listing.npc)
        }

    @property
    def sessions(self) -> list[Session]:
        played = self.campaign.sessions.in_order_played()
        return [session for session in played if self.moment.covers(session.date, session.number)]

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
        return self._visible(self.campaign.passing_timeline(stream).standing)

    def character(self, stream: str) -> Character:
        entries: Sequence[AnyEntry]
        if self.moment.session or self.for_players:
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

    def game_of(self, stream: str) -> Game[Any]:
        return self.setting_history.latest.game(system_of(stream) or "")

    def fields(self, stream: str) -> Fields:
        return self.character(stream).fields()

    def sheet(self, stream: str) -> Sheet:
        return self.character(stream).sheet()

    def through(self, stream: str, entries: list[Entry], moments: Iterable[Moment]) -> Iterator[Character]:
        """The character at each of several moments, earliest first, for the price of one fold."""
        character, done = blank(stream, self.setting_history), 0
        for moment in moments:
            start = end = done
            while end < len(entries) and entries[end].date <= moment.date:
                done += entries[end].date < moment.date
                end += 1
            fold(character, entries[start:done], self.setting_history)
            then = fold(copy(character), moment.of(entries[done:end]), self.setting_history)
            yield pass_time(then, self.setting_history, self._setting_at(moment), moment.date)

    def _setting_at(self, moment: Moment) -> Setting:
        step = self.setting_history.at(end_of(moment.date)).step
        while not moment.of(self.setting_history.entries[step - 1 : step]):
            step -= 1
        return self.setting_history.after(self.setting_history.entries[step - 1])


def _without_secrets(entries: Iterable[Entry]) -> Iterator[Entry]:
    known_effects: dict[str, dt.date] = {}
    for entry in entries:
        event = entry.event
        if isinstance(event, EffectAdded):
            if event.secret:
                continue
            known_effects[key_of(event.name)] = event.until or dt.date.max
        if isinstance(event, EffectEnded) and known_effects.pop(key_of(event.name), dt.date.min) < entry.date:
            continue
        yield entry._replace(gm_note=None) if entry.gm_note else entry
