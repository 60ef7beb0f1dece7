"""What is cached is shared, even between campaigns, so a fold that changed it would change another's characters."""

from collections.abc import Mapping

import attrs

from ledger.codec import decode_marks
from projections.application.assembly import REGISTRY
from tests.storage.frozen import frozen_rows


def can_be_changed(value):
    if isinstance(value, dict | list | set):
        return True
    if attrs.has(type(value)):
        return any(can_be_changed(getattr(value, field.name)) for field in attrs.fields(type(value)))
    parts = value.values() if isinstance(value, Mapping) else value if isinstance(value, tuple) else ()
    return any(map(can_be_changed, parts))


def test_nothing_in_a_decoded_entry_can_be_changed():
    rows = frozen_rows()
    assert rows
    decoded = (
        (row.kind, (REGISTRY.codec.decode(row.kind, row.version, row.payload), decode_marks(row.marks))) for row in rows
    )
    assert {kind for kind, value in decoded if can_be_changed(value)} == set()


def test_nor_can_a_printed_rulebook():
    assert [
        system for system in REGISTRY.games.printed if can_be_changed(REGISTRY.games.printed_rulebook(system))
    ] == []
