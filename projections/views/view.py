"""What every view of the campaign reads from, whether it is the GM's or the players'."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import copy
from functools import cached_property
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple, TypeVar, cast

from ledger.entry import Entry, Position, end_of, position
from projections.basics.fields import Fields
from projections.engine.character import Character
from projections.engine.fold import blank, fold, pass_time
from projections.engine.game import Game, Sheet
from projections.engine.moments import Moment
from projections.engine.registry import Registry
from projections.engine.sessions import Session
from projections.engine.setting import Setting, SettingHistory
from projections.engine.streams import system_of
from projections.views.tale import Tale

T = TypeVar("T")


class Stop(NamedTuple):
    """A moment, with the setting that holds then and the position that time has reached."""

    moment: Moment
    setting: Setting
    end: Position


class View(ABC):
    """The campaign up to a moment."""

    for_players: ClassVar[bool]
    moment: Moment
    setting_history: SettingHistory

    @property
    @abstractmethod
    def sessions(self) -> list[Session]:
        """The sessions, in the order played."""

    @property
    @abstractmethod
    def news(self) -> list[Entry]:
        """The entries of a story that are no character's: house rules, sites, and notes on sessions."""

    @abstractmethod
    def entries_in(self, stream: str) -> list[Entry]:
        """The entries of the sessions, the attendance or the journal that stand and that the reader may see."""

    @abstractmethod
    def story(self, session: int | None = None) -> list[Entry]:
        """Notes, operations and moves of the clock. A note says if it is still secret, and money reads as coins."""

    @abstractmethod
    def notes_about(self, stream: str) -> list[Entry]: ...

    @abstractmethod
    def tale(self, fight: str) -> Tale | None: ...

    @property
    def registry(self) -> Registry:
        return self.setting_history.registry

    def story_date(self, position: Position) -> str | None:
        clock = self.setting_history.clock
        return clock.date_at(position) if clock else None

    @abstractmethod
    def streams(self) -> list[str]: ...

    @property
    @abstractmethod
    def names(self) -> Mapping[str, str]:
        """The present name of each character whom the reader knows of, by stream."""

    @abstractmethod
    def name_of(self, stream: str) -> str: ...

    @abstractmethod
    def find(self, name: str) -> str:
        """The stream of a character whom the reader has named."""

    @abstractmethod
    def entries(self, stream: str) -> list[Entry]:
        """A character's entries that stand, in order of effect."""

    def game_of(self, stream: str) -> Game[Any]:
        return self.setting_history.latest.game(system_of(stream) or "")

    def kept(self, work_out: Callable[["View", str], T], stream: str) -> T:
        """Calls `work_out` once and keeps the result. It may depend only on that character's entries and notes."""
        if (work_out, stream) not in self._kept:
            self._kept[work_out, stream] = work_out(self, stream)
        return cast(T, self._kept[work_out, stream])

    @cached_property
    def _kept(self) -> dict[tuple[object, str], object]:
        return {}

    def character(self, stream: str) -> Character:
        return next(self.through(stream, self.entries(stream), [self.moment]))

    def fields(self, stream: str) -> Fields:
        return self.character(stream).fields()

    def sheet(self, stream: str) -> Sheet:
        return self.character(stream).sheet()

    def through(
        self, stream: str, entries: list[Entry], moments: Iterable[Moment], start: Character | None = None
    ) -> Iterator[Character]:
        """The character at each of several moments, earliest first, for the price of one fold."""
        character, done = copy(start) if start else blank(stream, self.setting_history), 0
        for moment in moments:
            first = end = done
            while end < len(entries) and entries[end].date <= moment.date:
                done += entries[end].date < moment.date
                end += 1
            fold(character, entries[first:done], self.setting_history)
            then = fold(copy(character), moment.of(entries[done:end]), self.setting_history)
            yield pass_time(then, self.setting_history, self._setting_at(moment), self.end_of(moment))

    @cached_property
    def session_ends(self) -> dict[int, Stop]:
        """The end of each session, by its number, in the order played."""
        moments = {each.number: Moment(each.date, each.number) for each in self.sessions}
        return {number: Stop(each, self._setting_at(each), self.end_of(each)) for number, each in moments.items()}

    def end_of(self, moment: Moment) -> Position:
        """The end of a moment. It stops short of a move of the clock that a later session of the same day made."""
        moves = clock.moves if (clock := self.setting_history.clock) else []
        first, last = (search(moves, moment.date, key=attrgetter("date")) for search in (bisect_left, bisect_right))
        return next(
            (position(each.date, each.place, 0) for each in moves[first:last] if not moment.holds(each)), moment.end
        )

    def _setting_at(self, moment: Moment) -> Setting:
        step = self.setting_history.at(end_of(moment.date)).step
        while not moment.of(self.setting_history.entries[step - 1 : step]):
            step -= 1
        return self.setting_history.after(self.setting_history.entries[step - 1])
