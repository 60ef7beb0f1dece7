"""New rows that may be old ones in another file, on another day or with no day. Only the GM can say."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence, Set
from datetime import date

from ledger.entry import AnyEntry, end_of
from ledger.errors import Word, Words
from ledger.events.tables import EDITION
from projections.application.tables.earlier import EarlierRow, EarlierTable, gains_of, streams_of
from projections.application.tables.table import (
    AGAIN,
    NEW_TABLE,
    UPDATE,
    Key,
    Table,
    TableRow,
    digest_of_gain,
)
from projections.basics.advice import Input, unfilled
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Circumstances
from projections.engine.commands import Void
from projections.engine.situation import Situation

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


def about_totals(situation: Situation, table: Table, comparing: Word) -> Iterator[Words]:
    """The question to ask if it is undated, has a row for each character, and they already have some of it."""
    streams = {row.who[0] for row in table.rows if len(row.who) == 1 and not row.date}
    if table.is_roster or table.has_signs or len(streams) < len(table.rows):
        return
    campaign, has_some = situation.campaign, False
    for row in table.rows:
        character = situation.cursors.character_at(campaign, row.who[0], end_of(campaign.reading_date))
        for counter in character.game.counters:
            amount = row.amounts.get(counter.key, 0)
            if amount < 0 and not counter.may_be_negative:
                return
            has_some |= bool(amount and character.total(counter.name))
    if has_some:
        yield (
            "With no dates and a row for each character, these could be new awards, or the totals that they already "
            "have. If they are totals, compare them with the ledger: ",
            comparing,
            "\nIf they are new awards, give ",
            AGAIN,
            ".",
        )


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
