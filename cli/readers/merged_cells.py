"""What a workbook's merged cells mean for the rows that they cover."""

from collections import defaultdict

from cli.readers.cells import Block, Cells
from cli.readers.headers import Columns
from cli.readers.unread_columns import is_number
from ledger.errors import InputError


def filled_down(cells: Cells, layout: Columns) -> dict[int, dict[int, str]]:
    """The text that merged cells give to the rows below their first, by row and then column.

    A date, a name or a note holds for each row. A merged amount is refused, since it could be their sum.
    """
    fields, shape = layout.fields, layout.shape
    amounts = {*layout.characters, *(each for name in (*shape.amounts, "quantity") for each in fields.get(name, ()))}
    read = {column for columns in fields.values() for column in columns}
    blocks = [block for block in cells.merged if block.rows.start > layout.header_row and _text_of(block, cells)]
    # An amount that is merged over the same rows as the name belongs to that one character.
    keys = [fields[name][0] for name in ("name", "item") if name in fields]
    merged_alike = {(block.rows, block.columns.start) for block in blocks}
    filled: dict[int, dict[int, str]] = defaultdict(dict)
    for block in blocks:
        text, covered = _text_of(block, cells), [column for column in amounts if column in block.columns]
        is_one_row = len(block.rows) == 1 or (keys and all((block.rows, key) in merged_alike for key in keys))
        if block.columns.start in amounts and is_number(text) and (len(covered) > 1 or not is_one_row):
            raise InputError(
                f"Cells {block} are merged and hold {text}, which could be for each or be split between them. "
                "Unmerge them, and give each its own amount."
            )
        if block.columns.start in read - amounts:
            for row in range(block.rows.start + 1, min(block.rows.stop, len(cells.rows))):
                filled[row][block.columns.start] = text
    return filled


def _text_of(block: Block, cells: Cells) -> str:
    row, column = block.rows.start, block.columns.start
    return cells.rows[row][column].strip() if row < len(cells.rows) and column < len(cells.rows[row]) else ""
