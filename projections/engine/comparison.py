"""The one comparison: fold with and without a change, and see which findings are new."""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from datetime import date

from ledger.entry import Foldable, Position, end_of
from ledger.events.campaign import CLOCK_STREAM, SETTING_STREAM, SiteApproved
from projections.basics.violations import Finding
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.countdowns import reached_by_the_clock
from projections.engine.cursors import Cursors, split
from projections.engine.editions import conflicting_entries, stranded
from projections.engine.fold import blank, bring_to, fold
from projections.engine.rulings import Pair, Rulings, sizes_of
from projections.engine.streams import system_of

END = end_of(date.max)


def _parting(old: Campaign, new: Campaign, cursors: Cursors) -> Iterator[tuple[str, Position]]:
    """Each character whom a change may affect, and the first position at which it can."""
    streams = new.changed_since(old)
    setting_start = None
    if SETTING_STREAM in streams:
        cursors.clear()
        before, after = old.timeline(SETTING_STREAM), new.timeline(SETTING_STREAM)
        setting_start = before.first_difference(after)
        if not all(map(_only_permits, new.added_since(old, SETTING_STREAM))):
            streams = list(dict.fromkeys([*streams, *new.directory.listings]))
    reached = reached_by_the_clock(old, new) if CLOCK_STREAM in streams else {}
    for entry in _renamed_movements(old, new):
        reached[entry.stream] = min(entry.position, reached.get(entry.stream, END))
    for stream in filter(system_of, dict.fromkeys([*streams, *reached])):
        own_start = old.foldable(stream).first_difference(new.foldable(stream))
        starts = [own_start, setting_start, reached.get(stream), *_left_exposed(old, new, stream)]
        if start := min(filter(None, starts), default=None):
            yield stream, start


def _shared(old: Campaign, cursors: Cursors, stream: str, start: Position) -> Character:
    """The character just before the two campaigns part. That much is folded only once."""
    shared = cursors.character_at(old, stream, start)
    shared.name = shared.name or old.directory.name_of(stream) or ""
    return shared


def _going_on(shared: Character, campaign: Campaign) -> Character:
    if shared.status:
        return copy(shared)
    # Only one of the two campaigns may play the game of somebody who has not joined yet.
    character = blank(shared.stream, campaign.setting_history)
    character.name = shared.name
    return character


def characters_compared(old: Campaign, new: Campaign, cursors: Cursors, until: Position) -> Iterator[list[Character]]:
    """Each affected character, without and with the change."""
    for stream, start in _parting(old, new, cursors):
        if start < until:
            shared, pair = _shared(old, cursors, stream, start), []
            # Both copies can then share the values that the change leaves alone.
            shared.fields()
            for campaign in (old, new):
                standing, history = campaign.foldable(stream).standing, campaign.setting_history
                tail = standing[split(standing, start) : split(standing, until)]
                pair.append(bring_to(fold(_going_on(shared, campaign), tail, history), history, until))
            yield pair


def _findings_from(start: Position, shared: Character, campaign: Campaign) -> list[Finding]:
    standing, history = campaign.foldable(shared.stream).standing, campaign.setting_history
    findings = list(stranded(shared.stream, standing, history, start))
    if tail := standing[split(standing, start) :]:
        fold(_going_on(shared, campaign), tail, history, findings)
    return findings


def _renamed_movements(old: Campaign, new: Campaign) -> Iterator[Foldable]:
    movements = old.movements if new.references.may_differ_from(old.references) else []
    return (each for each in movements if old.references.event_of(each) != new.references.event_of(each))


def _only_permits(entry: Foldable) -> bool:
    """A new site cannot break a rule or move a number, so nobody else need be folded for it."""
    return isinstance(entry.event, SiteApproved) and entry.target is None


def lapsing(old: Campaign, new: Campaign, stream: str) -> set[Pair]:
    """The violations that a ruling excused before the change, and no longer does."""
    changed = filter(new.timelines.is_changed, {stream, SETTING_STREAM, CLOCK_STREAM})
    if not any(old.foldable(each).excusing and new.is_corrected_since(old, each) for each in changed):
        return set()
    before, after = Rulings(old, stream).standing, Rulings(new, stream).standing
    return {pair for pair, excuses in before.items() if not set(excuses) <= set(after.get(pair, ()))}


def _left_exposed(old: Campaign, new: Campaign, stream: str) -> Iterator[Position]:
    entries = (new.foldable(stream).get(seq) for seq, _ in lapsing(old, new, stream))
    return (entry.position for entry in entries if entry)


class Judge:
    """Picks the findings in one stream that a change is to blame for: new, larger, or left without a ruling."""

    def __init__(self, old: Campaign, new: Campaign, stream: str, known: list[Finding]) -> None:
        self._rulings = Rulings(new, stream)
        # An effect that was recorded later may have excused these, so they are judged afresh.
        self._known = sizes_of(each for each in known if not each.violation.yields_to_effects)
        for pair in lapsing(old, new, stream):
            del self._known[pair]

    def blamed(self, findings: list[Finding]) -> list[Finding]:
        sizes = sizes_of(findings)
        return self._rulings.unexcused([each for each in findings if sizes[each.pair] > self._known[each.pair]])


def new_findings(old: Campaign, new: Campaign, cursors: Cursors) -> list[Finding]:
    before, after = [*old.directory.findings(), *old.sessions.findings], list[Finding]()
    if old.setting_history.entries is not new.setting_history.entries:
        before += conflicting_entries(old.setting_history)
        after += conflicting_entries(new.setting_history)
    changed = new.changed_since(old)
    for audit in new.registry.audits:
        before += audit(old, changed)
        after += audit(new, changed)
    for stream, start in _parting(old, new, cursors):
        shared = _shared(old, cursors, stream, start)
        before += _findings_from(start, shared, old)
        after += _findings_from(start, shared, new)
    known, found = _by_stream(before), _by_stream([*after, *new.directory.findings(), *new.sessions.findings])
    return [each for stream in found for each in Judge(old, new, stream, known[stream]).blamed(found[stream])]


def _by_stream(findings: list[Finding]) -> dict[str, list[Finding]]:
    by_stream = defaultdict(list)
    for finding in findings:
        by_stream[finding.entry.stream].append(finding)
    return by_stream
