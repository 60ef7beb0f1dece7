"""An answer that is a table, as text, JSON or CSV."""

import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from cli.terminal.output import emit_csv, emit_json, say

if TYPE_CHECKING:
    from rich.console import Console

# Through a pipe, a row stays on one line.
PIPE_WIDTH = 1000


def console(pipe_width: int | None = None) -> "Console":
    """Nothing that is printed through it is read as markup."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else pipe_width)


def show_table(headings: Sequence[str], rows: Sequence[Sequence[Any]], if_empty: str) -> None:
    if not rows:
        say(if_empty)
        return
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False, header_style="bold")
    for index, heading in enumerate(headings):
        is_numbers = all(row[index] is None or type(row[index]) is int for row in rows)
        table.add_column(heading, justify="right" if is_numbers else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text("" if cell is None else f"{cell:,}" if type(cell) is int else str(cell)) for cell in row))
    screen = console(PIPE_WIDTH)
    with screen.capture() as captured:
        screen.print(table)
    say("\n".join(line.rstrip() for line in captured.get().splitlines()))


def answer(form: str, key: str, columns: Mapping[str, str], rows: list[dict[str, Any]], if_empty: str) -> None:
    """`columns` gives the heading of each key that the text and the CSV show."""
    if form == "json":
        emit_json({key: rows})
    elif form == "csv":
        emit_csv(columns, rows)
    else:
        show_table(list(columns.values()), [[row[column] for column in columns] for row in rows], if_empty)
