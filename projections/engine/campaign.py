"""A campaign as the log holds it, read one stream at a time."""

from collections import defaultdict
from collections.abc import Collection, Container, Mapping
from datetime import date, datetime, timedelta
from functools import cached_property, partial
from itertools import islice, pairwise, takewhile
from typing import Any

from ledger.deeds import Deeds
from ledger.entry import BEGINNING, Entry, Foldable
from ledger.errors import InputError
from ledger.events import Arrival, Departure
from ledger.events.campaign import CLOCK_STREAM, JOURNAL_STREAM, OPERATION_STREAM, SESSION_STREAM, SETTING_STREAM
from ledger.log import Log, timestamp
from ledger.queries import PAGE
from ledger.timeline import FoldableTimeline, Timeline
from projections.basics.advice import Page, see
from projections.basics.names import key_of
from projections.engine.directory import Directory
from projections.engine.references import References, with_characters
from projections.engine.registry import Registry
from projections.engine.renaming import CharacterNames, OperationNames, SiteNames
from projections.engine.sessions import Session, Sessions
from projections.engine.setting import SettingHistory
from projections.engine.timelines import Timelines
from projections.engine.topics import Topics

IDLE_LIMIT = timedelta(hours=18)


def _by_stream(entries: list[Entry]) -> dict[str, list[Entry]]:
    by_stream = defaultdict(list)
    for entry in entries:
        by_stream[entry.stream].append(entry)
    return by_stream


