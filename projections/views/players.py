"""The players' view. It is made from the entries that they may see, and has no way back to the campaign."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from attrs import evolve, frozen

from ledger.entry import Entry
from ledger.events import Arrival
from ledger.events.campaign import ATTENDANCE_STREAM, JOURNAL_STREAM, SESSION_STREAM, SiteApproved, SiteClosed
from ledger.events.story import AttendanceMarked, NoteRevealed
from projections.basics.names import key_of
from projections.engine.moments import Moment
from projections.engine.sessions import Session
from projections.engine.setting import SettingHistory
from projections.story.journal import is_about
from projections.views.gm import GmView
from projections.views.periods import Periods
from projections.views.tale import Tale, fights_in
from projections.views.veil import veiled
from projections.views.view import View


@frozen
class PlayersView(View):
    for_players = True
    moment: Moment
    setting_history: SettingHistory
    _sessions: list[Session]
    _news: list[Entry]
    _story: list[Entry]
    _own_streams: Mapping[str, list[Entry]]
    _entries: Mapping[str, list[Entry]]
    _tales: Mapping[str, Tale | None]

    @property
    def sessions(self) -> list[Session]:
        return self._sessions

    @property
    def news(self) -> list[Entry]:
        return self._news

    def entries_in(self, stream: str) -> list[Entry]:
        return self._own_streams[stream]

    def story(self, session: int | None = None) -> list[Entry]:
        return [entry for entry in self._story if session in (None, entry.session)]

    def notes_about(self, stream: str) -> list[Entry]:
        return [entry for entry in self._story if is_about(entry, stream)]

    def tale(self, fight: str) -> Tale | None:
        return self._tales.get(fight)

    def streams(self) -> list[str]:
        return list(self._entries)

    def name_of(self, stream: str) -> str:
        return next(filter(None, (entry.event.name_given() for entry in reversed(self._entries[stream]))))

    def entries(self, stream: str) -> list[Entry]:
        return self._entries[stream]


def players_view(view: GmView, streams: Iterable[str] | None = None, session: int | None = None) -> PlayersView:
    """Of everything, or else of these characters and no story. Given a session, only its recap's fights are in it."""
    history, day, secrets = view.setting_history, view.moment.date, view.campaign.secrets
    seen = {
        stream: veiled(view.entries(stream), history, day)
        for stream in (view.streams() if streams is None else streams)
    }
    events = (entry.event for entries in seen.values() for entry in entries)
    visited = {key_of(event.site) for event in events if isinstance(event, Arrival)}
    setting = [
        entry._replace(note=None, gm_note=None, ruling=None)
        for entry in history.entries
        if entry not in secrets
        or (isinstance(entry.event, SiteApproved | SiteClosed) and key_of(entry.event.name) in visited)
    ]
    news = [entry._replace(gm_note=None) for entry in view.news if entry not in secrets]
    told = {entry.seq: entry for entry in news}
    story = [
        entry._replace(gm_note=None) for entry in view.journal.for_players(view.story() if streams is None else [])
    ]
    moves = [entry._replace(gm_note=None) for entry in history.clock_entries()]
    periods, own = Periods(view), (entry for entries in seen.values() for entry in entries)
    fought = (entry for entry in own if not session or periods.of(entry.session, entry.position).session == session)
    return PlayersView(
        moment=view.moment,
        setting_history=SettingHistory(view.registry, [told.get(entry.seq, entry) for entry in setting], moves.copy),
        story=story,
        tales={fight: view.tale(fight, for_players=True) for fight in fights_in(fought)},
        sessions=view.sessions,
        own_streams={
            SESSION_STREAM: [entry._replace(gm_note=None) for entry in view.entries_in(SESSION_STREAM)],
            ATTENDANCE_STREAM: list(_attendance(view, {stream for stream, entries in seen.items() if entries})),
            JOURNAL_STREAM: story and list(_journal(view, story)),
        },
        news=[entry for entry in news if entry.note or entry.stream != SESSION_STREAM],
        # In the order that they came into view, which tells nothing of when an NPC was made.
        entries=dict(
            sorted(
                ((stream, entries) for stream, entries in seen.items() if entries), key=lambda pair: pair[1][0].position
            )
        ),
    )


def _attendance(view: GmView, seen: Collection[str]) -> Iterator[Entry]:
    """Without notes, since one may be about a hidden character."""
    for entry in view.entries_in(ATTENDANCE_STREAM):
        if isinstance(mark := entry.event, AttendanceMarked):
            names = {stream: name for stream, name in mark.names.items() if stream in seen}
            yield entry._replace(event=evolve(mark, names=names), note=None, gm_note=None, ruling=None)


def _journal(view: GmView, story: list[Entry]) -> Iterator[Entry]:
    """The notes that players may read, and the entries that revealed those."""
    readable = {entry.seq: entry for entry in story}
    for entry in view.entries_in(JOURNAL_STREAM):
        if entry.seq in readable:
            yield readable[entry.seq]
        elif isinstance(entry.event, NoteRevealed) and entry.event.note in readable:
            yield entry._replace(gm_note=None)
