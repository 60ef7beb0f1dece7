"""The questions that stop an import: new rows that may have been recorded already. Only the GM can say."""

from collections import defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from datetime import date
from itertools import islice

from ledger.entry import end_of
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
# For each earlier row, the number of the new row that may be the same.
Lookalikes = dict[EarlierRow, int]
ON = Input(Circumstances, "on", unfilled("DATE"))


def _lookalikes(
    new: Iterable[TableRow],
    keys_of: Callable[[TableRow], Iterable[Hashable]],
    earlier: Iterable[tuple[Hashable, EarlierRow]],
) -> Lookalikes:
    """Pairs each earlier row with the first new row that has one of its keys."""
    by_key, found = defaultdict[Hashable, list[EarlierRow]](list), Lookalikes()
    for key, old in earlier:
        by_key[key].append(old)
    for row in new if by_key else ():
        for old in (old for key in keys_of(row) for old in by_key.pop(key, ())):
            found.setdefault(old, row.number)
    return found


def _listed(lookalikes: Lookalikes) -> Iterator[Words]:
    for old, number in islice(lookalikes.items(), MOST_LISTED):
        imported = "which an earlier release imported" if old.edition < EDITION else "imported"
        yield (f"Row {number} may be entry {old.seq} ({old.date}), {imported} from {old.file}.",)
    if len(lookalikes) > MOST_LISTED:
        yield (f"There are {len(lookalikes) - MOST_LISTED:,} more such entries.",)


def about_other_tables(
    campaign: Campaign,
    new: Sequence[TableRow],
    others: Sequence[EarlierRow],
    overlapping: Set[EarlierTable],
    given_date: date | None,
) -> Iterator[Words]:
    """Asks about an unfamiliar file's rows that have the date, character and gains of another table's.

    If the file already shares rows with that table, the date and character are enough.
    """

    def keys_of(row: TableRow) -> list[Hashable]:
        share = frozenset((unit, amount // len(row.who)) for unit, amount in row.amounts.items())
        return [(stream, row.date or given_date, gains) for stream in row.who for gains in (None, share)]

    days = {row.date or given_date for row in new}
    olds = {old.seq: old for old in others if old.edition == EDITION and old.date in days}
    filed = (
        ((stream, old.date, None if old.table in overlapping else frozenset(gains_of(entry).items())), old)
        for stream in ({stream for row in new for stream in row.who} if olds else ())
        for entry in campaign.foldable(stream).entries
        if (old := olds.get(entry.seq))
    )
    if lookalikes := _lookalikes(new, keys_of, filed):
        yield from _listed(lookalikes)
        yield "If this is that table, give the file that name again. If it is another, give ", NEW_TABLE, "."


class ReleasedRows:
    """The rows that an earlier release imported, and that look new now because it read them differently.

    A new row may be one of them if it has its date and character, or its gains and a date that could be misread.
    """

    def __init__(
        self,
        campaign: Campaign,
        table: Table,
        earlier: Sequence[EarlierRow],
        known: Mapping[int, EarlierRow],
        given_date: date | None,
        is_familiar: bool,
    ) -> None:
        released = [row for row in earlier if row.edition < EDITION]
        new = [row for index, row in enumerate(table.rows if released else ()) if index not in known]
        # A familiar file reports an undated row as missing, so its gains need not be compared.
        no_date = [] if is_familiar else [None]

        def keys_of(row: TableRow) -> Iterator[Key]:
            yield from ((stream, row.date or given_date) for stream in row.who)
            gains = digest_of_gain(row.who, row.amounts, None, None)
            yield from ((gains, day) for day in (row.date, *row.dates_elsewhere, *no_date))

        days = {day for row in new for day in (row.date or given_date, *row.dates_elsewhere, *no_date)}
        filed = ((key, old) for old in released for key in _released_keys(campaign, old, days))
        self._lookalikes, claimed = _lookalikes(new, keys_of, filed), set(known.values())
        # The lookalikes that no row of the file matches exactly.
        self.misread = [old for old in self._lookalikes if old not in claimed]
        self._tables = set() if is_familiar else {old.table for old in self.misread}
        # An unfamiliar file may be an earlier table under a new name. An update replaces its rows, if only one fits.
        self.adopted = self.misread if len(self._tables) == 1 else []

    def questions(self, is_update: bool, asked_about: Container[EarlierRow]) -> Iterator[Words]:
        lookalikes = {old: number for old, number in self._lookalikes.items() if old not in asked_about}
        if not lookalikes or (is_update and len(self._tables) < 2):
            return
        yield from _listed(lookalikes)
        if not self._tables:
            yield "Void any entry that is the same thing. Then give ", UPDATE, " to record these rows."
            return
        replace = ("If they are the same, give ", UPDATE, " to replace those entries.")
        same = replace if self.adopted else ("If this file is one of those, give it that name again.",)
        yield *same, " If its rows are all new, give ", AGAIN, "."


def _released_keys(campaign: Campaign, old: EarlierRow, days: set[date | None]) -> Iterator[Key]:
    """That release may have missed its date, put it in another time zone, or swapped its day and month."""
    own = {old.date} if old.had_date else {old.date, None}
    swapped = {old.date.replace(month=old.date.day, day=old.date.month)} if old.date.day <= 12 else set()
    possible = {old.date, *swapped} if old.had_date else {None} if old.edition == 1 else set()
    if days & (own | possible):
        streams = streams_of(campaign, old)
        gains = digest_of_gain(streams, gains_of(campaign.entry(old.seq)), None, None)
        yield from ((stream, day) for stream in streams for day in own)
        yield from ((gains, day) for day in possible)


def about_undated_copies(new: Sequence[TableRow], others: Sequence[EarlierRow]) -> Iterator[Words]:
    twins = {old.digest: old for old in others}
    for row in new:
        if not row.date and (twin := twins.get(row.digest)):
            yield (
                f"Row {row.number} has no date and equals entry {twin.seq}, imported from {twin.file}. "
                "Say when it happened with ",
                ON,
                f": {twin.date} if it is that same award.",
            )


def about_changed_dates(new: Sequence[TableRow], left: Sequence[EarlierRow], last_known: date) -> Iterator[Words]:
    """Asks about a new row that equals a dropped one but for its date. The GM may have moved the first row later."""
    olds = {old.digest: old for old in left}
    for row in new:
        if row.date and row.date <= last_known and (old := olds.get(row.digest)):
            yield (
                f"Row {row.number} differs from entry {old.seq} ({old.date}) only in its date. If you changed that, ",
                Void([old.seq]),
                " first. If both happened, give the row a note that tells them apart.",
            )


def about_lost_dates(campaign: Campaign, new: Sequence[TableRow], removed: Sequence[EarlierRow]) -> Iterator[Words]:
    """Asks for a date if an undated row may be an edited one, which would otherwise move to today."""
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
    """Asks whether the table holds totals, which importing would double.

    It may, if it has no dates, one row for each character, and amounts that they already have some of.
    """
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
