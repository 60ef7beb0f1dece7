"""Which later entries must go too, when a void would make them break a rule."""

from collections.abc import Iterator
from copy import copy
from heapq import heappop, heappush
from typing import NamedTuple

from ledger.entry import Entry, Foldable, Position
from projections.basics.violations import Finding
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.comparison import Judge, new_findings
from projections.engine.cursors import Cursors, split
from projections.engine.fold import findings_in, fold
from projections.engine.sources import Sources, worked_out
from projections.engine.streams import system_of


class Walker(NamedTuple):
    character: Character
    judge: Judge


class Cascade:
    """Walks the story once and leaves out each deed that breaks a rule.

    The order matters, because leaving one out can mend or break the next.
    """

    def __init__(self, old: Campaign, new: Campaign, has_ruling: bool) -> None:
        self._old, self._new = old, new
        self._has_ruling = has_ruling
        self._walkers: dict[str, Walker] = {}
        self._ahead: list[tuple[Position, Entry]] = []

    def casualties(self) -> list[int]:
        findings = self._fatal(new_findings(self._old, self._new, Cursors()))
        for entry in sorted((finding.entry for finding in findings), key=lambda entry: entry.position):
            self._join(entry.stream, entry.position)
        # A clash of names or of session numbers is not found by folding a character, so the walk misses it.
        return [*map(self._recorded, self._walk())] or [self._recorded(finding.entry) for finding in findings]

    def _recorded(self, entry: Foldable) -> int:
        return entry.seq if entry.seq <= self._old.log.head else entry.marks.reworks or entry.seq

    def _fatal(self, findings: list[Finding]) -> list[Finding]:
        """The findings that call for a void. An entry that this command restores is refused instead."""
        return [
            Finding(entry, violation)
            for entry, violation in findings
            if self._old.stands(entry) and not (self._has_ruling and violation.can_be_waived)
        ]

    def _join(self, stream: str, position: Position) -> None:
        if system_of(stream) and stream not in self._walkers:
            old, new = self._old, self._new
            judge = Judge(old, new, stream, findings_in(stream, old.timeline(stream).standing, old.setting_history))
            self._walkers[stream] = Walker(Cursors().character_at(new, stream, position), judge)
            standing = new.timeline(stream).standing
            for entry in standing[split(standing, position) :]:
                heappush(self._ahead, (entry.position, entry))

    def _walk(self) -> Iterator[Entry]:
        left_out = set[int]()
        while self._ahead:
            parts = [heappop(self._ahead)[1]]
            while self._ahead and self._ahead[0][1].version == parts[0].version:
                parts.append(heappop(self._ahead)[1])
            if parts[0].version not in left_out and not self._take(parts):
                seq = self._recorded(parts[0])
                whole = self._old.deeds([seq]).deed(seq).latest if parts[0].marks.bundle else parts
                # A derived deed, such as pay, may be mended by reworking it. Stop here, and let the next walk see.
                if left_out and worked_out(Sources(self._old, Cursors(), whole[0])):
                    return
                left_out.add(parts[0].version)
                yield parts[0]
                for other in whole:
                    self._join(other.stream, other.position)

    def _take(self, parts: list[Entry]) -> bool:
        trial = {entry.stream: copy(self._walkers[entry.stream].character) for entry in parts}
        for entry in parts:
            findings = list[Finding]()
            fold(trial[entry.stream], [entry], self._new.setting_history, findings)
            if self._fatal(self._walkers[entry.stream].judge.blamed(findings)):
                return False
        for stream, character in trial.items():
            self._walkers[stream] = self._walkers[stream]._replace(character=character)
        return True
