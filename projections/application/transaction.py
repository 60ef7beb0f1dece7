"""One transaction: its commands are weighed against the whole campaign, then appended or refused."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from itertools import pairwise

from ledger.entry import BEGINNING, Entry, end_of
from ledger.errors import InputError, Words
from ledger.events import Event
from ledger.events.campaign import CLOCK_STREAM, SETTING_STREAM
from ledger.events.corrections import Correction, Voided
from projections.application.disclosures import disclosures, keep_unseen_notes_private
from projections.application.draft import Draft
from projections.application.repercussions import costs_moved, shares_left
from projections.application.reworking import Reworking
from projections.basics.advice import Command
from projections.basics.violations import Finding, Objection, Refused
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.circumstances import Circumstances, Slot
from projections.engine.comparison import characters_compared, new_findings
from projections.engine.cursors import Cursors
from projections.engine.rulings import Pair, excusing, sizes_of
from projections.engine.succession import Replaced
from projections.engine.timing import Timing


class Transaction:
    def __init__(self, campaign: Campaign, cursors: Cursors | None = None) -> None:
        self.campaign = self._opening = campaign
        self.entries: list[Entry] = []
        self.notices: list[Words] = []
        self.replaced: list[Replaced] = []
        # The new versions of deeds whose sources have changed.
        self.reworked: list[Replaced] = []
        self.outcome: object = None
        self._advice: dict[str, Words] = {}
        self._batch = campaign.log.head + 1
        self.cursors, self._opening_cursors = cursors or Cursors(), Cursors()
        # While a line of a notes file is recorded: where it goes, and the session that the file has open.
        self._slot: Slot | None = None
        self._file_session: int | None = None
        # An entry of each group that has had shares replaced.
        self._groups: list[int] = []
        self._staged: list[Entry] = []
        self._staged_findings: list[Finding] = []
        # While judgement is postponed: the campaign before the first step, and after each.
        self._unjudged: list[Campaign] | None = None

    def execute(self, command: Command, circumstances: Circumstances) -> None:
        if procedure := self.campaign.registry.procedures[type(command)]:
            procedure(self, command, circumstances)
        else:
            with self.drafting(circumstances, self._slot) as draft:
                draft.decide(command)

    @property
    def advice(self) -> list[Words]:
        """Each piece once, however many lines of a file gave it."""
        return list(self._advice.values())

    @contextmanager
    def on_line(self, slot: Slot | None, file_session: int | None) -> Iterator[None]:
        self._slot, self._file_session = slot, file_session
        try:
            yield
        finally:
            self._slot, self._file_session = None, None

    @contextmanager
    def drafting(self, circumstances: Circumstances, slot: Slot | None = None) -> Iterator[Draft]:
        draft = self.begin(circumstances, slot)
        try:
            yield draft
        except InputError as error:
            # The handler's advice may be the way out of this error.
            error.words += tuple(word for words in draft.advice for word in (" ", *words))
            raise
        self.stage(draft)
        self.settle(circumstances.ruling)

    def begin(self, circumstances: Circumstances, slot: Slot | None = None) -> Draft:
        timing = Timing(self.campaign, circumstances, slot, self._file_session)
        seq = self._batch + len(self.entries) + len(self._staged)
        return Draft(self.campaign, self.cursors, circumstances, slot, timing, batch=self._batch, seq=seq)

    def stage(self, draft: Draft) -> None:
        """Commands that do not depend on each other, such as a table's rows, can be staged and settled as one."""
        entries = draft.finish()
        keep_unseen_notes_private(draft)
        self._staged += entries
        self._staged_findings += [Finding(entry, each) for entry in entries[:1] for each in draft.timing.violations()]
        self.notices += draft.notices
        self._advice |= {repr(words): words for words in draft.advice}
        self.replaced += [each._replace(is_amendment=draft.circumstances.is_amendment) for each in draft.replaced]
        if draft.circumstances.replace and len({entry.version for entry in draft.predecessors()}) > 1:
            self._groups.append(draft.circumstances.replace)
        self.outcome = draft.outcome

    def settle(self, ruling: str | None = None, sources: Mapping[int, str] | None = None) -> None:
        """Append what is staged, unless it brings new findings. `sources` says where each entry comes from."""
        entries, findings = self._staged, self._staged_findings
        self._staged, self._staged_findings = [], []
        if not entries:
            return
        reworked: list[Replaced] = []
        if self._lands_in_the_past(entries):
            reworking = Reworking(self.campaign, entries, self.cursors)
            entries, trial, reworked = entries + reworking.entries, reworking.campaign, reworking.replaced
        else:
            trial = self.campaign.extended(entries)
        if self.is_postponing and not (ruling or findings):
            self.cursors.forget(self.campaign, trial)
        else:
            caused = new_findings(self.campaign, trial, self.cursors)
            if ruling:
                waived = [each for each in findings + caused if each.violation.can_be_waived]
                entries = _with_excuses(entries, waived, ruling)
                trial = self.campaign.extended(entries)
                findings, caused = [], [each for each in caused if not each.violation.can_be_waived]
            if blamed := findings if self.is_postponing else findings + caused:
                raise self._refusal(blamed, entries, sources or {})
        trial.log.append(entries)
        self.entries += entries
        self.reworked += reworked
        self.campaign = trial
        if self._unjudged:
            self._unjudged.append(trial)

    def _lands_in_the_past(self, entries: list[Entry]) -> bool:
        """Whether they could come before a recorded entry. If not, nothing needs reworking."""
        return any(entry.target or entry.marks.place or entry.date < self.campaign.last_day for entry in entries)

    @property
    def is_postponing(self) -> bool:
        return self._unjudged is not None

    def postpone_judgement(self) -> None:
        """Stops checking later entries until `judge_together`, so that one step can mend what another broke."""
        self._unjudged = self._unjudged or [self.campaign]

    def judge_together(self, sources: Mapping[int, str], *, blames_a_step: bool = False) -> None:
        """Refuses whatever the postponed steps leave broken. With `blames_a_step`, it names the first step at fault."""
        steps, self._unjudged = self._unjudged, None
        if not steps or not (findings := new_findings(steps[0], self.campaign, self.cursors)):
            return
        for before, after in pairwise(steps) if blames_a_step else ():
            if own := new_findings(before, after, Cursors()):
                entries = self.entries[before.log.head + 1 - self._batch : after.log.head + 1 - self._batch]
                raise self._refusal(own, entries, {}).at(sources.get(entries[0].seq, ""))
        raise self._refusal(findings, [], sources)

    def _refusal(self, findings: list[Finding], entries: list[Entry], sources: Mapping[int, str]) -> Refused:
        objections = [
            Objection(violation, entry, sources.get(entry.seq, ""), self.campaign.setting_history.tell(entry.event))
            if entry.seq < self._batch
            else Objection(violation, where=sources.get(entry.seq, ""))
            for entry, violation in map(self._as_recorded, findings)
        ]
        # A cascade cannot void an entry that the command itself restores.
        could_go = any(self.campaign.stands(entry) for entry, _ in findings)
        return Refused(objections, can_cascade=could_go and any(isinstance(entry.event, Voided) for entry in entries))

    def _as_recorded(self, finding: Finding) -> Finding:
        """A reworking that is refused never gets a number, so the finding names the typed version."""
        entry = finding.entry
        if entry.seq < self._batch or not entry.marks.reworks:
            return finding
        return finding._replace(entry=entry._replace(seq=entry.marks.reworks))

    def disclosures(self) -> Iterator[str | Words]:
        yield from disclosures(self._opening, self.campaign, self.entries)
        yield from shares_left(self.campaign, self._groups, {each.new[0].seq for each in self.replaced})
        yield from costs_moved(self._opening, self.campaign)

    def as_it_went(self, entry: Entry) -> Event:
        """The event with the amounts that really moved. An older entry is read as it was before this transaction."""
        if entry.seq >= self._batch:
            return self.cursors.event_as_it_went(self.campaign, entry)
        if self._is_unchanged_up_to(entry := self._opening.entry(entry.seq)):
            return self.cursors.event_as_it_went(self.campaign, entry)
        return self._opening_cursors.event_as_it_went(self._opening, entry)

    def _is_unchanged_up_to(self, entry: Entry) -> bool:
        """If so, the new campaign's folds can stand in for the old one's."""
        old, new = self._opening, self.campaign
        streams = filter(new.timelines.is_changed, {entry.stream, SETTING_STREAM, CLOCK_STREAM})
        starts = (old.foldable(each).first_difference(new.foldable(each)) for each in streams)
        return all(start is None or entry.position <= start for start in starts)

    @cached_property
    def _today(self) -> date:
        return max(self.campaign.reading_date, self._opening.reading_date)

    @property
    def backdated_to(self) -> date | None:
        """The date of the new entries, if they all have the same one and it is not today."""
        typed = (entry for entry in self.entries if not (isinstance(entry.event, Correction) or entry.marks.reworks))
        days = {entry.date for entry in typed} - {BEGINNING}
        return days.pop() if len(days) == 1 and min(days) != self._today else None

    def changes(self, day: date | None = None) -> Iterator[tuple[Character, Character]]:
        """The characters today or at the end of another day, without and with all that has been recorded."""
        if self.entries:
            moment = end_of(day or self._today)
            for before, after in characters_compared(self._opening, self.campaign, self.cursors, moment):
                if not day and (today := self.campaign.reading_date) < self._today:
                    # The entry that made that later day "today" has been voided or moved.
                    after = self.cursors.character_at(self.campaign, after.stream, end_of(today))
                yield before, after


def _with_excuses(entries: list[Entry], findings: list[Finding], ruling: str) -> list[Entry]:
    """Stores each excuse on a new entry of the excused entry's stream or, failing that, of the setting's."""
    entries, sizes = entries.copy(), sizes_of(findings)
    first_in = {entry.stream: index for index, entry in reversed(list(enumerate(entries)))}
    carried = defaultdict[int, dict[Pair, int]](dict)
    for finding in findings:
        index = first_in.get(finding.entry.stream, first_in.get(SETTING_STREAM, 0))
        carried[index][finding.pair] = sizes[finding.pair]
    for index, excuses in carried.items():
        entries[index] = excusing(entries[index]._replace(ruling=entries[index].ruling or ruling), excuses.items())
    return entries
