"""A table in a Markdown note, as kept in Obsidian. Its rows are numbered as the note's lines.

A Markdown parser drops a row's extra cells, and the rows after an empty line, so only the text of a cell goes to one.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cli.readers.cells import Cells, Rows, Score, several_tables
from cli.readers.files import TOO_LONG
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.names import pick

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SUFFIXES = (".md", ".markdown")
# Word processors and phones turn runs of hyphens into dashes.
RULE = re.compile(r":?[-–—]+:?")
# An unescaped pipe inside [[Pell|the Bold]] divides nothing.
LINK_OR_PIPE = re.compile(r"(\\\||\[\[[^\[\]]*\]\])|\|")
LINK = re.compile(r"!?\[\[(?:[^\[\]|#]*/)?([^\[\]|#/]*)(?:[#|][^\[\]]*)?\]\]")
MARKUP = re.compile(r"[*_`\[<\\&]")


class Found(NamedTuple):
    heading: str
    line: int
    rows: Rows


def read_table(path: Path, text: str, wanted: str | None, score: Score) -> Cells | None:
    """Among several, a table goes by the heading above it."""
    if text.count("\n") > limits.FILE_ROWS:
        raise InputError(f"{path} {TOO_LONG}")
    if not (tables := list(_tables(text))):
        return None
    named: dict[str, Found] = {}
    for table in [each for each in tables if score(each.rows)] or tables[:1]:
        is_told_apart = table.heading and table.heading not in named
        named[table.heading if is_told_apart else f"line {table.line}"] = table
    if len(named) > 1 and not wanted:
        raise several_tables(str(path), list(named))
    name = pick(wanted, named, "table") if wanted else next(iter(named))
    source = f"{path.name}, table {name}" if len(named) > 1 else path.name
    return Cells(source, named[name].rows, first_number=named[name].line, is_ruled=True)


def _tables(text: str) -> Iterator[Found]:
    # A table may sit in a quotation or a callout.
    lines = [line.lstrip("> \t").rstrip() for line in text.split("\n")]
    heading, table, is_code = "", None, False
    for number, (line, following) in enumerate(zip(lines, [*lines[1:], ""], strict=True), start=1):
        if line.startswith(("```", "~~~")):
            is_code = not is_code
        elif is_code or not line:
            continue
        elif "|" in line and _is_rule(following):
            yield (table := Found(heading, number, [_cells(line)]))
        elif re.match("#+ ", line):
            heading = _plain(line.strip("# "))[: limits.NAME]
        elif table and (line[0] == "|" or (number == table.line + len(table.rows) and len(_split(line)) > 1)):
            table.rows.extend([] for _ in range(table.line + len(table.rows), number))
            table.rows.append([] if _is_rule(line) else _cells(line))


def _is_rule(line: str) -> bool:
    return "|" in line and not line.strip("|:-–— \t\u00a0") and all(RULE.fullmatch(each) for each in _split(line))


def _split(line: str) -> list[str]:
    cells = [""]
    for index, piece in enumerate(LINK_OR_PIPE.split(line)):
        if index % 2 and piece is None:
            cells.append("")
        else:
            cells[-1] += piece.replace("\\|", "|")
    return [cell.strip() for cell in cells[not cells[0] : None if cells[-1] else -1]]


def _cells(line: str) -> list[str]:
    return [_plain(cell) if MARKUP.search(cell) and len(cell) <= limits.BIOGRAPHY else cell for cell in _split(line)]


@lru_cache(maxsize=4096)
def _plain(cell: str) -> str:
    """A link stands for the note that it points at. Struck-out text keeps its tildes, so it never counts."""
    tokens = _parser().parseInline(re.sub(r"<br ?/?>", "&#10;", LINK.sub(r"\1", cell)))[0].children or []
    return "".join(token.content for token in tokens)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False})
