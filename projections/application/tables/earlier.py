"""The tables that were imported before, as their receipts tell them."""

import re
from datetime import date

from attrs import define, field

from ledger.events.tables import TABLE_STREAM, Reading, TableImported
from projections.engine.campaign import Campaign

# As in "xp (1).csv", "xp - Copy.csv" and "Copy of xp.csv". A sheet's name may follow.
SECOND_COPY = re.compile(r"^copy of |( ?\([0-9]{1,3}\)|( -)? copy( [0-9]{1,3})?){1,9}(?=\.\w+(,|$))")


def download_name(file: str) -> str:
    return SECOND_COPY.sub("", file.casefold())


@define(eq=False)
class EarlierTable:
    owner: str | None
    # The GM said that it is no earlier table, however alike they are.
    is_apart: bool
    # Each name that it has had and still holds, with the last receipt under that name.
    files: dict[str, int] = field(factory=dict)
    size: int = 0
    reading: Reading = field(factory=Reading)


@define(eq=False)
class EarlierRow:
    digest: str
    date: date
    had_date: bool
    # Of its first entry.
    seq: int
    file: str
    table: EarlierTable
    is_first_edition: bool
    # An update found it outside the file's dates, so the file need not hold it.
    is_outside: bool = False


def earlier_rows(campaign: Campaign, contents: str) -> list[EarlierRow]:
    """Oldest first, without those that an update has replaced or voided."""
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
        for seq in rows.keys() & receipt.dropped:
            rows.pop(seq).table.size -= 1
        for seq in rows.keys() & receipt.outside:
            rows[seq].is_outside = True
        rows.update((row.seq, EarlierRow(*row, receipt.file, table, receipt.edition == 1)) for row in receipt.rows)
        table.size += len(receipt.rows)
    return list(rows.values())
