"""Who sits at which table, when a club plays several game sessions on one evening."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date

from ledger.entry import Entry, Position, end_of, position
from ledger.events.campaign import ATTENDANCE_STREAM
from ledger.events.story import AttendanceMarked
from projections.engine.campaign import Campaign
from projections.engine.cursors import split
from projections.engine.sessions import Sessions


class Seating:
    """Who sits where, by stream. A session that names nobody has everyone who is not at another GM's table."""

    def __init__(self, sessions: Sessions, marks: Iterable[Entry], debut_of: Callable[[str], Entry | None]) -> None:
        self._sessions, self._debut_of = sessions, debut_of
        self._named, self._absent = defaultdict[int, set[str]](set), defaultdict[int, set[str]](set)
        self._limited: set[int] = set()
        for entry in marks:
            if entry.session and isinstance(entry.event, AttendanceMarked):
                self._follow(entry.session, entry.event)

    def _follow(self, session: int, mark: AttendanceMarked) -> None:
        named, absent = self._named[session], self._absent[session]
        if mark.is_whole_table:
            self._limited.add(session)
            named.clear()
        (absent if mark.is_absent else named).update(mark.names)
        (named if mark.is_absent else absent).difference_update(mark.names)

    def is_absent(self, stream: str, session: int) -> bool:
        return stream in self._absent[session]

    def was_given_a_seat(self, stream: str, session: int) -> bool:
        """By name, or by joining the campaign at a table that names its characters."""
        debut = self._debut_of(stream) if session in self._limited else None
        joined_there = bool(debut and debut.session == session)
        return stream in self._named[session] or (joined_there and not self.is_absent(stream, session))

    def sits_at(self, stream: str, session: int) -> bool:
        if self.was_given_a_seat(stream, session):
            return True
        if session in self._limited or self.is_absent(stream, session):
            return False
        return not any(self.was_given_a_seat(stream, each) for each in self._sessions.beside.get(session, ()))

    def table_of(self, stream: str, day: date) -> int | None:
        """Their last session of the day, or None if it could be that of any of several GMs."""
        sessions = self._sessions.on(day)
        if given := [each.number for each in sessions if self.was_given_a_seat(stream, each.number)]:
            return max(given)
        open_to_them = [each for each in sessions if self.sits_at(stream, each.number)]
        return max(each.number for each in open_to_them) if len({each.author for each in open_to_them}) == 1 else None


def seating_of(campaign: Campaign, day: date, until: Position | None = None) -> Seating:
    """For the sessions that began on this day."""
    marks = campaign.timeline(ATTENDANCE_STREAM).standing
    first, last = (split(marks, each) for each in (position(day, (0,), 0), until or end_of(day)))
    return Seating(
        campaign.sessions,
        marks[first:last],
        lambda stream: each.namings[0] if (each := campaign.directory.listings.get(stream)) else None,
    )


def session_on(campaign: Campaign, day: date, author: str, streams: Iterable[str]) -> int | None:
    """The session for an entry when none is open: its author's on that day, or else its first character's."""
    if not campaign.sessions.on(day):
        return None
    if own := campaign.sessions.run_by(author, day):
        return own
    seating, listings = seating_of(campaign, day), campaign.directory.listings
    return next(filter(None, (seating.table_of(each, day) for each in streams if each in listings)), None)
