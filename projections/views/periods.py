"""Which session's recap tells an entry."""

from bisect import bisect_left
from typing import NamedTuple

from ledger.entry import Position
from ledger.events.campaign import SESSION_STREAM, SessionStarted
from projections.views.view import View


class Period(NamedTuple):
    """A session, or the time that led up to it."""

    # None for the session that is yet to be played.
    session: int | None
    is_before: bool


class Periods:
    def __init__(self, view: View) -> None:
        starts = [(each.position, each.event) for each in view.entries_in(SESSION_STREAM)]
        numbers = {position: event.number for position, event in starts if isinstance(event, SessionStarted)}
        self._starts = list(numbers)
        self._numbers = [*numbers.values(), None]
        self._started = set(numbers.values())

    def of(self, session: int | None, position: Position) -> Period:
        """An entry that is in no session is told with the next session that starts."""
        if session in self._started:
            return Period(session, is_before=False)
        return Period(self._numbers[bisect_left(self._starts, position)], is_before=True)
