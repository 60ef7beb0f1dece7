"""Whose effects a change to the story's clock ends at another place. Nobody else need be folded for it."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.entry import Foldable, Position
from ledger.events.campaign import CLOCK_STREAM
from ledger.events.character import EffectAdded
from ledger.events.story import CalendarLoaded
from ledger.timeline import Timeline
from projections.engine.campaign import Campaign


class Countdown(NamedTuple):
    stream: str
    since: Position
    days: int


def reached_by_the_clock(old: Campaign, new: Campaign) -> dict[str, Position]:
    """By stream, the position from which a character may differ."""
    reached: dict[str, Position] = {}
    clocks = [clock for each in (old, new) if (clock := each.setting_history.clock)]
    # A correction may also take away a ruling that a move carried.
    is_corrected = bool(old.timeline(CLOCK_STREAM).excusing) and new.is_corrected_since(old, CLOCK_STREAM)
    for stream, since, days in _running(old) if _clock_only_goes_on(old, new) else _all(old):
        ends = [ending for clock in clocks if (ending := clock.ending(since, days))]
        if ends and (len(ends) == 1 or ends[0] != ends[1] or is_corrected):
            start = min(move.position for move in ends)
            reached[stream] = min(start, reached.get(stream, start))
    return reached


def _all(campaign: Campaign) -> list[Countdown]:
    return _among(Timeline(campaign.log.of_kinds([EffectAdded.kind], holding='"days":')).standing)


def _among(entries: Iterable[Foldable]) -> list[Countdown]:
    return [
        Countdown(each.stream, each.position, each.event.days)
        for each in entries
        if isinstance(each.event, EffectAdded) and each.event.days
    ]


def _running(campaign: Campaign) -> list[Countdown]:
    """Those that the clock has not ended. It goes on from an earlier snapshot's, so a long notes file stays quick."""
    countdowns: list[Countdown]
    earlier, countdowns = campaign.last_folds.get(CLOCK_STREAM, (None, []))
    if earlier and campaign.timelines.grew_from(earlier.timelines) and _clock_only_goes_on(earlier, campaign):
        for stream in campaign.changed_since(earlier):
            if campaign.is_corrected_since(earlier, stream):
                others = [each for each in countdowns if each.stream != stream]
                countdowns = others + _among(campaign.foldable(stream).standing)
            else:
                countdowns = countdowns + _among(campaign.added_since(earlier, stream))
    else:
        countdowns = _all(campaign)
    if clock := campaign.setting_history.clock:
        countdowns = [each for each in countdowns if not clock.ending(each.since, each.days)]
    campaign.last_folds[CLOCK_STREAM] = campaign, countdowns
    return countdowns


def _clock_only_goes_on(old: Campaign, new: Campaign) -> bool:
    """Whether all that differs is more moves after its last one."""
    before, after = (each.timeline(CLOCK_STREAM).standing for each in (old, new))
    is_same_calendar = not any(isinstance(each.event, CalendarLoaded) for each in after[len(before) :])
    return after[: len(before)] == before and is_same_calendar and not new.is_corrected_since(old, CLOCK_STREAM)
