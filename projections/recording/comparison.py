"""The one comparison: fold with and without a change, and see which findings are new."""

from collections.abc import Iterator
from copy import copy
from typing import NamedTuple

from ledger.entry import Entry
from ledger.events.campaign import SETTING_STREAM, SiteApproved
from projections.campaign.campaign import Campaign
from projections.characters.fold import fold
from projections.games.game import Character, system_of
from projections.recording.cursors import Cursors, split
from projections.rules.findings import Finding


class Branch(NamedTuple):
    character: Character
    findings: list[Finding]


def branches(old: Campaign, new: Campaign, cursors: Cursors) -> Iterator[tuple[Branch, Branch]]:
    """Each affected character in both campaigns. What comes before the first difference is folded once."""
    streams = [stream for stream in new.changed if new.changed[stream] is not old.changed.get(stream)]
    setting_start = None
    if SETTING_STREAM in streams:
        cursors.clear()
        before, after = old.timeline(SETTING_STREAM), new.timeline(SETTING_STREAM)
        setting_start = before.first_difference(after)
        if not all(map(_only_permits, after.entries[len(before.entries) :])):
            streams = list(dict.fromkeys([*streams, *new.directory.listings]))
    for stream in filter(system_of, streams):
        starts = [old.timeline(stream).first_difference(new.timeline(stream)), setting_start]
        if start := min(filter(None, starts), default=None):
            shared = cursors.character_at(old, stream, start)
            shared.name = shared.name or old.directory.name_of(stream) or ""
            pair = []
            for campaign in (old, new):
                standing, findings = campaign.timeline(stream).standing, list[Finding]()
                tail = standing[split(standing, start) :]
                pair.append(Branch(fold(copy(shared), tail, campaign.setting_history, findings), findings))
            yield pair[0], pair[1]


def _only_permits(entry: Entry) -> bool:
    """A new site cannot break a rule or move a number, so nobody else need be folded for it."""
    return isinstance(entry.event, SiteApproved) and entry.target is None


def new_findings(old: Campaign, new: Campaign, cursors: Cursors) -> list[Finding]:
    before, after = list[Finding](), list[Finding]()
    for old_branch, new_branch in branches(old, new, cursors):
        before += old_branch.findings
        after += new_branch.findings
    if old.directory is not new.directory:
        before += old.directory.findings()
        after += new.directory.findings()
    known = {finding.pair for finding in before + old.sessions.findings}
    fresh = [finding for finding in after + new.sessions.findings if finding.pair not in known]
    excused = {
        pair for stream in {finding.entry.stream for finding in fresh} for pair in _standing_excuses(new, stream)
    }
    return [finding for finding in fresh if finding.pair not in excused]


def _standing_excuses(campaign: Campaign, stream: str) -> Iterator[tuple[int, str]]:
    for timeline in (campaign.timeline(stream), campaign.timeline(SETTING_STREAM)):
        for entry in timeline.entries:
            if entry.marks.excuses and timeline.stands(entry.seq):
                yield from entry.marks.excuses
