"""An answer that is a table, as text, JSON or CSV."""

import io
import shutil
import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from cli.terminal.output import emit_csv, emit_json, say, wants_colour

if TYPE_CHECKING:
    from rich.console import RenderableType

# Through a pipe, a row stays on one line.
PIPE_WIDTH = 1000


def screen_width(through_a_pipe: int) -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else through_a_pipe


def show(renderable: "RenderableType", width: int) -> None:
    """Nothing that is drawn through here is read as markup."""
    from rich.console import Console

    drawn = io.StringIO()
    Console(file=drawn, width=width, force_terminal=wants_colour(), markup=False, emoji=False, highlight=False).print(
        renderable
    )
    say("\n".join(line.rstrip() for line in drawn.getvalue().splitlines()))


def show_table(headings: Sequence[str], rows: Sequence[Sequence[object]], if_empty: str) -> None:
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
    show(table, screen_width(PIPE_WIDTH))


def answer(
    form: str, key: str, columns: Mapping[str, str], rows: Sequence[Mapping[str, object]], if_empty: str
) -> None:
    """`columns` gives the heading of each key that the text and the CSV show."""
    if form == "json":
        emit_json({key: rows})
    elif form == "csv":
        emit_csv(columns, rows)
    else:
        show_table(list(columns.values()), [[row[column] for column in columns] for row in rows], if_empty)
