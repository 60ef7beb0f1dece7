"""Rows are known by how they were read, so one that an earlier release read differently looks new."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from datetime import date

from ledger.errors import Words
from ledger.events.tables import EDITION
from projections.application.tables.doubts import MOST_LISTED
from projections.application.tables.earlier import EarlierRow, EarlierTable, gains_of, streams_of
from projections.application.tables.table import (
    AGAIN,
    UPDATE,
    Key,
    Table,
    digest_of_gain,
)
from projections.engine.campaign import Campaign


class Suspects:
    """The rows of earlier releases that new rows may be: of their date and character, or misdated with their gains."""

    def __init__(
        self,
        campaign: Campaign,
        table: Table,
        earlier: Sequence[EarlierRow],
        known: Mapping[int, EarlierRow],
        given_date: date | None,
        own: Sequence[EarlierTable],
    ) -> None:
        released = [row for row in earlier if row.edition < EDITION]
        new = [row for index, row in enumerate(table.rows if released else ()) if index not in known]
        # A familiar file shows an undated row as missing, and its later rows may well have the same gains.
        missed = [] if own else [None]
        days = {day for row in new for day in (row.date or given_date, *row.dates_elsewhere, *missed)}
        filed: dict[Key, list[EarlierRow]] = defaultdict(list)
        for old in released:
            for key in _keys_of(campaign, old, days):
                filed[key].append(old)
        self._first_row: dict[EarlierRow, int] = {}
        for row in new if filed else ():
            gains = digest_of_gain(row.who, row.amounts, None, None)
            keys: list[Key] = [(stream, row.date or given_date) for stream in row.who]
            for key in [*keys, *((gains, day) for day in (row.date, *row.dates_elsewhere, *missed))]:
                self._first_row |= {old: row.number for old in filed.pop(key, ()) if old not in self._first_row}
        claimed = set(known.values())
        # Those that the file does not hold as they were read.
        self.misread = [old for old in self._first_row if old not in claimed]
        self._sources = set() if own else {old.table for old in self.misread}
        # An unfamiliar file may be one earlier table under another name. No update chooses between two.
        self.adopted = self.misread if len(self._sources) == 1 else []

    def questions(self, is_update: bool, asked_about: Container[EarlierRow]) -> Iterator[Words]:
        rows = [(number, old) for old, number in self._first_row.items() if old not in asked_about]
        if not rows or (is_update and len(self._sources) < 2):
            return
        for number, old in rows[:MOST_LISTED]:
            yield (
                f"Row {number} may be entry {old.seq} ({old.date}), which an earlier release imported from {old.file}.",
            )
        if len(rows) > MOST_LISTED:
            yield (f"There are {len(rows) - MOST_LISTED:,} more such entries.",)
        if not self._sources:
            yield "Void any entry that is the same thing. Then give ", UPDATE, " to record these rows."
            return
        replace = ("If they are the same, give ", UPDATE, " to replace those entries.")
        same = replace if self.adopted else ("If this file is one of those, give it that name again.",)
        yield *same, " If its rows are all new, give ", AGAIN, "."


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
