"""What is cached is shared, even between campaigns, so a fold that changed it would change another's characters."""

from collections.abc import Mapping

import attrs

from ledger.codec import decode, decode_marks
from ledger.events import FORMAT
from projections.games import PRINTED, printed_rulebook
from tests.storage.frozen import folder_of, rows_in


def can_be_changed(value):
    if isinstance(value, dict | list | set):
        return True
    if attrs.has(type(value)):
        return any(can_be_changed(getattr(value, field.name)) for field in attrs.fields(type(value)))
    parts = value.values() if isinstance(value, Mapping) else value if isinstance(value, tuple) else ()
    return any(map(can_be_changed, parts))


def test_nothing_in_a_decoded_entry_can_be_changed():
    rows = [row for number in range(1, FORMAT + 1) for row in rows_in(folder_of(number))]
    assert rows
    decoded = ((row.kind, (decode(row.kind, row.version, row.payload), decode_marks(row.marks))) for row in rows)
    assert {kind for kind, value in decoded if can_be_changed(value)} == set()


def test_nor_can_a_printed_rulebook():
    assert [system for system in PRINTED if can_be_changed(printed_rulebook(system))] == []
