"""An export's lines are read in pieces, which must not show."""

import pytest

from ledger import archive
from tests.gm import GM


@pytest.mark.parametrize("more", [-1, 0, 1, 200])
def test_a_line_may_end_anywhere_in_a_piece(academy, monkeypatch, more):
    academy.text("export all.jsonl")
    line = (academy.folder / "all.jsonl").read_bytes().splitlines(keepends=True)[1]
    monkeypatch.setattr(archive, "PIECE_BYTES", len(line) - more)
    copy = GM(academy.folder / "copy.db", academy.folder)
    copy.text("restore all.jsonl")
    assert copy.rows() == academy.rows()
