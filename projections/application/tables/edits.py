"""What became of the rows that a table no longer holds: edited, removed, or outside its dates."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from projections.application.tables.earlier import EarlierRow, streams_of
from projections.application.tables.table import Key, Table, TableRow
from projections.engine.campaign import Campaign

Dates = tuple[date, date]


class Edits(NamedTuple):
    # By the index of the row that it has become.
    edited: dict[int, EarlierRow]
    removed: list[EarlierRow]
    # Such as last year's, in an export that holds only recent months.
    outside: list[EarlierRow]


def edits_of(
    campaign: Campaign,
    table: Table,
    known: Mapping[int, EarlierRow],
    missing: Sequence[EarlierRow],
    given_date: date | None,
) -> Edits:
    if not missing:
        return Edits({}, [], [])
    edited = _dated_elsewhere(table, known, missing)
    if all(row.date for row in table.rows):
        given_date = None
    days = [row.date or given_date for row in table.rows]
    dates = _span(days)
    kept = _span([row.date for row in known.values()])
    who = {row: streams_of(campaign, row) for row in missing}
    notes = {row: campaign.entry(row.seq).note or None for row in missing}
    left = dict.fromkeys(missing)
    for old in edited.values():
        del left[old]

    def is_within(row: EarlierRow) -> bool:
        if not (row.had_date or given_date):
            return bool(table.rows)
        return dates is not None and dates[0] <= row.date <= dates[1]

    def day_of(old: EarlierRow) -> date | None:
        return old.date if old.had_date or given_date else None

    def pair(was: Callable[[EarlierRow], Hashable], now: Callable[[TableRow], Hashable]) -> None:
        waiting: dict[Hashable, deque[EarlierRow]] = defaultdict(deque)
        for old in left:
            waiting[who[old], was(old)].append(old)
        for index, row in enumerate(table.rows):
            queue = None if index in known or index in edited else waiting.get((tuple(sorted(row.who)), now(row)))
            if queue and (table.is_roster or is_within(queue[0]) or _stays_put(queue[0], row, kept)):
                edited[index] = queue.popleft()
                del left[edited[index]]

    # The surest signs first, so that two edits on one day are not crossed.
    pair(lambda old: (day_of(old), notes[old]), lambda row: (row.date or given_date, row.note or None))
    pair(day_of, lambda row: row.date or given_date)
    pair(lambda old: old.digest, lambda row: row.digest)
    if table.is_roster:
        pair(lambda old: None, lambda row: None)
    return Edits(edited, [row for row in left if is_within(row)], [row for row in left if not is_within(row)])


def _dated_elsewhere(
    table: Table, known: Mapping[int, EarlierRow], missing: Sequence[EarlierRow]
) -> dict[int, EarlierRow]:
    """The rows that were imported in another time zone, where they fell on another day."""
    waiting: dict[Key, deque[EarlierRow]] = defaultdict(deque)
    for old in missing:
        waiting[old.digest, old.date].append(old)
    moved = {}
    for index, row in enumerate(table.rows):
        queues = (waiting.get((row.digest, day)) for day in row.dates_elsewhere)
        if index not in known and (queue := next(filter(None, queues), None)):
            moved[index] = queue.popleft()
    # One day's twins alone are no sign: an export may begin the day after the last one ended.
    return moved if known or len({old.date for old in moved.values()}) > 1 else {}


def _span(days: Sequence[date | None]) -> Dates | None:
    given = [day for day in days if day]
    return (min(given), max(given)) if given else None


def _stays_put(old: EarlierRow, row: TableRow, kept: Dates | None) -> bool:
    """A mended date is still at its end of the table. A row that leaves one end as its twin joins the other is not."""
    if not (kept and row.date):
        return False
    first, last = kept
    return not (old.date < first <= last <= row.date or row.date <= first <= last < old.date)
