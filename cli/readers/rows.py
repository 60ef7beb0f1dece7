"""What each kind of table row asks to be recorded."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial

from attrs import asdict

from cli.invocation.options import whole
from cli.readers import row_order
from cli.readers.importable import counters_of
from cli.readers.numbers import read_number
from cli.readers.recipients import one_called, recipients
from cli.readers.rosters import Choices, Newcomer, Roster
from cli.readers.shapes import AWARDS, GRID, LOOT
from cli.readers.tables import Row, TableReader
from cli.readers.times import Moment
from cli.readers.unread_columns import BLANKS
from ledger.advice import Words
from ledger.chain import digest
from ledger.errors import InputError
from projections.campaign.directory import Directory, Listing
from projections.games.academy import armory, awards
from projections.games.academy.events import Awarded, Granted
from projections.games.academy.game import GAME
from projections.games.game import game_of
from projections.recording.draft import Draft
from projections.recording.tables.table import Key, Table, TableRow
from projections.rules import limits
from projections.words.names import key_of
from projections.words.wording import counted

Party = Sequence[Listing]


class RowReader:
    def __init__(
        self, table: TableReader, directory: Directory, roster: Roster | None, owner: str | None, choices: Choices
    ) -> None:
        self._table = table
        self._directory = directory
        self._roster = roster
        self._owner = one_called(owner, directory) if owner else None
        self._choices = choices
        self._recipients = cache(partial(recipients, directory=directory))
        self.notices: list[str] = []

    def read(self) -> Table:
        shape, problems = self._table.layout.shape, dict[int, Words]()
        read_row = {AWARDS: self._awards, GRID: self._shares, LOOT: self._loot}.get(shape.contents, self._newcomer)
        moments, asked = [], []
        for row in self._table.rows:
            try:
                row.require_aligned()
                if found := list(read_row(row)):
                    moments.append(row.moment())
                    asked.append(found)
                else:
                    self._table.skip(row.number, "no item" if shape.contents == LOOT else "no amount")
            except InputError as error:
                problems[row.number] = error.words
        rows = [each for index in self._order(moments) for each in asked[index]]
        contents = AWARDS if shape.contents == GRID else shape.contents
        owner = self._owner.stream if self._owner else None
        return Table(self._table.source, contents, shape.is_roster, owner, rows, problems)

    def _order(self, moments: Sequence[Moment | None]) -> Sequence[int]:
        if moved := sum(moment.day != moment.day_as_written for moment in moments if moment):
            self.notices.append(f"Your time zone moved {counted(moved, 'row')} to another day than the file gives.")
        if self._roster:
            return range(len(moments))
        if from_the_bottom := row_order.runs_newest_first(moments):
            self.notices.append("It runs newest first, so it was read from the bottom.")
        return row_order.in_order(moments, from_the_bottom)

    def _parties(self, row: Row) -> Sequence[Party]:
        """Each gains it alone, unless they split it."""
        if self._owner and not row.optional("name", str):
            return [[self._owner]]
        named = row.required("name", self._recipients)
        return [named] if self._choices.split else [[each] for each in named]

    def _awards(self, row: Row) -> Iterator[TableRow]:
        names = self._table.layout.shape.amounts
        if amounts := {name: amount for name in names if (amount := row.amount(name)) is not None}:
            yield from (_award(row, party, amounts) for party in self._parties(row))

    def _shares(self, row: Row) -> Iterator[TableRow]:
        for column, name in self._table.layout.characters.items():
            if (amount := row.cell(column, read_number)) is not None:
                yield _award(row, [one_called(name, self._directory)], {self._choices.grid_amount: amount})

    def _loot(self, row: Row) -> Iterator[TableRow]:
        quantity = row.optional("quantity", whole(0))
        if quantity == 0 or not (quantity or row.optional("item", str)):
            return
        item = row.required("item", limits.checked_name)
        for party in self._parties(row):
            share, left_over = divmod(quantity or 1, len(party))
            if left_over:
                raise InputError(
                    f"{quantity or 1:,} cannot be split evenly among {len(party)}. Give each their own row."
                )
            for holder in party:
                facts = _digest(row, holder.stream, key_of(item), share)
                yield _asking(row, facts, [holder], partial(_grant, holder.name, item, share), list, {})

    def _newcomer(self, row: Row) -> Iterator[TableRow]:
        assert self._roster
        read, choices = self._roster.read, self._choices
        newcomer, name = read(row, choices), key_of(row.required("name", str))
        namesakes = [each for each in self._directory.ever_called(name) if name in map(key_of, each.names)]

        def first_edition_keys() -> list[Key]:
            with suppress(InputError):
                return _first_edition_keys(row, _roster_digest(read(_as_first_read(row), choices)))
            return []

        yield _asking(row, _roster_digest(newcomer), namesakes[:1], newcomer.decide, first_edition_keys, {})


def _grant(name: str, item: str, quantity: int, draft: Draft) -> None:
    found = draft.character(name, GAME)
    draft.add(found.stream, Granted(armory.any_item(found, item, False), quantity))


def _award(row: Row, party: Party, amounts: Mapping[str, int]) -> TableRow:
    def decide(draft: Draft) -> None:
        for each in party:
            GAME.require_own(each.stream, each.name)
            draft.add(each.stream, awards.split(Awarded(**amounts), len(party))[0])

    def first_edition_keys() -> list[Key]:
        stream = party[0].stream
        in_order = [amounts.get(name, 0) for name in counters_of(game_of(stream))]
        return _first_edition_keys(row, _digest(_as_first_read(row), stream, *in_order)) if len(party) == 1 else []

    facts = _digest(row, sorted(each.stream for each in party), sorted(each for each in amounts.items() if each[1]))
    return _asking(row, facts, party, decide, first_edition_keys, amounts)


def _asking(
    row: Row,
    facts: str,
    party: Party,
    decide: Callable[[Draft], None],
    first_edition_keys: Callable[[], Sequence[Key]],
    amounts: Mapping[str, int],
) -> TableRow:
    moment, who = row.moment(), tuple(each.stream for each in party)
    day = moment.day if moment else None
    return TableRow(
        row.number, facts, day, row.note("note"), row.note("gm-note"), who, decide, first_edition_keys, amounts
    )


def _digest(row: Row, *facts: object) -> str:
    return digest((*facts, key_of(row.note("note") or ""), key_of(row.note("gm-note") or "")))[:20]


def _roster_digest(newcomer: Newcomer) -> str:
    """Digests are stored, so only filled-in fields count: adding a field later must not change them."""
    filled = sorted((key, value) for key, value in asdict(newcomer.facts).items() if value)
    return digest(tuple(key_of(f"{key} {value}") for key, value in filled))[:20]


def _as_first_read(row: Row) -> Row:
    """Receipts of the first edition knew no merged cells, and took a dash or N/A for a blank anywhere."""
    return row._replace(cells=["" if cell in BLANKS else cell for cell in row.written])


def _first_edition_keys(row: Row, facts: str) -> list[Key]:
    """They knew no time zones either, nor a date under a header that only stands in for one."""
    moment = row.moment()
    was_undated = not moment or "date" in row.table.layout.stood_in or row.cells != row.written
    return [*([(facts, moment.day_as_written)] if moment else ()), *([(facts, None)] if was_undated else ())]
