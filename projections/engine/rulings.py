"""What rulings excuse: a violation at the size that it had, while the entry that carries the ruling stands."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from attrs import evolve

from ledger.entry import AnyEntry, Entry
from ledger.events.campaign import CLOCK_STREAM, SETTING_STREAM
from ledger.events.character import EffectAdded
from ledger.timeline import BareTimeline
from projections.basics.violations import Finding
from projections.engine.campaign import Campaign
from projections.engine.fold import findings_in
from projections.engine.hindsight import Hindsight

Pair = tuple[int, str]


class Excuse(NamedTuple):
    # The entry that breaks a rule, and the rule.
    pair: Pair
    # None where format 1 did not record it.
    size: int | None
    # The entry that carries the ruling.
    by: int


def sizes_of(findings: Iterable[Finding]) -> Counter[Pair]:
    sizes = Counter[Pair]()
    for finding in findings:
        sizes[finding.pair] += finding.violation.size
    return sizes


def carried_by(entry: AnyEntry) -> Iterator[Excuse]:
    return (Excuse(pair, size, entry.seq) for pair, size in zip_longest(entry.marks.excuses, entry.marks.sizes))


def excusing(entry: Entry, sizes: Iterable[tuple[Pair, int]]) -> Entry:
    """A new entry, with these excuses too."""
    merged = dict(zip(entry.marks.excuses, entry.marks.sizes, strict=True)) | dict(sizes)
    return entry._replace(marks=evolve(entry.marks, excuses=tuple(merged), sizes=tuple(merged.values())))


class Rulings:
    """Those that bear on one stream. An excuse is kept in the excused entry's stream, the campaign's or the clock's."""

    def __init__(self, campaign: Campaign, stream: str, timeline: BareTimeline | None = None) -> None:
        self._campaign = campaign
        self._stream = stream
        self.standing: dict[Pair, list[Excuse]] = defaultdict(list)
        self.lapsed: dict[Pair, list[Excuse]] = defaultdict(list)
        own = self._timeline = timeline or campaign.bare_timeline(stream)
        counts_days = any(isinstance(entry.event, EffectAdded) and entry.event.days for entry in own.entries)
        for each in (own, *map(campaign.bare_timeline, [SETTING_STREAM, *[CLOCK_STREAM] * counts_days])):
            for entry in each.excusing:
                for excuse in carried_by(entry):
                    (self.standing if each.stands(entry.seq) else self.lapsed)[excuse.pair].append(excuse)

    def unexcused(self, findings: list[Finding]) -> list[Finding]:
        sizes = sizes_of(findings)
        return [finding for finding in findings if not self._excuses(finding, sizes[finding.pair])]

    def _excuses(self, finding: Finding, size: int) -> bool:
        allowed = max(map(self.size_of, self.standing.get(finding.pair, ())), default=0)
        other_sizes = self._hindsight.sizes_of(finding) if finding.violation.yields_to_effects else ()
        return size <= allowed or any(each <= allowed for each in other_sizes)

    @cached_property
    def _hindsight(self) -> Hindsight:
        return Hindsight(self._campaign, self._stream, self._timeline.entries, self._timeline.standing)

    def size_of(self, excuse: Excuse) -> int:
        """Where none was recorded, the log as it stood when the ruling was given shows it."""
        if excuse.size is not None:
            return excuse.size
        log = self._campaign.log
        then = self._campaign.as_known_at(log.command(self._campaign.entry(excuse.by).command)[-1].seq)
        victim = then.log.entry(excuse.pair[0])
        stream = victim.stream if victim else self._stream
        return sizes_of(findings_in(stream, then.bare_timeline(stream).standing, then.setting_history))[excuse.pair]
