"""The players' view. It is made from the entries that they may see, and has no way back to the campaign."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property

from attrs import evolve, frozen

from ledger.entry import BEGINNING, Entry
from ledger.events import EMPTY, Arrival
from ledger.events.campaign import ATTENDANCE_STREAM, JOURNAL_STREAM, SESSION_STREAM, SiteApproved, SiteClosed
from ledger.events.story import AttendanceMarked, Noted, NoteRevealed
from ledger.timeline import Timeline
from projections.basics.names import key_of
from projections.engine.campaign import Campaign
from projections.engine.directory import Directory
from projections.engine.moments import Moment
from projections.engine.sessions import Session
from projections.engine.setting import SettingHistory
from projections.fights.finding import no_fight
from projections.views.board import Board, fights_on_at, fights_to_show
from projections.views.glimpses import Introduced
from projections.views.gm import GmView
from projections.views.periods import Periods
from projections.views.players_board import players_board
from projections.views.tale import Tale, fights_in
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
    _directory: Directory
    # The board of each open fight that players know of, by the fight's stream, whichever GM runs it.
    boards: Mapping[str, Board] = EMPTY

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
        return self._notes_about.get(stream, [])

    @cached_property
    def _notes_about(self) -> dict[str, list[Entry]]:
        notes: dict[str, list[Entry]] = {}
        for entry in self._story:
            for subject in {each.of for each in entry.event.about} if isinstance(entry.event, Noted) else ():
                notes.setdefault(subject, []).append(entry)
        return notes

    def tale(self, fight: str) -> Tale | None:
        return self._tales.get(fight)

    def streams(self) -> list[str]:
        return list(self._entries)

    @property
    def names(self) -> Mapping[str, str]:
        return {stream: listing.name for stream, listing in self._directory.listings.items()}

    def name_of(self, stream: str) -> str:
        return self._directory.listings[stream].name

    def find(self, name: str) -> str:
        return self._directory.find(name).stream

    def entries(self, stream: str) -> list[Entry]:
        return self._entries[stream]


def players_view(
    view: GmView,
    streams: Iterable[str] | None = None,
    session: int | None = None,
    *,
    with_story: bool = False,
    with_tales: bool = False,
) -> PlayersView:
    """Given `streams`, the view has only those characters. Given a session, it has only that recap's fights."""
    is_whole = streams is None
    seen = _without_boards(view, streams, session, with_story=with_story or is_whole, with_tales=with_tales or is_whole)
    if session or not is_whole:
        return seen
    boards = {each.stream: players_board(view, seen, each) for each in fights_on_at(view.campaign, view.moment)}
    return evolve(seen, boards={fight: board for fight, board in boards.items() if board})


def board_for_players(view: GmView, *, is_past: bool) -> Board:
    """The board of this GM's open fight. For a past moment, that of their last fight that players know of."""
    for fight in fights_to_show(view.campaign, view.moment if is_past else None):
        if board := players_board(view, players_view(view, fight.streams), fight):
            return board
    raise no_fight(f" as of {view.moment}" * is_past)


def _without_boards(
    view: GmView, streams: Iterable[str] | None, session: int | None, *, with_story: bool, with_tales: bool
) -> PlayersView:
    history, campaign = view.setting_history, view.campaign
    secret = {each.seq for each in [*history.entries, *view.news] if _is_secret(each, campaign)}
    known = view.known_to_players
    seen = {
        stream: view.as_players_see(stream)
        for stream in (known if streams is None else filter(known.__contains__, streams))
    }
    events = (entry.event for entries in seen.values() for entry in entries)
    visited = {key_of(event.site) for event in events if isinstance(event, Arrival)}
    setting = [
        entry._replace(note=None, gm_note=None, ruling=None)
        for entry in history.entries
        if entry.seq not in secret
        or (isinstance(entry.event, SiteApproved | SiteClosed) and key_of(entry.event.name) in visited)
    ]
    news = [entry._replace(gm_note=None) for entry in view.news if entry.seq not in secret]
    told = {entry.seq: entry for entry in news}
    story = [entry._replace(gm_note=None) for entry in view.journal.for_players(view.story() if with_story else [])]
    moves = [entry._replace(gm_note=None) for entry in history.clock_entries()]
    periods, own = Periods(view), (entry for entries in seen.values() for entry in entries)
    fought = (entry for entry in own if not session or periods.of(entry.session, entry.position).session == session)
    return PlayersView(
        moment=view.moment,
        setting_history=SettingHistory(
            view.registry, [told.get(entry.seq, entry) for entry in setting], moves.copy
        ).for_players(view.secret_now),
        story=story,
        tales={fight: view.tale(fight, for_players=True) for fight in fights_in(fought if with_tales else ())},
        directory=_directory(view),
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


def _is_secret(entry: Entry, campaign: Campaign) -> bool:
    return any(entry in each.secrets for each in (campaign, campaign.hindsight) if each)


def _directory(view: GmView) -> Directory:
    """A directory of present names only. It does not show the order in which characters were made."""
    names = sorted((listing.name, stream) for stream, listing in view.known_to_players.items())
    debuts = [Entry(seq, each, BEGINNING, Introduced(name, False, {})) for seq, (name, each) in enumerate(names)]
    return Directory(Timeline(debuts))


def _attendance(view: GmView, seen: Collection[str]) -> Iterator[Entry]:
    """Attendance without its notes, because a note may be about a hidden character."""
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
