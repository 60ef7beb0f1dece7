"""One game session as a story, with what led up to it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple, cast

from ledger.entry import BEGINNING, Entry
from ledger.errors import InputError
from ledger.events import Debut
from ledger.events.campaign import ATTENDANCE_STREAM, JOURNAL_STREAM, SESSION_STREAM
from ledger.events.story import ClockPassed, Noted, NoteRevealed
from projections.basics.fields import NAME
from projections.engine.character import Character
from projections.engine.commands import StartSession
from projections.engine.fold import blank, fold
from projections.engine.game import Sheet
from projections.engine.moments import Moment
from projections.engine.seating import Seating
from projections.engine.sessions import Session, Sessions
from projections.engine.streams import is_stash, system_of
from projections.views.careers import Career
from projections.views.gm import GmView
from projections.views.lines import Line, plain_line
from projections.views.periods import Period, Periods
from projections.views.telling.beats import Beat, Happening, Voice
from projections.views.telling.deeds import Teller
from projections.views.telling.party import Party
from projections.views.telling.plot import Plot, Plotter
from projections.views.telling.slips import slips_in, without_slips
from projections.views.typed_texts import texts_in, texts_of_entries
from projections.views.view import View
from projections.views.walk import Walk


class Section(NamedTuple):
    title: str
    beats: list[Beat]


class Recap(NamedTuple):
    session: Session
    is_first: bool
    absent: list[str]
    # What was recorded in no session, since the one before.
    since: list[Beat]
    # The story, in order.
    beats: list[Beat]
    # One for each character who shopped or trained.
    errands: list[Beat]
    # Of those who took part, by stream, as the session ended.
    sheets: dict[str, Sheet]
    # The story's first and last dates in it: none, one or two.
    story_dates: tuple[str, ...]
    # Of a recap that is read alone. A chronicle has those of all its recaps.
    typed_texts: frozenset[str] = frozenset()

    @property
    def sections(self) -> list[Section]:
        """Those with something to tell."""
        sections = [
            Section("Before we began" if self.is_first else "Since last time", self.since),
            Section("What happened", self.beats),
            Section("Shopping and training", self.errands),
        ]
        return [each for each in sections if each.beats]


def session_to_recap(view: GmView, number: int | None) -> Session:
    """With no number, the last one played. Of an evening's several tables, that is the reader's own."""
    played = {session.number: session for session in view.sessions}
    if not played:
        raise InputError("There is no session to recap. Start one with ", StartSession, ".")
    if number is not None and number not in played:
        raise InputError(f"Session {number} is on {view.campaign.sessions.require(number).date}, after {view.moment}.")
    last = view.sessions[-1]
    own = view.campaign.sessions.run_by(view.campaign.author, last.date)
    return played.get(number or own or last.number, last)


def recap(view: View, session: Session, *, in_full: bool = False) -> Recap:
    writer = _Writer(view, in_full=in_full)
    characters = writer.read({session.number: Moment(session.date, session.number)})
    return writer.recap_alone(session, characters[session.number])


class StorySoFar(NamedTuple):
    recap: Recap | None
    # What was recorded after it, which the next session's recap will open with.
    since: list[Beat]
    characters: list[Character]


def story_so_far(view: View) -> StorySoFar:
    """A session that has only just been started has nothing to tell, so the one before it is wanted."""
    writer, sessions = _Writer(view), view.sessions[-2:]
    ends: dict[int | None, Moment] = {each.number: Moment(each.date, each.number) for each in sessions}
    characters = writer.read(ends | {None: view.moment})
    recaps = (writer.recap_alone(each, characters[each.number]) for each in reversed(sessions))
    last, since = next(recaps, None), writer.since(None, _sheets_of(characters[None]))
    if last and not (last.beats or last.errands):
        earlier = next(recaps, last)
        last, since = earlier if earlier.beats or earlier.errands else last, last.since + since
    return StorySoFar(last, since, characters[None])


def _sheets_of(characters: Iterable[Character]) -> dict[str, Sheet]:
    return {each.stream: each.sheet() for each in characters if each.status}


def every_recap(view: View, careers: Iterable[Career], earlier: Sequence[Recap] = ()) -> list[Recap]:
    """In the order played, going on from those that are given."""
    writer, sheets = _Writer(view), defaultdict[int, dict[str, Sheet]](dict)
    # What leads up to a session may be as early as the start of the one before it.
    first_day = earlier[-2].session.date if earlier[1:] else BEGINNING
    for career in careers:
        start = bisect_left(career.lines, first_day, key=attrgetter("date"))
        names = (
            each.changes[NAME].after for each in reversed(career.lines[:start]) if each.changes and NAME in each.changes
        )
        health = view.game_of(career.stream).health
        writer.add(_own_happenings(career.stream, next(names, ""), health, career.lines[start:]))
        for number, portrait in career.after_session.items():
            sheets[number][career.stream] = portrait.sheet
    return [*earlier, *(writer.recap(each, sheets[each.number]) for each in view.sessions[len(earlier) :])]


class _Writer:
    """It gathers happenings by their period, and then tells those of any session."""

    def __init__(self, view: View, *, in_full: bool = False) -> None:
        self._view, self._in_full, self._periods = view, in_full, Periods(view)
        self._happenings: dict[Period, list[Happening]] = defaultdict(list)
        debut_of = cache(lambda stream: next(iter(view.entries(stream)), None))
        self._sessions = Sessions(view.entries_in(SESSION_STREAM))
        self._seating = Seating(self._sessions, view.entries_in(ATTENDANCE_STREAM), debut_of)
        story = view.story()
        revelations = list(self._revelations(story))
        late = {cast(NoteRevealed, each.event).note for each in revelations}
        self.add(
            _news(entry, view.setting_history.tell(entry.event))._replace(is_revealed_later=entry.seq in late)
            for entry in [*view.news, *story]
            if entry.date != BEGINNING
        )
        self.add(revelations)

    def _period_of(self, entry: Entry) -> Period:
        """What a character did between sessions is told at the table where they then sat."""
        period = self._periods.of(entry.session, entry.position)
        if period.is_before and period.session and system_of(entry.stream):
            tables = (period.session, *self._sessions.beside.get(period.session, ()))
            return Period(next((each for each in tables if self._seating.sits_at(entry.stream, each)), tables[0]), True)
        return period

    def add(self, happenings: Iterable[Happening]) -> None:
        for each in happenings:
            self._happenings[self._period_of(each.entry)].append(each)

    def _revelations(self, story: list[Entry]) -> Iterator[Happening]:
        """A note is told again where it was revealed, unless that is in the same recap."""
        notes = {entry.seq: entry for entry in story}
        for entry in self._view.entries_in(JOURNAL_STREAM):
            note = notes.get(entry.event.note) if isinstance(entry.event, NoteRevealed) else None
            if (
                note
                and isinstance(note.event, Noted)
                and self._period_of(note).session != self._period_of(entry).session
            ):
                yield _news(entry, note.event.text)

    def read(self, ends: Mapping[int | None, Moment]) -> dict[int | None, list[Character]]:
        """Gathers the characters' happenings for these sessions only, and returns everyone as each of them ended."""
        view, history = self._view, self._view.setting_history
        sessions = sorted(ends, key=lambda session: ends[session].date)
        moments = [ends[session] for session in sessions]
        characters: dict[int | None, list[Character]] = {session: [] for session in sessions}
        for stream in view.streams():
            entries = view.entries(stream)
            own = [index for index, entry in enumerate(entries) if self._period_of(entry).session in ends]
            # Most of a career lies before all this, and is folded only once.
            past = min([bisect_left(entries, moments[0].date, key=attrgetter("date")), *own[:1]])
            start = fold(blank(stream, history), entries[:past], history)
            for session, then in zip(sessions, view.through(stream, entries[past:], moments, start), strict=True):
                characters[session].append(then)
            if own:
                walk = Walk(view, stream, start).skip(entries[past : own[0]])
                name, lines = walk.character.name, walk.lines(entries[own[0] : own[-1] + 1], to_the_end=False)
                self.add(_own_happenings(stream, name, view.game_of(stream).health, lines))
        return characters

    def recap_alone(self, session: Session, characters: Iterable[Character]) -> Recap:
        sheets = _sheets_of(characters)
        told = [each.entry for each in self._told_in(session.number)]
        texts = [*texts_of_entries(self._view, told), *texts_in([each.name for each in sheets.values()])]
        return self.recap(session, sheets)._replace(typed_texts=frozenset(texts))

    def recap(self, session: Session, sheets: Mapping[str, Sheet]) -> Recap:
        away = {stream for stream in sheets if not self._seating.sits_at(stream, session.number)}
        during = self._in_order(Period(session.number, is_before=False), sheets)
        story, errands = self._plot(during, Party(sheets, during, away), is_between_sessions=False)
        dates, took_part = self._story_dates(during), {each.entry.stream for each in during}
        first_date = next((beat for beat in story if beat.voice is Voice.DATE), None)
        if first_date and story[1:] and first_date.phrase in dates[:1] and not first_date.remarks:
            # The heading has it.
            story.remove(first_date)
        return Recap(
            session=session,
            is_first=session == self._view.sessions[0],
            absent=[sheet.name for stream, sheet in sheets.items() if self._seating.is_absent(stream, session.number)],
            since=self.since(session.number, sheets),
            beats=story,
            errands=errands,
            sheets={stream: sheets[stream] for stream in sorted(sheets, key=is_stash) if stream in took_part},
            story_dates=dates,
        )

    def since(self, session: int | None, sheets: Mapping[str, Sheet]) -> list[Beat]:
        before, during = (self._in_order(Period(session, is_before), sheets) for is_before in (True, False))
        story, errands = self._plot(before, Party(sheets, before + during, ()), is_between_sessions=True)
        return story + errands

    def _told_in(self, session: int | None) -> list[Happening]:
        return [each for is_before in (True, False) for each in self._happenings[Period(session, is_before)]]

    def _in_order(self, period: Period, sheets: Mapping[str, Sheet]) -> list[Happening]:
        own = (each for each in self._happenings[period] if not each.name or each.entry.stream in sheets)
        slips = (
            {} if self._in_full else slips_in(sorted(self._told_in(period.session), key=attrgetter("entry.position")))
        )
        return without_slips(sorted(own, key=attrgetter("entry.position")), slips)

    def _plot(self, happenings: list[Happening], party: Party, *, is_between_sessions: bool) -> Plot:
        plotter = Plotter(self._view, self._periods, Teller(party, in_full=self._in_full))
        return plotter.plot(happenings, is_between_sessions=is_between_sessions)

    def _story_dates(self, happenings: list[Happening]) -> tuple[str, ...]:
        """A session that opens with days passing is dated from before them."""
        clock = self._view.setting_history.clock
        dated = (each.entry for each in happenings if clock and clock.day_at(each.entry.position) is not None)
        if not (clock and (first := next(dated, None))):
            return ()
        start = (clock.day_at(first.position) or 0) - (first.event.days if isinstance(first.event, ClockPassed) else 0)
        dates = clock.reading(start).text, clock.date_at(happenings[-1].entry.position)
        return tuple(dict.fromkeys(filter(None, dates)))


def _news(entry: Entry, phrase: str) -> Happening:
    return Happening(entry, "", phrase, None, {})


def _own_happenings(stream: str, name: str, health: str | None, lines: Iterable[Line]) -> Iterator[Happening]:
    """Given the name that the character had before these lines. A rename is told of the old name, so it gives both."""
    for line in lines:
        changes = line.changes or {}
        new_name = changes[NAME].after if NAME in changes else name
        # An entry with no number stands in for a secret one, whose session it would give away.
        if (entry := line.entry) and entry.stream == stream and entry.seq:
            yield Happening(
                entry, new_name if isinstance(entry.event, Debut) else name, line.phrase, line.working, changes, health
            )
        name = new_name


def news_lines(view: View) -> list[Line]:
    return [plain_line(view.setting_history, entry, None) for entry in [*view.news, *view.story()]]
