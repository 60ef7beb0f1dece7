"""The one comparison: fold with and without a change, and see which findings are new."""

from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from datetime import date
from typing import NamedTuple

from ledger.entry import AnyEntry, Position, end_of
from ledger.events.campaign import CLOCK_STREAM, SETTING_STREAM, SiteApproved
from projections.basics.violations import Finding
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.countdowns import reached_by_the_clock
from projections.engine.cursors import Cursors, split
from projections.engine.editions import conflicting_entries, stranded
from projections.engine.fold import blank, fold
from projections.engine.rulings import Pair, Rulings, sizes_of
from projections.engine.streams import system_of

END = end_of(date.max)


class Branch(NamedTuple):
    character: Character
    findings: list[Finding]


def branches(old: Campaign, new: Campaign, cursors: Cursors, until: Position = END) -> Iterator[tuple[Branch, Branch]]:
    """Each affected character in both campaigns. What comes before the first difference is folded once."""
    streams = new.changed_since(old)
    setting_start = None
    if SETTING_STREAM in streams:
        cursors.clear()
        before, after = old.timeline(SETTING_STREAM), new.timeline(SETTING_STREAM)
        setting_start = before.first_difference(after)
        if not all(map(_only_permits, new.added_since(old, SETTING_STREAM))):
            streams = list(dict.fromkeys([*streams, *new.directory.listings]))
    reached = {}
    if CLOCK_STREAM in streams:
        reached = reached_by_the_clock(old, new)
    for entry in _renamed_movements(old, new):
        reached[entry.stream] = min(entry.position, reached.get(entry.stream, END))
    for stream in filter(system_of, dict.fromkeys([*streams, *reached])):
        starts = [
            old.bare_timeline(stream).first_difference(new.bare_timeline(stream)),
            setting_start,
            reached.get(stream),
        ]
        if (start := min(filter(None, [*starts, *_left_exposed(old, new, stream)]), default=END)) < until:
            shared = cursors.character_at(old, stream, start)
            shared.name = shared.name or old.directory.name_of(stream) or ""
            if until != END:
                # Their fields are wanted, and both copies can share what the change leaves alone.
                shared.fields()
            pair = []
            for campaign in (old, new):
                standing, findings = campaign.bare_timeline(stream).standing, list[Finding]()
                tail = standing[split(standing, start) : split(standing, until)]
                # Only one of the two may play the game of somebody who has not joined yet.
                character = copy(shared) if shared.status else blank(stream, campaign.setting_history)
                character.name = shared.name
                findings += stranded(stream, standing, campaign.setting_history, start)
                pair.append(Branch(fold(character, tail, campaign.setting_history, findings), findings))
            yield pair[0], pair[1]


def _renamed_movements(old: Campaign, new: Campaign) -> Iterator[AnyEntry]:
    movements = old.movements if new.references.may_differ_from(old.references) else []
    return (each for each in movements if old.references.event_of(each) != new.references.event_of(each))


def _only_permits(entry: AnyEntry) -> bool:
    """A new site cannot break a rule or move a number, so nobody else need be folded for it."""
    return isinstance(entry.event, SiteApproved) and entry.target is None


def lapsing(old: Campaign, new: Campaign, stream: str) -> set[Pair]:
    """What loses a ruling by the change."""
    changed = filter(new.timelines.is_changed, {stream, SETTING_STREAM, CLOCK_STREAM})
    if not any(old.bare_timeline(each).excusing and new.is_corrected_since(old, each) for each in changed):
        return set()
    before, after = Rulings(old, stream).standing, Rulings(new, stream).standing
    return {pair for pair, excuses in before.items() if not set(excuses) <= set(after.get(pair, ()))}


def _left_exposed(old: Campaign, new: Campaign, stream: str) -> Iterator[Position]:
    entries = (new.bare_timeline(stream).get(seq) for seq, _ in lapsing(old, new, stream))
    return (entry.position for entry in entries if entry)


class Judge:
    """Tells which of one stream's findings a change is to blame for: those that it makes, enlarges or leaves bare."""

    def __init__(self, old: Campaign, new: Campaign, stream: str, known: list[Finding]) -> None:
        self._rulings = Rulings(new, stream)
        # What only hindsight has excused may lose that excuse without growing.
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
    for old_branch, new_branch in branches(old, new, cursors):
        before += old_branch.findings
        after += new_branch.findings
    known, found = _by_stream(before), _by_stream([*after, *new.directory.findings(), *new.sessions.findings])
    return [each for stream in found for each in Judge(old, new, stream, known[stream]).blamed(found[stream])]


def _by_stream(findings: list[Finding]) -> dict[str, list[Finding]]:
    by_stream = defaultdict(list)
    for finding in findings:
        by_stream[finding.entry.stream].append(finding)
    return by_stream
