"""What rulings excuse: a violation at the size that it had, while the entry that carries the ruling stands."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import chain, zip_longest
from typing import NamedTuple

from attrs import evolve

from ledger.entry import Entry, Foldable
from ledger.events import Event
from ledger.events.campaign import CLOCK_STREAM, SETTING_STREAM
from ledger.events.character import EffectAdded, EffectEnded
from ledger.timeline import POSITION, FoldableTimeline, Timeline, TimelineOf
from projections.basics.violations import Finding
from projections.engine.campaign import Campaign
from projections.engine.fold import findings_in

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


def carried_by(entry: Foldable) -> Iterator[Excuse]:
    return (Excuse(pair, size, entry.seq) for pair, size in zip_longest(entry.marks.excuses, entry.marks.sizes))


def excusing(entry: Entry, sizes: Iterable[tuple[Pair, int]]) -> Entry:
    """A new entry, with these excuses too."""
    merged = dict(zip(entry.marks.excuses, entry.marks.sizes, strict=True)) | dict(sizes)
    return entry._replace(marks=evolve(entry.marks, excuses=tuple(merged), sizes=tuple(merged.values())))


class Hindsight:
    """One stream as it now stands, but with its effects and the clock as they were known at an earlier time."""

    def __init__(self, campaign: Campaign, stream: str, entries: Sequence[Foldable], standing: Sequence[Foldable]):
        self._campaign, self._stream = campaign, stream
        self._others = [entry for entry in standing if not _is_effect(entry.event)]
        self._effects = list(_about_effects(entries))
        counts_days = any(isinstance(each.event, EffectAdded) and each.event.days for each in self._effects)
        self._moves = campaign.timeline(CLOCK_STREAM).entries if counts_days else []
        self._sizes_before = cache(self._find_sizes_before)

    def sizes_of(self, finding: Finding) -> Iterator[int]:
        """The size that this violation had before each later change to the earlier effects."""
        entry = finding.entry
        for change in chain[Foldable](self._effects, self._moves):
            if change.seq > entry.seq and (change.target is not None or change.position < entry.position):
                yield self._sizes_before(change.seq).get(finding.pair, 0)

    def _find_sizes_before(self, seq: int) -> dict[tuple[int, str], int]:
        effects = TimelineOf([each for each in self._effects if each.seq < seq]).standing
        entries = sorted([*self._others, *(each for each in effects if _is_effect(each.event))], key=POSITION)
        moves = Timeline([each for each in self._moves if each.seq < seq]).standing
        findings = findings_in(self._stream, entries, self._campaign.setting_history.with_clock(lambda: moves))
        return {each.pair: each.violation.size for each in findings}


def _is_effect(event: Event) -> bool:
    return isinstance(event, EffectAdded | EffectEnded)


def _about_effects(entries: Sequence[Foldable]) -> Iterator[Foldable]:
    """Every line that has an effect on it, with all of its corrections."""
    seqs = {seq for entry in entries if _is_effect(entry.event) for seq in (entry.seq, entry.target) if seq}
    for entry in entries:
        if entry.seq in seqs or entry.target in seqs:
            seqs.add(entry.seq)
            yield entry


class Rulings:
    """The rulings for one stream. Each is stored in that stream, the setting's or the clock's."""

    def __init__(self, campaign: Campaign, stream: str, timeline: FoldableTimeline | None = None) -> None:
        self._campaign = campaign
        self._stream = stream
        self.standing: dict[Pair, list[Excuse]] = defaultdict(list)
        self.lapsed: dict[Pair, list[Excuse]] = defaultdict(list)
        own = self._timeline = timeline or campaign.foldable(stream)
        counts_days = any(isinstance(entry.event, EffectAdded) and entry.event.days for entry in own.entries)
        for each in (own, *map(campaign.foldable, [SETTING_STREAM, *[CLOCK_STREAM] * counts_days])):
            for entry in each.excusing:
                for excuse in carried_by(entry):
                    (self.standing if each.stands(entry.seq) else self.lapsed)[excuse.pair].append(excuse)

    def unexcused(self, findings: list[Finding]) -> list[Finding]:
        sizes = Counter[object]()
        for finding in findings:
            sizes[finding.pair, finding.violation.cause] += finding.violation.size
        return [each for each in findings if not self._excuses(each, sizes[each.pair, each.violation.cause])]

    def _excuses(self, finding: Finding, size: int) -> bool:
        if self._is_older(finding.entry.seq, finding.violation.since_format):
            return True
        allowed = max(map(self.size_of, self._bearing_on(finding)), default=0)
        other_sizes = self._hindsight.sizes_of(finding) if finding.violation.yields_to_effects else ()
        return size <= allowed or any(each <= allowed for each in other_sizes)

    def _bearing_on(self, finding: Finding) -> list[Excuse]:
        """The excuses for this finding. Before format 3, a ruling on one edition of a game also excused later ones."""
        excuses, cause = self.standing.get(finding.pair, []), finding.violation.cause
        if cause is None or self._is_older(cause, 3):
            return excuses
        setting = self._campaign.foldable(SETTING_STREAM)
        return [each for each in excuses if each.by == cause or not setting.get(each.by)]

    def _is_older(self, seq: int, format: int) -> bool:
        return format > 1 and self._campaign.log.format_of(seq) < format

    @cached_property
    def _hindsight(self) -> Hindsight:
        return Hindsight(self._campaign, self._stream, self._timeline.entries, self._timeline.standing)

    def size_of(self, excuse: Excuse) -> int:
        """How large a violation the ruling allows.

        Format 1 did not store that, so it is worked out from the log of the time.
        """
        if excuse.size is not None:
            return excuse.size
        log = self._campaign.log
        then = self._campaign.as_known_at(log.command(self._campaign.entry(excuse.by).command)[-1].seq)
        victim = then.log.entry(excuse.pair[0])
        stream = victim.stream if victim else self._stream
        return sizes_of(findings_in(stream, then.foldable(stream).standing, then.setting_history))[excuse.pair]
