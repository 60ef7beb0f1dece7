"""New rows that may be old ones in another file, on another day or with no day. Only the GM can say."""

from collections.abc import Iterator, Sequence, Set
from datetime import date

from ledger.entry import AnyEntry
from ledger.errors import Words
from ledger.events.tables import EDITION
from projections.application.tables.earlier import EarlierRow, EarlierTable, gains_of, streams_of
from projections.application.tables.table import NEW_TABLE, TableRow
from projections.basics.advice import Input, unfilled
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.commands import Void

MOST_LISTED = 30
ON = Input(Circumstances, "on", unfilled("DATE"))


def about_lookalikes(
    campaign: Campaign,
    new: Sequence[TableRow],
    others: Sequence[EarlierRow],
    overlapping: Set[EarlierTable],
    given_date: date | None,
) -> Iterator[Words]:
    """A strange file's row may be another table's, if it has that one's date and character.

    The gains must be the same too, unless the file has other rows of that table.
    """
    days = {row.date or given_date for row in new}
    olds = {old.seq: old for old in others if old.edition == EDITION and old.date in days}
    streams = {stream for row in new for stream in row.who} if olds else ()
    filed: dict[tuple[str, date | None, object], EarlierRow] = {}
    for entry in (entry for stream in streams for entry in campaign.bare_timeline(stream).entries):
        if old := olds.get(entry.seq):
            filed[entry.stream, old.date, None if old.table in overlapping else _gained_by(entry)] = old
    pairs = {
        old: row.number
        for row in (new if filed else ())
        for stream in row.who
        for gains in (None, _share_of(row))
        if (old := filed.get((stream, row.date or given_date, gains)))
    }
    for old, number in list(pairs.items())[:MOST_LISTED]:
        yield (f"Row {number} may be entry {old.seq} ({old.date}), imported from {old.file}.",)
    if pairs:
        yield "If this is that table, give the file that name again. If it is another, give ", NEW_TABLE, "."


def _gained_by(entry: AnyEntry) -> frozenset[tuple[str, int]]:
    return frozenset(gains_of(entry).items())


def _share_of(row: TableRow) -> frozenset[tuple[str, int]]:
    return frozenset((unit, amount // len(row.who)) for unit, amount in row.amounts.items())


def about_twins(new: Sequence[TableRow], others: Sequence[EarlierRow]) -> Iterator[Words]:
    twins = {old.digest: old for old in others}
    for row in new:
        if not row.date and (twin := twins.get(row.digest)):
            yield (
                f"Row {row.number} has no date and equals entry {twin.seq}, imported from {twin.file}. "
                "Say when it happened with ",
                ON,
                f": {twin.date} if it is that same award.",
            )


def about_moves(new: Sequence[TableRow], left: Sequence[EarlierRow], last_known: date) -> Iterator[Words]:
    """A first row that is given a later date looks like one that has aged out, and a new one among the old."""
    olds = {old.digest: old for old in left}
    for row in new:
        if row.date and row.date <= last_known and (old := olds.get(row.digest)):
            yield (
                f"Row {row.number} differs from entry {old.seq} ({old.date}) only in its date. If you changed that, ",
                Void([old.seq]),
                " first. If both happened, give the row a note that tells them apart.",
            )


def about_lost_dates(campaign: Campaign, new: Sequence[TableRow], removed: Sequence[EarlierRow]) -> Iterator[Words]:
    """An edited row with no date would leave its day for today."""
    undated = {row.who: row.number for row in new if not row.date}
    for old in removed if undated else ():
        if old.date != campaign.reading_date and (number := undated.get(streams_of(campaign, old))):
            yield (
                f"Row {number} has no date, and may be entry {old.seq}, edited. Say when the new rows happened with ",
                ON,
                f": {old.date} to keep that entry's day.",
            )
            return
