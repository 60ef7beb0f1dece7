"""Importing a subject registers its rules and words."""

from collections.abc import Iterator

from ledger.advice import Words
from ledger.events.campaign import ATTENDANCE_STREAM, OPERATION_STREAM
from projections.application.disclosures import AFTERMATHS
from projections.engine.campaign import Campaign
from projections.story import attendance, noting, objectives, stashes, timekeeping  # noqa: F401


@AFTERMATHS.append
def _payments_left_behind(before: Campaign, after: Campaign) -> Iterator[Words]:
    if changed := {OPERATION_STREAM, ATTENDANCE_STREAM}.intersection(after.changed_since(before)):
        from projections.story import aftermath

        if OPERATION_STREAM in changed:
            yield from aftermath.closings_with_another_reward(before, after)
        if ATTENDANCE_STREAM in changed:
            yield from aftermath.awards_with_another_attendance(before, after)