class Campaign:
    """A snapshot, as one author sees it at one time. `extended` gives another and leaves this one as it is."""

    def __init__(self, log: Log, registry: Registry, author: str, now: datetime) -> None:
        self.log = log
        self.registry = registry
        self.author = author
        self.now = now
        self.today = now.date()
        self.timelines = Timelines(log)
        # Work that a later snapshot can continue, such as the last fight that was replayed. Each user checks that it
        # still holds.
        self.last_folds: dict[str, Any] = {}
        self._idle: dict[int, bool] = {}
        # In a campaign made by `as_known_at`: the whole campaign, with all that was recorded since.
        self.hindsight: Campaign | None = None

    def extended(self, entries: list[Entry]) -> "Campaign":
        later = Campaign(self.log.up_to(entries[-1].seq), self.registry, self.author, self.now)
        later._idle, later.last_folds, later.timestamp = self._idle, self.last_folds, self.timestamp
        later.last_day = max(self.last_day, *(entry.date for entry in entries))
        by_stream = _by_stream(entries)
        later.timelines = self.timelines.extended(by_stream)
        later.references = later._references_after(self.references, by_stream)
        if SETTING_STREAM not in by_stream:
            history = self.setting_history
            if later.references is not self.references:
                history = history.looking_up(later.references.event_of)
            later.setting_history = history.with_clock(later._clock_entries) if CLOCK_STREAM in by_stream else history
        if not (session_entries := by_stream.get(SESSION_STREAM)):
            later.sessions = self.sessions
        elif not any(entry.target or entry.marks.place for entry in session_entries):
            later.sessions = self.sessions.extended(session_entries)
        later._naming, later.directory = self._naming, self.directory
        if naming := [entry for entry in entries if self._bears_on_names(entry)]:
            later._naming = self._naming.extended(naming)
            streams = dict.fromkeys(entry.stream for entry in naming)
            later.directory = self.directory.relisted({stream: later.timeline(stream) for stream in streams})
        return later

    def for_author(self, author: str) -> "Campaign":
        """The same snapshot, as somebody else sees it."""
        other = Campaign(self.log, self.registry, author, self.now)
        other.timelines, other.last_folds = self.timelines, self.last_folds
        other.setting_history, other.sessions = self.setting_history, self.sessions
        other._naming, other.directory = self._naming, self.directory
        return other

    def take_over(self, earlier: "Campaign") -> None:
        """Reuses the entries that an earlier command read, and its sessions and names if they still hold."""
        if self.log.head - earlier.log.head > PAGE or not self.log.continues(earlier.log):
            return
        since = self.log.between(earlier.log.head + 1, self.log.head)
        self.timelines.take_over(earlier.timelines, _by_stream(since))
        known = vars(earlier)
        if "sessions" in known and not any(each.stream == SESSION_STREAM for each in since):
            self.sessions = earlier.sessions
        if "directory" in known and not any(map(earlier._bears_on_names, since)):
            self._naming, self.directory = earlier._naming, earlier.directory

    def _bears_on_names(self, entry: Entry) -> bool:
        return bool(entry.event.name_given()) or self._naming.concerns(entry.target)

    def changed_since(self, earlier: "Campaign") -> list[str]:
        """The streams that have grown since an earlier snapshot of the same transaction."""
        return self.timelines.changed_since(earlier.timelines)

    def added_since(self, earlier: "Campaign", stream: str) -> list[Foldable]:
        return self.foldable(stream).entries[len(earlier.foldable(stream).entries) :]

    def is_corrected_since(self, earlier: "Campaign", stream: str) -> bool:
        return any(entry.target is not None for entry in self.added_since(earlier, stream))

    def as_known_at(self, when: int | datetime) -> "Campaign":
        """As the log stood at an entry or at a time of recording, with the clock put back to then."""
        seq = when if isinstance(when, int) else self.log.last_recorded_by(when)
        if not seq:
            raise InputError(f"Nothing had been recorded by {when:%Y-%m-%d %H:%M}.", *see(Page.LOG))
        then = datetime.fromisoformat(self.entry(seq).recorded_at) if isinstance(when, int) else min(when, self.now)
        earlier = Campaign(self.log.up_to(seq), self.registry, self.author, then.astimezone())
        earlier.hindsight = self
        return earlier

    def timeline(self, stream: str) -> Timeline:
        return self.timelines.whole(stream)

    def foldable(self, stream: str) -> FoldableTimeline:
        """Where no session, note or author is wanted, as in a fold. A character's is read in half the time."""
        return self.timelines.foldable(stream)

    def stands(self, entry: Foldable) -> bool:
        return self.foldable(entry.stream).stands(entry.seq)

    def corrected(self, entry: Entry) -> Entry:
        """With its date and notes as they now read."""
        is_revised = entry.seq in self.foldable(entry.stream).revised
        return self.timeline(entry.stream).corrected(entry) if is_revised else entry

    @cached_property
    def setting_history(self) -> SettingHistory:
        entries = self.references.in_all(self.timeline(SETTING_STREAM).standing)
        return SettingHistory(self.registry, entries, self._clock_entries).looking_up(self.references.event_of)

    def _clock_entries(self) -> list[Entry]:
        return self.timeline(CLOCK_STREAM).standing

    @cached_property
    def sessions(self) -> Sessions:
        timeline = self.timeline(SESSION_STREAM)
        # A session stays with the GM who opened or ended it, whoever corrects that entry.
        return Sessions(
            [
                each._replace(author=timeline.line_of(each)[0].author) if each.target else each
                for each in timeline.standing
            ]
        )

    @cached_property
    def _naming(self) -> Timeline:
        return Timeline(self.log.naming())

    @cached_property
    def directory(self) -> Directory:
        return Directory(self._naming)

    def looked_up(self, entries: list[Entry]) -> list[Entry]:
        """Returns the entries with today's names for the characters, operations, objectives and sites in them."""
        if self._character_names.outdated:
            entries = [with_characters(each, self._character_names) for each in entries]
        entries = self.references.in_all(entries)
        return [self._topics.of(each) if each.stream == JOURNAL_STREAM else each for each in entries]

    @cached_property
    def references(self) -> References:
        operations, sites = (partial(self.timeline, stream) for stream in (OPERATION_STREAM, SETTING_STREAM))
        return References(OperationNames(operations), SiteNames(sites))

    def _references_after(self, earlier: References, added: Mapping[str, list[Entry]]) -> References:
        """Keeps an earlier snapshot's index of names, unless the added entries could change what a name means."""
        names = earlier.operations
        are_renamed = any(
            each.target or key_of(getattr(each.event, "name", "")) in names.outdated
            for each in added.get(OPERATION_STREAM, ())
            if not each.marks.reworks
        )
        if not (are_renamed or SETTING_STREAM in added):
            return earlier
        return References(
            self.references.operations if are_renamed else names,
            self.references.sites if SETTING_STREAM in added else earlier.sites,
        )

    @cached_property
    def _topics(self) -> Topics:
        # The shared index may come from an earlier snapshot and lack a new operation, so build another.
        references = self.references._replace(operations=OperationNames(partial(self.timeline, OPERATION_STREAM)))
        return Topics(references, self.setting_history.latest, lambda: self.deployments)

    @cached_property
    def movements(self) -> list[Entry]:
        """Every departure and arrival that stands, with names as they were typed."""
        kinds = [kind for kind, cls in self.registry.codec.classes.items() if issubclass(cls, Departure | Arrival)]
        return Timeline(self.log.of_kinds(kinds)).standing

    @property
    def deployments(self) -> list[tuple[str, Entry]]:
        """Every departure that stands, with its operation's name."""
        entries = self.references.in_all(self.movements)
        return [(entry.event.operation, entry) for entry in entries if isinstance(entry.event, Departure)]

    @cached_property
    def _character_names(self) -> CharacterNames:
        return CharacterNames(self._naming, self.directory)

    def entry(self, seq: int) -> Entry:
        """An entry that a GM has named, with its date and notes as corrected."""
        if (entry := self.log.entry(seq)) is None:
            raise self._no_entry(seq)
        return self.corrected(entry)

    def deeds(self, seqs: Collection[int]) -> Deeds:
        """The deeds of entries that a GM has named. No stream is read for them."""
        for seq in seqs:
            if not 0 < seq <= self.log.head:
                raise self._no_entry(seq)
        return Deeds(self.log.related(seqs))

    def _no_entry(self, seq: int) -> InputError:
        return InputError(f"There is no entry {seq}. They run from 1 to {self.log.head}.", *see(Page.LOG))

    @cached_property
    def timestamp(self) -> str:
        return timestamp(self.now)

    @property
    def is_in_world(self) -> bool:
        return self.setting_history.founding.calendar == "in-world"

    @cached_property
    def secrets(self) -> Container[Entry]:
        return self.registry.secrets(self)

    @cached_property
    def last_day(self) -> date:
        """The latest date of any entry, voided or not."""
        latest = self.log.latest_dated(BEGINNING, ())
        return latest.date if latest else BEGINNING

    def latest_date(self, at_least: date = BEGINNING, session: int | None = None, *, of_secrets: bool = False) -> date:
        """The latest date of an entry that stands and that players may see. Usually one query settles it."""
        latest, read = at_least, set[str]()
        while latest < self.last_day and (entry := self.log.latest_dated(latest, read, session)):
            is_plain = entry.target is None and not self.log.is_corrected(entry.seq)
            if is_plain and (of_secrets or entry not in self.secrets):
                return entry.date
            read.add(entry.stream)
            later = takewhile(lambda each: each.date > at_least, reversed(self.timeline(entry.stream).standing))
            counting = (
                each for each in later if session in (None, each.session) and (of_secrets or each not in self.secrets)
            )
            latest = max([latest, *(each.date for each in islice(counting, 1))])
        return latest

    def moved_on(self, session: Session) -> Session:
        """The session with its present date.

        In-world, one evening can cover many days, and that is the last of them.
        """
        return session._replace(date=self.latest_date(session.date, session.number)) if self.is_in_world else session

    def session(self, number: int) -> Session:
        return self.moved_on(self.sessions.require(number))

    @cached_property
    def present(self) -> date:
        """The date outside any session. It is BEGINNING in an in-world campaign with no dated entry."""
        return self.latest_date(BEGINNING if self.is_in_world else self.today)

    @cached_property
    def open_session(self) -> Session | None:
        opening = self.sessions.open.get(self.author)
        return self.moved_on(opening.session) if opening else None

    @property
    def session_is_idle(self) -> bool:
        """Whether the open session ever had a long pause. A dated entry next week does not wake it."""
        opened = self.sessions.open[self.author].seq
        if opened not in self._idle:
            times = [*self.log.recording_times(self.author, since=opened), self.now]
            self._idle[opened] = any(later - earlier > IDLE_LIMIT for earlier, later in pairwise(times))
        return self._idle[opened]

    @property
    def reading_date(self) -> date:
        session = self.open_session
        day = self.latest_date(session.date) if session and not self.session_is_idle else self.present
        return self.latest_date(of_secrets=True) if day == BEGINNING else day

    @property
    def day_called_today(self) -> date:
        if not self.is_in_world:
            return self.today
        if (day := self.open_session.date if self.open_session else self.present) == BEGINNING:
            raise InputError(
                "This campaign has an in-world calendar and no date yet, so it has no today. Write the date."
            )
        return day
