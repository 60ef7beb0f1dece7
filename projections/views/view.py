"""What every view of the campaign reads from, whether it is the GM's or the players'."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any, ClassVar, NamedTuple

from ledger.entry import Entry, end_of
from projections.campaign.sessions import Session
from projections.campaign.setting import Setting, SettingHistory
from projections.characters.character import Character
from projections.characters.fold import blank, fold, pass_time
from projections.games import system_of
from projections.games.game import Game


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


class View(ABC):
    """The campaign up to a moment."""

    for_players: ClassVar[bool]
    moment: Moment
    setting_history: SettingHistory

    @property
    @abstractmethod
    def sessions(self) -> list[Session]:
        """In the order played."""

    @property
    @abstractmethod
    def news(self) -> list[Entry]:
        """What a story tells that is no character's: house rules, sites, and what was noted of sessions."""

    @abstractmethod
    def streams(self) -> list[str]: ...

    @abstractmethod
    def name_of(self, stream: str) -> str: ...

    @abstractmethod
    def entries(self, stream: str) -> list[Entry]:
        """Those that stand, in order of effect."""

    def game_of(self, stream: str) -> Game[Any]:
        return self.setting_history.latest.game(system_of(stream) or "")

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
