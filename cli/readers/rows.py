"""Turning a table's rows into commands, in the order in which they happened."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import cache, partial
from itertools import pairwise
from typing import NamedTuple

from cli.invocation.options import whole
from cli.readers.dates import DayAndTime
from cli.readers.recipients import BETWEEN_NAMES, one_called, recipients
from cli.readers.rosters import Choices, Roster
from cli.readers.shapes import AWARDS, GRID, LOOT
from cli.readers.tables import Notes, Row, TableReader
from ledger.errors import InputError, Words
from ledger.events.tables import Reading
from projections.application.tables.loot import AwardRow, HandOver
from projections.application.tables.table import Table, TableRow, digest_of_gain
from projections.basics import limits
from projections.basics.advice import Command
from projections.basics.names import key_of, nearest, words_of
from projections.basics.wording import counted
from projections.engine.directory import Directory

# The streams of the characters who share an award. Usually there is one.
Party = tuple[str, ...]


class RowCommand(NamedTuple):
    """A row gives one of these for each character, or one for all who split it."""

    digest: str
    party: Party
    command: Command
    amounts: Mapping[str, int] = {}


class RowReader:
    def __init__(
        self, table: TableReader, directory: Directory, roster: Roster | None, owner: str | None, choices: Choices
    ) -> None:
        self._table = table
        self._directory = directory
        self._roster = roster
        self._owner = one_called(owner, directory).stream if owner else None
        self._choices = choices
        self._amounts = [name for name in table.layout.shape.amounts if name in table.layout.fields]
        # A long log repeats its names and its amounts, so each is read once.
        self._parties_named = cache(partial(_parties_named, directory=directory, split=choices.split))
        self._amount_columns = [column for name in self._amounts for column in table.layout.fields[name]]
        self._amounts_read: dict[tuple[str, ...], Mapping[str, int]] = {}
        self.notices: list[str] = []

    def read(self, reading: Reading) -> Table:
        shape, problems = self._table.layout.shape, dict[int, Words]()
        commands_of = {AWARDS: self._awards, GRID: self._grid_awards, LOOT: self._loot}.get(
            shape.contents, self._newcomer
        )
        moments, asked, in_doubt = [], [], set[str]()
        for row in self._table.rows:
            try:
                row.require_aligned()
                note, gm_note = notes = row.notes()
                if not (commands := list(commands_of(row, notes))):
                    self._table.skip(row.number, "no item" if shape.contents == LOOT else "no amount")
                    continue
                moments.append(moment := row.moment())
                day, elsewhere = (moment.day, moment.days_elsewhere) if moment else (None, ())
                asked.append([TableRow(row.number, elsewhere, day, note, gm_note, *each) for each in commands])
            except InputError as error:
                problems[row.number] = error.words
                in_doubt.update(self._likely_characters(row))
        rows = [each for index in self._order(moments) for each in asked[index]]
        contents = AWARDS if shape.contents == GRID else shape.contents
        source, has_signs = self._table.source, bool(self._table.layout.signs)
        return Table(source, contents, shape.is_roster, self._owner, rows, problems, in_doubt, reading, has_signs)

    def _likely_characters(self, row: Row) -> Iterator[str]:
        """Guesses whom an unreadable row is about. Even the name may be misspelled."""
        layout, directory = self._table.layout, self._directory
        cells = [*layout.characters.values(), *(row.cells[column] for column in layout.fields.get("name", ()))]
        words = {word for each in directory.listings.values() for word in words_of(each.name)}
        yield from filter(None, [self._owner])
        for name in (name for cell in cells for name in BETWEEN_NAMES.split(cell[: limits.NAME])[::2]):
            fits = directory.ever_called(name) or directory.ever_called(nearest(name, words) or "")
            yield from (each.stream for each in fits)

    def _order(self, moments: Sequence[DayAndTime | None]) -> Sequence[int]:
        if moved := sum(moment.day != moment.day_as_written for moment in moments if moment):
            self.notices.append(f"Your time zone moved {counted(moved, 'row')} to another day than the file gives.")
        if self._roster:
            return range(len(moments))
        if from_the_bottom := runs_newest_first(moments):
            self.notices.append("It runs newest first, so it was read from the bottom.")
        return in_order(moments, from_the_bottom)

    def _parties(self, row: Row) -> Sequence[Party]:
        if self._owner:
            return row.optional("name", self._parties_named) or [(self._owner,)]
        return row.required("name", self._parties_named)

    def _awards(self, row: Row, notes: Notes) -> list[RowCommand]:
        cells = tuple([row.cells[column] for column in self._amount_columns])
        if (amounts := self._amounts_read.get(cells)) is None:
            amounts = self._amounts_read[cells] = self._amounts_in(row)
        return [_award(party, amounts, notes) for party in self._parties(row)] if amounts else []

    def _amounts_in(self, row: Row) -> Mapping[str, int]:
        filled = {name: amount for name in self._amounts if (amount := row.amount(name)) is not None}
        # Zeros are dropped: in a table for several games, one may be under a counter that this character lacks.
        return {name: amount for name, amount in filled.items() if amount} or dict(list(filled.items())[:1])

    def _grid_awards(self, row: Row, notes: Notes) -> Iterator[RowCommand]:
        for column, name in self._table.layout.characters.items():
            if (amount := row.change(column)) is not None:
                for party in self._parties_named(name):
                    yield _award(party, {self._choices.grid_amount: amount}, notes)

    def _loot(self, row: Row, notes: Notes) -> Iterator[RowCommand]:
        quantity = row.optional("quantity", whole(0))
        if quantity == 0 or not (quantity or row.optional("item", str)):
            return
        item, quantity = row.required("item", limits.checked_name), quantity or 1
        for party in self._parties(row):
            gains = {key_of(item) + f" in {len(party)} shares" * (len(party) > 1): quantity}
            for holder in party:
                name = self._directory.listings[holder].name
                command = HandOver(name, item, quantity, len(party), self._choices.unlisted)
                yield RowCommand(digest_of_gain((holder,), gains, *notes), (holder,), command)

    def _newcomer(self, row: Row, notes: Notes) -> Iterator[RowCommand]:
        assert self._roster
        newcomer, name = self._roster.read(row, self._choices), key_of(row.required("name", str))
        namesakes = [each.stream for each in self._directory.ever_called(name) if name in map(key_of, each.names)]
        yield RowCommand(newcomer.digest, tuple(namesakes[:1]), newcomer.command)


def _parties_named(text: str, directory: Directory, split: bool) -> Sequence[Party]:
    streams = [each.stream for each in recipients(text, directory)]
    return [tuple(sorted(streams))] if split else [(each,) for each in streams]


def _award(party: Party, amounts: Mapping[str, int], notes: Notes) -> RowCommand:
    return RowCommand(digest_of_gain(party, amounts, *notes), party, AwardRow(party, amounts), amounts)


def runs_newest_first(moments: Sequence[DayAndTime | None]) -> bool:
    """Whether most rows are older than the row above. A real log has the odd row out of place."""
    forward = 0
    for earlier, later in pairwise(filter(None, moments)):
        if earlier.day != later.day:
            forward += 1 if earlier.day < later.day else -1
        elif earlier.instant and later.instant and earlier.instant != later.instant:
            forward += 1 if earlier.instant < later.instant else -1
    return forward < 0


def in_order(moments: Sequence[DayAndTime | None], from_the_bottom: bool) -> list[int]:
    """The rows' indexes, oldest first. A row with no time stays after the row of the same day that it follows."""
    indexes = list(range(len(moments)))[:: -1 if from_the_bottom else 1]
    if not any(moment and moment.instant for moment in moments):
        return indexes
    keys, latest = {}, dict[date, float]()
    for index in indexes:
        day = moment.day if (moment := moments[index]) else date.max
        if moment and moment.instant:
            latest[day] = moment.instant.timestamp()
        keys[index] = day, latest.get(day, float("-inf"))
    return sorted(indexes, key=keys.__getitem__)
