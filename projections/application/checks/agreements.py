"""Numbers that a player and the ledger agreed on, and that a correction has since changed."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.entry import Entry, Foldable
from ledger.events.campaign import CLOCK_STREAM, SETTING_STREAM, SiteApproved
from ledger.events.checks import SheetChecked
from projections.application.checks.known import Check, KnownSheet, UpTo
from projections.basics.names import key_of
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.countdowns import reached_by_the_clock
from projections.engine.game import Task
from projections.engine.streams import system_of
from projections.views.gm import GmView


class Outdated(NamedTuple):
    check: Entry
    key: str
    label: str
    agreed: int
    now: int

    def __str__(self) -> str:
        return f"{self.label} {self.agreed:,} → {self.now:,} (checked on {self.check.date}, entry {self.check.seq})"


def outdated(campaign: Campaign, entries: Sequence[Entry]) -> Iterator[Outdated]:
    """The agreed numbers among one character's entries that no longer hold. Only the last check of each counts."""
    settled = set[str]()
    for entry in reversed(entries):
        if not isinstance(event := entry.event, SheetChecked):
            continue
        numbers = {key: number for key, number in event.numbers.items() if key_of(key) not in settled}
        settled.update(map(key_of, numbers))
        if numbers and (known := _sheet_after(campaign, entry, event)):
            for key, agreed in numbers.items():
                if known.number(key) != agreed:
                    yield Outdated(entry, key, known.label(key), agreed, known.number(key))


def _sheet_after(campaign: Campaign, entry: Entry, event: SheetChecked) -> KnownSheet | None:
    view = UpTo(campaign, entry.position, entry.session if event.at_session_end else None)
    return KnownSheet(view, entry.stream, event) if view.has_joined(entry.stream) else None


def newly_outdated(before: Campaign, after: Campaign) -> Iterator[str]:
    for stream in _with_a_check_after_the_change(before, after):
        if now := list(outdated(after, after.timeline(stream).standing)):
            said = {(each.key, each.agreed, each.now) for each in outdated(before, before.timeline(stream).standing)}
            if news := [each for each in now if (each.key, each.agreed, each.now) not in said]:
                name = after.directory.name_of(stream)
                yield f"This changes what {name}'s paper sheet agreed with: {listed(map(str, news))}. Tell the player."


def _with_a_check_after_the_change(before: Campaign, after: Campaign) -> Iterator[str]:
    old, new = before.timeline(SETTING_STREAM), after.timeline(SETTING_STREAM)
    moves_numbers = not all(
        isinstance(entry.event, SiteApproved) for entry in after.added_since(before, SETTING_STREAM)
    )
    setting_start = old.first_difference(new) if moves_numbers else None
    changed = after.changed_since(before)
    reached = reached_by_the_clock(before, after) if CLOCK_STREAM in changed else {}
    for stream in filter(system_of, after.directory.listings if setting_start else dict.fromkeys([*changed, *reached])):
        timeline = after.foldable(stream)
        starts = [before.foldable(stream).first_difference(timeline), setting_start, reached.get(stream)]
        start = min(filter(None, starts), default=None)
        checks = [
            each
            for each in timeline.standing
            if start and isinstance(each.event, SheetChecked) and each.position >= start
        ]
        if checks and not (checks[-1].position == start and _is_all_that_is_new(checks[-1], before, after)):
            yield stream


def _is_all_that_is_new(check: Foldable, before: Campaign, after: Campaign) -> bool:
    """Such a check has just been compared with the ledger, so it cannot be out of date."""
    return not check.target and [each.seq for each in after.added_since(before, check.stream)] == [check.seq]


def reminders(view: GmView, stream: str) -> list[Task]:
    """A task to tell the player of changed numbers. Its command checks the paper again, once that is mended."""
    if stream not in view.ever_checked or not (changed := list(outdated(view.campaign, view.entries(stream)))):
        return []
    known = KnownSheet(view, stream)
    how = Check(view.name_of(stream), [(each.key, known.number(each.key)) for each in changed])
    return [Task("tell-player", f"tell the player: {listed(map(str, changed))}", how)]
