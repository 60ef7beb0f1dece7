"""The players' view. It is made from the entries that they may see, and has no way back to the campaign."""

from collections.abc import Iterable, Mapping

from attrs import frozen

from ledger.entry import Entry
from ledger.events import Arrival
from ledger.events.campaign import SESSION_STREAM, SiteApproved, SiteClosed
from projections.basics.names import key_of
from projections.engine.moments import Moment
from projections.engine.sessions import Session
from projections.engine.setting import SettingHistory
from projections.story.journal import is_about
from projections.views.gm import GmView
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
    _entries: Mapping[str, list[Entry]]
    _tales: Mapping[str, Tale | None]

    @property
    def sessions(self) -> list[Session]:
        return self._sessions

    @property
    def news(self) -> list[Entry]:
        return self._news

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
    """Of everything. Or else of these characters, with the notes and operations of one session if it is given."""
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
    told_of = view.story(session) if streams is None or session else []
    story = [entry._replace(gm_note=None) for entry in told_of and view.journal.for_players(told_of)]
    moves = [entry._replace(gm_note=None) for entry in history.clock_entries()]
    fought = (entry for entries in seen.values() for entry in entries if session in (None, entry.session))
    return PlayersView(
        moment=view.moment,
        setting_history=SettingHistory(view.registry, [told.get(entry.seq, entry) for entry in setting], moves.copy),
        story=story,
        tales={fight: view.tale(fight, for_players=True) for fight in fights_in(fought)},
        sessions=view.sessions,
        news=[entry for entry in news if entry.note or entry.stream != SESSION_STREAM],
        # In the order that they came into view, which tells nothing of when an NPC was made.
        entries=dict(
            sorted(
                ((stream, entries) for stream, entries in seen.items() if entries), key=lambda pair: pair[1][0].position
            )
        ),
    )
