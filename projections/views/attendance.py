"""Who came to each game session."""

from collections import deque
from typing import NamedTuple

from ledger.events.campaign import ATTENDANCE_STREAM
from ledger.events.character import Approved, Retired, Revealed
from ledger.timeline import POSITION, Timeline
from projections.engine.moments import Moment
from projections.engine.seating import Seating
from projections.engine.streams import is_stash
from projections.views.gm import GmView


class Attendance(NamedTuple):
    present: list[str]
    absent: list[str]


def who_came(view: GmView) -> dict[int, Attendance]:
    """Every player's character who had joined, had not yet retired and sat at its table. No sheet is folded."""
    listings = {stream: each for stream, each in view.listings.items() if not is_stash(stream)}
    turns = Timeline(view.campaign.log.of_kinds([Approved.kind, Retired.kind, Revealed.kind])).standing
    debuts = [each.namings[0] for each in listings.values()]
    waiting = deque(sorted([*debuts, *view.moment.of(turns)], key=POSITION))
    debut_of = {each.stream: each for each in debuts}.get
    seating = Seating(view.campaign.sessions, view.entries_in(ATTENDANCE_STREAM), debut_of)
    players, retired_in, found = {stream for stream, each in listings.items() if not each.npc}, {}, {}
    joined: dict[str, None] = {}
    for session in view.sessions:
        while waiting and Moment(session.date, session.number).holds(waiting[0]):
            joined[(entry := waiting.popleft()).stream] = None
            match entry.event:
                case Revealed(as_player=True):
                    players.add(entry.stream)
                case Retired():
                    retired_in[entry.stream] = entry.session
                case Approved():
                    retired_in.pop(entry.stream, None)
        due = [each for each in joined if each in players and retired_in.get(each, session.number) == session.number]
        found[session.number] = Attendance(
            [view.name_of(stream) for stream in due if seating.sits_at(stream, session.number)],
            [view.name_of(stream) for stream in listings if seating.is_absent(stream, session.number)],
        )
    return found
