"""Some rules never refuse an effect, so an entry need only keep them under effects that it has once had."""

from collections.abc import Iterator, Sequence
from functools import cache

from ledger.entry import AnyEntry
from ledger.events import Event
from ledger.events.campaign import CLOCK_STREAM
from ledger.events.character import EffectAdded, EffectEnded
from ledger.timeline import POSITION, Timeline, TimelineOf
from projections.basics.violations import Finding
from projections.engine.campaign import Campaign
from projections.engine.fold import findings_in


class Hindsight:
    """One stream as it now stands, but with its effects and the clock as they were known at an earlier time."""

    def __init__(self, campaign: Campaign, stream: str, entries: Sequence[AnyEntry], standing: Sequence[AnyEntry]):
        self._campaign, self._stream = campaign, stream
        self._others = [entry for entry in standing if not _is_effect(entry.event)]
        self._effects = list(_about_effects(entries))
        counts_days = any(isinstance(each.event, EffectAdded) and each.event.days for each in self._effects)
        self._moves = campaign.timeline(CLOCK_STREAM).entries if counts_days else []
        self._sizes_before = cache(self._find_sizes_before)

    def sizes_of(self, finding: Finding) -> Iterator[int]:
        """How large it would be without each later change to the effects that came before its entry."""
        entry = finding.entry
        for change in [*self._effects, *self._moves]:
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


def _about_effects(entries: Sequence[AnyEntry]) -> Iterator[AnyEntry]:
    """Every line that has an effect on it, with all of its corrections."""
    seqs = {seq for entry in entries if _is_effect(entry.event) for seq in (entry.seq, entry.target) if seq}
    for entry in entries:
        if entry.seq in seqs or entry.target in seqs:
            seqs.add(entry.seq)
            yield entry
