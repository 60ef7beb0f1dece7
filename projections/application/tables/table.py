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
    # The dates that it would have in other time zones.
    dates_elsewhere: Sequence[date]
    date: date | None
    # None where the table has no such column.
    note: str | None
    gm_note: str | None
    # A digest of what the row says, apart from its date.
    digest: str
    # The streams of the characters whom it is about. Empty for one who has not joined yet.
    who: tuple[str, ...]
    command: Command
    # What it adds to their running totals.
    amounts: Mapping[str, int]


class Table(NamedTuple):
    file: str
    contents: str
    # A character joins only once, so a roster's row is the same row in any file and on any date.
    is_roster: bool
    # The stream of the character whom the GM named for the whole table.
    owner: str | None
    # In the order that they happened.
    rows: Sequence[TableRow]
    # Why each unreadable row could not be read, by its number.
    problems: Mapping[int, Words]
    # The streams of the characters whom the unreadable rows seem to be about.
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
    # The file is the whole table, which implies an update. Or it leaves out the earlier rows on purpose.
    whole: bool = False
    partial: bool = False
    # How the table was read, and the command that compares it with the ledger, in case it holds totals.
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
    """Identifies a row of awards or loot. Digests are stored, so this must never change."""
    gained = sorted([f"{amount} {name}" for name, amount in gains.items() if amount])
    # No cell may hold a NUL, so it is a safe separator.
    facts = "\0".join([key_of(note or ""), key_of(gm_note or ""), *party, *gained])
    return sha256(facts.encode()).hexdigest()[:20]
