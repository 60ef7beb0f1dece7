"""The tables that were imported before, rebuilt from their receipts."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from attrs import define, field

from ledger.entry import Foldable
from ledger.events.holdings import Awarded
from ledger.events.tables import TABLE_STREAM, Reading, RecordedRow, TableImported
from projections.application.tables.table import digest_of_gain
from projections.engine.campaign import Campaign

# As in "xp (1).csv", "xp - Copy.csv" and "Copy of xp.csv". A sheet's name may follow.
SECOND_COPY = re.compile(r"^copy of |( ?\([0-9]{1,3}\)|( -)? copy( [0-9]{1,3})?){1,9}(?=\.\w+(,|$))")


def download_name(file: str) -> str:
    return SECOND_COPY.sub("", file.casefold())


@define(eq=False)
class EarlierTable:
    owner: str | None
    # The GM said that it is a new table, however like an earlier one it looks.
    is_declared_new: bool
    # Its file names, each with the last receipt under that name.
    files: dict[str, int] = field(factory=dict)
    size: int = 0
    reading: Reading = field(factory=Reading)
    is_partial: bool = False


@define(eq=False)
class EarlierRow:
    digest: str
    date: date
    had_date: bool
    # The first entry that it became.
    seq: int
    file: str
    table: EarlierTable
    edition: int


def earlier_rows(campaign: Campaign, contents: str) -> list[EarlierRow]:
    """The rows imported so far, oldest first, without those that an update has replaced or voided."""
    rows: dict[int, EarlierRow] = {}
    named: dict[tuple[str, str | None], EarlierTable] = {}
    for entry in campaign.timeline(TABLE_STREAM).standing:
        receipt = entry.event
        if not isinstance(receipt, TableImported) or receipt.contents != contents:
            continue
        name = receipt.file, receipt.owner
        continued = None if receipt.again else named.get((receipt.same_as or receipt.file, receipt.owner))
        if name in named:
            del named[name].files[receipt.file]
        table = named[name] = continued or EarlierTable(receipt.owner, receipt.again)
        table.files[receipt.file], table.reading = entry.seq, receipt.reading
        table.is_partial = receipt.is_partial if receipt.edition > 2 else table.is_partial or bool(receipt.outside)
        for seq in rows.keys() & receipt.dropped:
            rows.pop(seq).table.size -= 1
        recorded = _as_recorded(campaign, receipt.rows) if receipt.edition == 1 else receipt.rows
        rows.update((row.seq, EarlierRow(*row, receipt.file, table, receipt.edition)) for row in recorded)
        table.size += len(receipt.rows)
    return list(rows.values())


def _as_recorded(campaign: Campaign, rows: Sequence[RecordedRow]) -> Iterator[RecordedRow]:
    """Edition 1 made an award's digest in another way, so the digest is made again from the row's entry."""
    entries = {entry.seq: entry for entry in campaign.log.between(rows[0].seq, rows[-1].seq)} if rows else {}
    for row in rows:
        if gains := gains_of(entry := entries[row.seq]):
            row = row._replace(digest=digest_of_gain([entry.stream], gains, entry.note, entry.gm_note))
        yield row


def gains_of(entry: Foldable) -> dict[str, int]:
    gains = entry.event.amounts if isinstance(entry.event, Awarded) else {}
    return {unit.lower(): amount for unit, amount in gains.items()}


def streams_of(campaign: Campaign, row: EarlierRow) -> tuple[str, ...]:
    return tuple(sorted({entry.stream for entry in campaign.log.command(row.seq)}))
