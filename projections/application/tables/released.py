"""Rows are known by how they were read, so one that an earlier release read differently looks new."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import date

from ledger.errors import Words
from ledger.events.tables import EDITION
from projections.application.tables.earlier import EarlierRow, gains_of, streams_of
from projections.application.tables.table import ImportTable, Key, Table, digest_of_gain
from projections.basics.advice import Input
from projections.engine.campaign import Campaign

# By the index of a new row: the rows of earlier releases that it may be.
Suspects = Mapping[int, Sequence[EarlierRow]]


def suspects_of(
    campaign: Campaign,
    table: Table,
    earlier: Sequence[EarlierRow],
    known: Container[int],
    given_date: date | None,
    is_familiar: bool,
) -> Suspects:
    """Those of its date and character, and those with its gains that may have been given another date."""
    new = {index: row for index, row in enumerate(table.rows) if index not in known}
    # A familiar file shows an undated row as missing, and its later rows may well have the same gains.
    missed = [] if is_familiar else [None]
    days = {day for row in new.values() for day in (row.date or given_date, *row.dates_elsewhere, *missed)}
    filed: dict[Key, list[EarlierRow]] = defaultdict(list)
    for old in (each for each in earlier if each.edition < EDITION):
        for key in _keys_of(campaign, old, days):
            filed[key].append(old)
    suspects = {}
    for index, row in new.items() if filed else ():
        gains = digest_of_gain(row.who, row.amounts, None, None)
        keys: list[Key] = [(stream, row.date or given_date) for stream in row.who]
        keys += [(gains, day) for day in (row.date, *row.dates_elsewhere, *missed)]
        if found := [old for key in keys for old in filed.get(key, ())]:
            suspects[index] = list(dict.fromkeys(found))
    return suspects


def _keys_of(campaign: Campaign, old: EarlierRow, days: set[date | None]) -> Iterator[Key]:
    """Its date may have been missed, put in another time zone, or read with the day for the month."""
    own = {old.date} if old.had_date else {old.date, None}
    swapped = {old.date.replace(month=old.date.day, day=old.date.month)} if old.date.day <= 12 else set()
    possible = {old.date, *swapped} if old.had_date else {None} if old.edition == 1 else set()
    if days & (own | possible):
        streams = streams_of(campaign, old)
        gains = digest_of_gain(streams, gains_of(campaign.entry(old.seq)), None, None)
        yield from ((stream, day) for stream in streams for day in own)
        yield from ((gains, day) for day in possible)


def suspicion(number: int, old: EarlierRow) -> Words:
    return (f"Row {number} may be entry {old.seq} ({old.date}), which an earlier release imported from {old.file}.",)


def ways_on(files: Sequence[str], is_familiar: bool) -> Words:
    """`files` are those that the suspects came from, apart from any that this file still holds as they were."""
    if is_familiar or not files:
        return (
            "Void any entry that is the same thing. Then give ",
            Input(ImportTable, "update"),
            " to record these rows.",
        )
    if len(files) > 1:
        same: Words = ("If this file is one of those, give it that name again.",)
    else:
        same = ("If they are the same rows, give ", Input(ImportTable, "update"), " to replace those entries.")
    return *same, " If these rows are all new, give ", Input(ImportTable, "again"), "."
