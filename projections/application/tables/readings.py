"""What the GM has said about how to read each table, which holds until they say otherwise."""

from typing import NamedTuple

from ledger.events.tables import TABLE_STREAM, Reading, TableImported
from projections.application.tables.earlier import download_name, earlier_rows
from projections.application.tables.matching import Matching
from projections.application.tables.table import Table
from projections.basics.names import match
from projections.engine.campaign import Campaign


class EarlierReading(NamedTuple):
    reading: Reading
    contents: str
    # Each file that was read in this way, and whether the GM named a character for it.
    files: list[tuple[str, bool]]

    def was_called(self, file: str, has_owner: bool) -> bool:
        """Whether one of its files had this name, with or without a sheet's name after it."""
        name = download_name(file)
        return any(f"{download_name(each)},".startswith(f"{name},") for each, own in self.files if own == has_owner)


def of_earlier_tables(campaign: Campaign) -> list[EarlierReading]:
    """The readings of earlier imports, newest first. Imports with no options are left out."""
    found: list[EarlierReading] = []
    events = (entry.event for entry in campaign.timeline(TABLE_STREAM).standing)
    last = {(each.file, each.owner, each.contents): each for each in events if isinstance(each, TableImported)}
    for receipt in reversed(last.values()):
        if receipt.reading != Reading():
            same = next((each for each in found if each[:2] == (receipt.reading, receipt.contents)), None)
            if same is None:
                found.append(same := EarlierReading(receipt.reading, receipt.contents, []))
            same.files.append((receipt.file, receipt.owner is not None))
    return found


def last_reading_of(campaign: Campaign, table: Table) -> Reading | None:
    """If the table was imported before, the reading that it last had."""
    matching = Matching(table, earlier_rows(campaign, table.contents), lambda row: True, None, is_new=False)
    return matching.same_tables[0].reading if matching.same_tables else None


def not_overridden(earlier: Reading, given: Reading) -> Reading:
    """The earlier reading, without the options that are now given again."""
    return Reading(
        {header: meaning for header, meaning in earlier.columns.items() if not match(header, given.columns)},
        None if given.date_order else earlier.date_order,
        None if given.grid else earlier.grid,
        None if given.game else earlier.game,
        earlier.split if given.split is None else None,
    )


def joined(kept: Reading, given: Reading) -> Reading:
    return Reading(
        {**kept.columns, **given.columns},
        given.date_order or kept.date_order,
        given.grid or kept.grid,
        given.game or kept.game,
        given.split or kept.split or None,
    )
