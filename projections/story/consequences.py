"""What a change to the story's own streams breaks, and whom it reaches."""

from collections.abc import Collection

from ledger.entry import Position
from ledger.events.campaign import CLOCK_STREAM, OPERATION_STREAM
from ledger.events.character import EffectAdded
from ledger.timeline import Timeline
from projections.basics.violations import Finding
from projections.engine.campaign import Campaign
from projections.story.operations import operations_in


def story_findings(campaign: Campaign, streams: Collection[str] = (CLOCK_STREAM, OPERATION_STREAM)) -> list[Finding]:
    clock = campaign.setting_history.clock if CLOCK_STREAM in streams else None
    return (clock.findings if clock else []) + (operations_in(campaign).findings if OPERATION_STREAM in streams else [])


def reached_by_the_clock(old: Campaign, new: Campaign) -> dict[str, Position]:
    """Those with an effect that now ends at another place, and from where. Nobody else need be folded."""
    reached: dict[str, Position] = {}
    clocks = [clock for each in (old, new) if (clock := each.setting_history.clock)]
    # A correction may also take away a ruling that a move carried.
    is_corrected = bool(old.timeline(CLOCK_STREAM).excusing) and new.is_corrected_since(old, CLOCK_STREAM)
    for entry in Timeline(old.log.of_kinds([EffectAdded.kind], holding='"days":')).standing:
        if isinstance(entry.event, EffectAdded) and (days := entry.event.days):
            ends = [ending for clock in clocks if (ending := clock.ending(entry.position, days))]
            if ends and (len(ends) == 1 or ends[0] != ends[1] or is_corrected):
                start = min(move.position for move in ends)
                reached[entry.stream] = min(start, reached.get(entry.stream, start))
    return reached
