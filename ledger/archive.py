"""The whole log as JSON Lines: one stored row a line, hashes included."""

import json
from collections.abc import Iterable, Iterator
from typing import get_type_hints

from ledger.chain import Row
from ledger.codec import to_json
from ledger.errors import InputError
from ledger.log import Log

COLUMN_TYPES = get_type_hints(Row)


def lines_of(log: Log) -> Iterator[str]:
    """The last line says that it is the last, because a hash chain cannot show a missing end."""
    for row in log.rows():
        yield to_json(row._asdict() | ({"last": True} if row.seq == log.head else {})) + "\n"


def rows_of(lines: Iterable[str]) -> Iterator[Row]:
    complete = False
    for number, line in enumerate(lines, start=1):
        if line.strip():
            row, complete = _read(line, number)
            yield row
    if not complete:
        raise InputError("The export is cut short: its last entry is missing. Export or copy it again.")


def _read(line: str, number: int) -> tuple[Row, bool]:
    try:
        fields = json.loads(line)
        last = fields.pop("last", False)
        row = Row(**fields)
        if all(isinstance(fields[name], kind) for name, kind in COLUMN_TYPES.items()):
            return row, last is True
    except (AttributeError, RecursionError, TypeError, ValueError):
        pass
    raise InputError(f"Line {number} is not an exported entry. Give a file that registrar export wrote.")
