"""Which rows were edited or dropped since the last import, and where a new row goes within its day."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date

from ledger.entry import Entry
from projections.application.tables.earlier import EarlierRow, streams_of
from projections.application.tables.table import Table
from projections.engine.campaign import Campaign

NameAndDate = tuple[tuple[str, ...], date | None]


def edited_rows(
    campaign: Campaign,
    table: Table,
    known: Mapping[int, EarlierRow],
    missing: Sequence[EarlierRow],
    given_date: date | None,
) -> dict[int, EarlierRow]:
    """The earlier row that each edited row replaces, by the edited row's index.

    They are paired if exactly one new row and one missing row share a name and date. In a roster, the name is enough.
    """
    before: dict[NameAndDate, list[EarlierRow]] = defaultdict(list)
    after: dict[NameAndDate, list[int]] = defaultdict(list)
    for old in missing:
        day = old.date if old.had_date or given_date else None
        before[streams_of(campaign, old), None if table.is_roster else day].append(old)
    for index, row in enumerate(table.rows if missing else ()):
        if index not in known:
            after[row.who, None if table.is_roster else row.date or given_date].append(index)
    return {new[0]: before[key][0] for key, new in after.items() if len(new) == len(before[key]) == 1}


def outside_the_dates(
    table: Table, known: Mapping[int, EarlierRow], missing: Sequence[EarlierRow], given_date: date | None
) -> tuple[list[EarlierRow], list[EarlierRow]]:
    """The missing rows that are before the file's first date, and those that are after its last."""
    if not (missing and table.rows):
        return list(missing), []
    days = [day for row in table.rows if (day := row.date or given_date)] or [date.max]
    new = (row for index, row in enumerate(table.rows) if index not in known)
    elsewhere = {(row.digest, day) for row in new for day in row.dates_elsewhere}
    # Rows imported in another time zone are not outside. A match on one day alone may be chance, so it does not count.
    rezoned = {old for old in missing if (old.digest, old.date) in elsewhere}
    rezoned = rezoned if known or len({old.date for old in rezoned}) > 1 else set()
    dated = [old for old in missing if (old.had_date or given_date) and old not in rezoned]
    first, last = min(days), max(days)
    return [old for old in dated if old.date < first], [old for old in dated if old.date > last]


def goes_before(
    campaign: Campaign, table: Table, kept: Mapping[int, EarlierRow], given_date: date | None
) -> dict[int, int]:
    """The entry that each row must be put before, to keep the file's order within its day. By the row's index.

    A row that was imported before is moved only if it is a gain that the file now puts ahead of a loss.
    """
    days: dict[NameAndDate, list[int]] = defaultdict(list)
    for index, row in enumerate(table.rows if kept else ()):
        if (day := row.date or given_date) and not table.is_roster:
            days[row.who, day].append(index)
    found = {}
    for (_, day), indexes in days.items():
        losses = [index for index in indexes if min(table.rows[index].amounts.values(), default=0) < 0]
        following: Entry | None = None
        for index in reversed(indexes) if len(indexes) > 1 and (losses or set(indexes).difference(kept)) else ():
            entry = _standing(campaign, kept[index]) if index in kept else None
            if entry and entry.date == day and not (following and following.position < entry.position):
                following = entry
            elif following:
                pays_for_a_loss = losses and index < losses[-1] and max(table.rows[index].amounts.values()) > 0
                if index not in kept or (pays_for_a_loss and entry and entry.seq == kept[index].seq):
                    found[index] = following.seq
    return found


def _standing(campaign: Campaign, row: EarlierRow) -> Entry | None:
    entry = campaign.entry(row.seq)
    return campaign.timeline(entry.stream).standing_for(entry)
