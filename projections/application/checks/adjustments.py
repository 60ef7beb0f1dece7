"""An adjustment stands in for an entry that is missing. When that entry comes after all, it counts twice."""

from collections.abc import Iterator

from ledger.entry import AnyEntry, Position, end_of
from ledger.events.checks import SheetAdjusted
from ledger.events.holdings import Awarded
from projections.application.checks.known import KnownSheet, UpTo
from projections.engine.campaign import Campaign
from projections.engine.streams import system_of
from projections.mechanics.counters import told_award


def newly_doubled(before: Campaign, after: Campaign) -> Iterator[str]:
    for stream in filter(system_of, after.changed_since(before)):
        old, new = before.bare_timeline(stream), after.bare_timeline(stream)
        start = old.first_difference(new)
        for entry in new.standing if start else ():
            if not isinstance(event := entry.event, SheetAdjusted):
                continue
            if start and start <= end_of(entry.date) and old.get(entry.seq) and old.stands(entry.seq):
                yield from _doubled(before, after, entry, event)


def _doubled(before: Campaign, after: Campaign, entry: AnyEntry, event: SheetAdjusted) -> Iterator[str]:
    """By any change the same way before it, or one of just that much later on its day."""

    def moved(counter: str, end: Position) -> int:
        return _total(after, entry.stream, counter, end) - _total(before, entry.stream, counter, end)

    if doubled := {
        counter: amount
        for counter, amount in event.amounts.items()
        if moved(counter, entry.position) * amount > 0 or moved(counter, end_of(entry.date)) == amount
    }:
        yield (
            f"This may count twice: in entry {entry.seq}, {after.directory.name_of(entry.stream)} already "
            f"{told_award(Awarded(doubled))} to match the paper sheet. "
            "If that stood for this, void or replace that entry."
        )


def _total(campaign: Campaign, stream: str, counter: str, end: Position) -> int:
    view = UpTo(campaign, end, None)
    return KnownSheet(view, stream).character.total(counter) if view.has_joined(stream) else 0
