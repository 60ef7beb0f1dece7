"""The whole log as JSON Lines: one stored row a line, hashes included."""

import json
from collections.abc import Iterator
from itertools import count
from typing import BinaryIO, get_type_hints

from ledger.chain import SealedEntry
from ledger.codec import to_json
from ledger.errors import InputError, Remedy
from ledger.log import Log

COLUMN_TYPES = get_type_hints(SealedEntry)
# The longest entry is the receipt for a file of a million rows, which takes about half of this.
LINE_BYTES, PIECE_BYTES = 100 * 2**20, 2**20
GIVE_AN_EXPORT = (" Give a file that ", Remedy.EXPORT, " or ", Remedy.BACK_UP, " wrote.")


def lines_of(log: Log) -> Iterator[str]:
    """The last line says that it is the last, because a hash chain cannot show a missing end."""
    for row in log.rows():
        yield to_json(row._asdict() | ({"last": True} if row.seq == log.head else {})) + "\n"


def rows_of(file: BinaryIO) -> Iterator[SealedEntry]:
    complete = False
    for number in count(1):
        if not (line := _next_line(file, number)):
            break
        if not line.isspace():
            row, complete = _read(line, number)
            yield row
    if not complete:
        raise InputError("The export is cut short: its last entry is missing. Export or copy it again.")


def _next_line(file: BinaryIO, number: int) -> bytes:
    """In pieces, so that an endless one is refused before it is held twice."""
    pieces = [file.readline(PIECE_BYTES)]
    while len(pieces[-1]) == PIECE_BYTES and not pieces[-1].endswith(b"\n"):
        pieces.append(file.readline(PIECE_BYTES))
        if sum(map(len, pieces)) > LINE_BYTES:
            raise InputError(f"Line {number} is over the limit of {LINE_BYTES // 2**20} MB.", *GIVE_AN_EXPORT)
    return b"".join(pieces)


def _read(line: bytes, number: int) -> tuple[SealedEntry, bool]:
    try:
        fields = json.loads(line.decode("utf-8-sig"))
        last = fields.pop("last", False)
        row = SealedEntry(**fields)
        if all(isinstance(fields[name], kind) for name, kind in COLUMN_TYPES.items()):
            return row, last is True
    except UnicodeError:
        raise InputError(f"Line {number} is not UTF-8 text.", *GIVE_AN_EXPORT) from None
    except (AttributeError, RecursionError, TypeError, ValueError):
        pass
    raise InputError(f"Line {number} is not an exported entry.", *GIVE_AN_EXPORT)
