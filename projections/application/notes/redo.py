"""Recording an edited notes file in place. An edited line is a new version of its deeds; the rest are left alone."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from ledger.deeds import RecordedDeed
from ledger.entry import BEGINNING, Entry, Place
from ledger.events import Debut
from ledger.events.campaign import SESSION_STREAM, Defined, SessionEnded, SiteApproved
from ledger.events.corrections import Amended, Correction, Voided
from ledger.events.files import RecordedLine
from projections.application.corrections import move, versions_in, void_deeds, void_versions
from projections.application.notes.lines import Line, pair
from projections.application.notes.run import Run, session_after
from projections.application.notes.who_is_who import Former, Newcomer, identify
from projections.basics.wording import listed
from projections.engine.circumstances import Circumstances, Slot
from projections.engine.seating import session_on


class OldLine(NamedTuple):
    recorded: RecordedLine
    entries: list[Entry]
    # The session that the file had open there.
    session: int | None
    # False for a line that corrected some other deed.
    has_own_deeds: bool

    @property
    def parts(self) -> list[Entry]:
        return [entry for entry in self.entries if self.has_own_deeds and not isinstance(entry.event, Correction)]

    @property
    def debut(self) -> Entry | None:
        """The entry with which this line enrolled a character. An imported roster does not count."""
        return next((each for each in self.parts[:1] if isinstance(each.event, Debut) and self.is_one_command), None)

    @property
    def is_one_command(self) -> bool:
        return len({entry.command for entry in self.entries}) == 1


class Redo:
    def __init__(self, run: Run, recorded: list[RecordedLine], redone: set[int]) -> None:
        self._run, self._transaction = run, run.transaction
        self._head = run.transaction.campaign.log.head
        self._old = list(self._old_lines(recorded, redone))
        digests = [line.digest for line in recorded]
        self._same_person = self._who_is_who(pair(digests, run.digests).all)
        self._pairing = pair(digests, run.digests, self._same_person)
        self._partners = {new: self._old[old] for new, old in self._pairing.all.items()}

    def _old_lines(self, recorded: list[RecordedLine], redone: set[int]) -> Iterator[OldLine]:
        session = None
        for line in recorded:
            entries = self._transaction.campaign.log.between(line.first_seq, line.first_seq + line.entries - 1)
            entries = [entry for entry in entries if not entry.marks.reworks]
            is_own = line.first_seq in redone or all(entry.target is None for entry in entries)
            yield OldLine(line, entries, session, is_own)
            session = session_after(entries, session)

    def _who_is_who(self, partners: dict[int, int]) -> dict[int, int]:
        run = self._run
        same = {new: old for new, old in partners.items() if self._old[old].recorded.digest == run.digests[new]}
        gone = sorted(set(range(len(self._old))).difference(same.values()))
        formers = {
            old: Former(debut, self._old[old].recorded.digest) for old in gone if (debut := self._old[old].debut)
        }
        newcomers = {
            new: Newcomer(line, name)
            for new, line in enumerate(run.lines)
            if formers and new not in same and (name := run.subject_of(line))
        }
        return identify(self._transaction.campaign, formers, newcomers)

    def record(self) -> None:
        self._transaction.postpone_judgement()
        self._void_what_is_gone()
        ahead = self._lines_ahead()
        last: Entry | None = None
        for index, line in enumerate(self._run.lines):
            old = self._partners.get(index)
            if old and self._is_unchanged(index, old):
                self._relocate(index, line, old, ahead[index])
                self._run.keep(old.recorded, old.entries, is_redone=old.has_own_deeds)
                parts = old.parts
            else:
                parts = self._record(index, line, old, ahead[index], last)
            last = next((entry for entry in parts if entry.date != BEGINNING), last)
        self._run.report()
        self._transaction.judge_together(self._run.sources)

    def _is_unchanged(self, index: int, old: OldLine) -> bool:
        if old.recorded.digest != self._run.digests[index]:
            return False
        if not old.parts or old.parts[0].stream != SESSION_STREAM:
            return True
        # These lines mean something else once they have moved, or another session is open.
        ends_another = isinstance(old.parts[0].event, SessionEnded) and old.session != self._run.session
        return index in self._pairing.in_place and not ends_another

    def _lives_on(self, index: int, old: OldLine) -> bool:
        """Whether the edited line should replace the deeds that it recorded, rather than record new ones."""
        if old.recorded.digest == self._run.digests[index]:
            return True
        if not (old.parts and old.is_one_command and self._run.lines[index].has_command_of(old.recorded.digest)):
            return False
        return not old.debut or index in self._same_person

    def _void_what_is_gone(self) -> None:
        living = {id(old): index for index, old in self._partners.items() if self._lives_on(index, old)}
        gone = [old for old in self._old if id(old) not in living]
        doomed = [entry for old in gone for entry in old.parts]
        # Loading skips a definition or site that is already in force, so void the edited line's old ones first.
        edited = [
            self._partners[at] for at in living.values() if self._partners[at].recorded.digest != self._run.digests[at]
        ]
        doomed += [entry for old in edited for entry in old.parts if isinstance(entry.event, Defined | SiteApproved)]
        with self._transaction.drafting(Circumstances()) as draft:
            void_deeds(draft, self._deeds(doomed))
            corrections = [self._now(entry) for old in gone if not old.has_own_deeds for entry in old.entries]
            void_versions(draft, versions_in(corrections))

    def _deeds(self, entries: list[Entry]) -> list[RecordedDeed]:
        return self._transaction.campaign.deeds([entry.seq for entry in entries]).of(entries)

    def _now(self, entry: Entry) -> Entry:
        return self._transaction.campaign.corrected(entry)

    def _lines_ahead(self) -> dict[int, Entry | None]:
        """For each line, the first entry of the next line that has not moved."""
        ahead: dict[int, Entry | None] = {}
        following = None
        for index in reversed(range(len(self._run.lines))):
            ahead[index] = following
            if index in self._pairing.in_place and (parts := self._partners[index].parts):
                following = parts[0]
        return ahead

    def _record(
        self, index: int, line: Line, old: OldLine | None, ahead: Entry | None, last: Entry | None
    ) -> list[Entry]:
        own = old.parts[0] if old and old.parts else None
        previous = self._deeds(old.parts) if old and self._lives_on(index, old) else []
        is_in_place = own is not None and index in self._pairing.in_place
        slot = None
        if own or ahead:
            beside = own if is_in_place else ahead
            neighbours = chain(
                (deed.lead for deed in previous),
                map(self._now, filter(None, [*(old.parts if old else ()), last, ahead])),
                # Nothing above it has a date, so it takes the file's first.
                (self._now(entry) for each in self._old for entry in each.parts),
            )
            dated = next((entry for entry in neighbours if entry.date != BEGINNING), None)
            place = self._now(beside).place if beside else ()
            slot = Slot(place, dated and dated.date, dated and dated.session, previous, is_in_place)
        count = len(self._transaction.replaced)
        entries = self._run.record(line, slot)
        succeeded = {each.old[0].seq for each in self._transaction.replaced[count:] if each.old}
        if left_over := [deed for deed in previous if deed.lead.seq not in succeeded]:
            with self._transaction.drafting(Circumstances()) as draft:
                void_deeds(draft, self._deeds([deed.lead for deed in left_over]))
        if old and (overridden := [seq for deed in previous for seq in self._by_hand(deed, old, succeeded)]):
            noun = "correction in entry" if len(overridden) == 1 else "corrections in entries"
            self._transaction.notices.append(
                (f"Line {line.number} was edited, and overrides your {noun} {listed(map(str, sorted(overridden)))}.",)
            )
        return [entry for entry in entries if not (isinstance(entry.event, Correction) or entry.marks.reworks)]

    def _by_hand(self, deed: RecordedDeed, old: OldLine, succeeded: set[int]) -> list[int]:
        """The GM's own corrections to this deed, which the edited line now overrides."""
        lead = deed.lead
        if deed.standing and (typed := lead.marks.reworks or lead.seq) not in {entry.seq for entry in old.entries}:
            return [typed]
        undone = Amended if deed.standing else Voided
        corrections = self._transaction.campaign.timeline(lead.stream).corrections_of(lead.seq)
        earlier = (each for each in corrections if each.seq <= self._head)
        return [each.seq for each in earlier if isinstance(each.event, undone) and lead.seq in succeeded]

    def _relocate(self, index: int, line: Line, old: OldLine, ahead: Entry | None) -> None:
        """An unchanged line takes its deeds along when it moves in the file, or comes into another session."""
        has_moved = index in self._pairing.moved
        changes_session = old.session != self._run.session and not line.is_dated
        if not old.parts or not (has_moved or changes_session):
            return
        sessions = self._transaction.campaign.sessions
        with self._transaction.drafting(Circumstances()) as draft:
            for deed in self._deeds(old.parts):
                lead, seq = deed.lead, draft.first_seq + len(draft.entries)
                day, session = lead.date, lead.session
                if changes_session and day != BEGINNING and old.session in (None, session):
                    opened = sessions.by_number.get(self._run.session or 0)
                    unopened = session_on(
                        draft.campaign, day, draft.campaign.author, (each.stream for each in deed.latest)
                    )
                    day, session = (opened.date, opened.number) if opened else (day, unopened)
                place: Place = (*(self._now(ahead).place if ahead else ()), seq) if has_moved else lead.place
                if lead.stream != SESSION_STREAM and (day, session, place) != (lead.date, lead.session, lead.place):
                    move(draft, deed, day, session, place)
