"""A table that has been read, and what each of its rows asks to be recorded."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from datetime import date
from hashlib import sha256
from typing import NamedTuple

from attrs import frozen

from ledger.errors import Word, Words
from ledger.events.tables import Reading
from projections.basics.advice import Command, Input
from projections.basics.names import key_of

# A digest of what a row says, and its date if it has one.
Key = tuple[str, date | None]


class TableRow(NamedTuple):
    number: int
    # The dates that it would have got in other time zones than this computer's.
    dates_elsewhere: Sequence[date]
    date: date | None
    # None where the table has no such column.
    note: str | None
    gm_note: str | None
    # Of what the row says, apart from its date.
    digest: str
    # The streams of those whom it is about, as far as they are in the campaign yet.
    who: tuple[str, ...]
    command: Command
    # What it adds to each one's running totals.
    amounts: Mapping[str, int]


class Table(NamedTuple):
    file: str
    contents: str
    # A character joins only once, so a roster's row is the same row in any file and on any date.
    is_roster: bool
    # The stream of the character whose own log it is.
    owner: str | None
    # In the order that they happened.
    rows: Sequence[TableRow]
    # By row number: why it could not be read.
    problems: Mapping[int, Words]
    # The streams of those whom such rows seem to be about.
    in_doubt: Set[str]
    reading: Reading
    # A column is marked as added or subtracted, so its numbers are changes.
    has_signs: bool


@frozen
class ImportTable(Command):
    table: Table
    # What the GM has said about a table that may have been imported before.
    again: bool = False
    update: bool = False
    new_table: bool = False
    # Whether the file is all of its table, which asks for an update, or leaves out the earlier rows on purpose.
    whole: bool = False
    partial: bool = False
    # How the table was read, and the way to compare it with the ledger if it turns out to hold totals.
    report: Sequence[Words] = ()
    comparing: Word = ""
    # Passes on the rows to record, so that an interface can show how far it has got.
    progress: Callable[[Sequence[int]], Iterable[int]] = iter

    @property
    def updates(self) -> bool:
        return self.update or (self.whole and not self.new_table)


AGAIN = Input(ImportTable, "again")
UPDATE = Input(ImportTable, "update")
NEW_TABLE = Input(ImportTable, "new_table")
WHOLE = Input(ImportTable, "whole")
PARTIAL = Input(ImportTable, "partial")


def digest_of_gain(party: Sequence[str], gains: Mapping[str, int], note: str | None, gm_note: str | None) -> str:
    """What a row of awards or loot is known by. Digests are stored, so this must never change."""
    gained = sorted([f"{amount} {name}" for name, amount in gains.items() if amount])
    # No cell may hold a NUL.
    facts = "\0".join([key_of(note or ""), key_of(gm_note or ""), *party, *gained])
    return sha256(facts.encode()).hexdigest()[:20]
