"""What a row is known by when its table is imported again. Digests are stored, so these must never change."""

from collections.abc import Callable, Mapping, Sequence
from hashlib import sha256

from attrs import asdict

from cli.readers.rosters import Newcomer
from cli.readers.tables import Notes, Row
from cli.readers.unread_columns import BLANKS
from ledger.chain import digest
from ledger.errors import InputError
from projections.application.tables.table import Key
from projections.basics.names import key_of


def of_gain(party: Sequence[str], gains: Mapping[str, int], notes: Notes) -> str:
    gained = sorted([f"{amount} {name}" for name, amount in gains.items() if amount])
    # No cell may hold a NUL.
    facts = "\0".join([key_of(notes[0] or ""), key_of(notes[1] or ""), *party, *gained])
    return sha256(facts.encode()).hexdigest()[:20]


def of_newcomer(newcomer: Newcomer) -> str:
    """Only filled-in fields count, so that a game can add a field."""
    filled = sorted((key, value) for key, value in asdict(newcomer.facts).items() if value)
    return digest(tuple(key_of(f"{key} {value}") for key, value in filled))[:20]


def first_edition_award(row: Row, party: Sequence[str], amounts: Mapping[str, int]) -> list[Key]:
    """That edition had these four amounts, whatever a game counts today."""
    in_order = [amounts.get(name, 0) for name in ("xp", "jp", "credits", "fame")]
    notes = [key_of(note or "") for note in _as_first_read(row).notes()]
    return _first_edition_keys(row, digest((*party, *in_order, *notes))[:20])


def first_edition_newcomer(row: Row, read: Callable[[Row], Newcomer]) -> list[Key]:
    try:
        return _first_edition_keys(row, of_newcomer(read(_as_first_read(row))))
    except InputError:
        return []


def _as_first_read(row: Row) -> Row:
    """The first edition knew no merged cells or plural headers, and took a dash or N/A for a blank anywhere."""
    layout = row.table.layout
    unread = {layout.fields[name][0] for name in layout.stood_in & {"note", "gm-note"}}
    return row._replace(
        cells=["" if cell in BLANKS or column in unread else cell for column, cell in enumerate(row.written)]
    )


def _first_edition_keys(row: Row, facts: str) -> list[Key]:
    """It knew no time zones either, nor a date under a header that only stands in for one."""
    moment = row.moment()
    was_undated = not moment or "date" in row.table.layout.stood_in or row.cells != row.written
    return [*([(facts, moment.day_as_written)] if moment else ()), *([(facts, None)] if was_undated else ())]
