"""The tables in a Markdown note, as Obsidian shows them. Rows are numbered by their lines in the note.

Rows are split here, because a Markdown parser drops extra cells and the rows after an empty line.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import define, field

from cli.readers.cells import Cells, Rows
from cli.readers.comments import SplitLine, split_comments
from cli.readers.files import TOO_LONG
from cli.readers.headers import HeaderReader
from ledger.errors import InputError
from projections.basics import limits
from projections.engine.directory import Directory

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SUFFIXES = (".md", ".markdown")
# Word processors and phones turn runs of hyphens into dashes.
RULE = re.compile(r":?[-–—]+:?")
# A pipe inside a link, as in [[Pell|the Bold]], does not end a cell.
LINK_OR_PIPE = re.compile(r"(\\\||\[\[[^\[\]]*\]\])|\|")
LINK = re.compile(
    r"(?P<embed>!?)\[\[(?:[^\[\]|#]*/)?(?P<target>[^\[\]|#/]*)(?:#[^\[\]|]*)?(?:\|(?P<alias>[^\[\]]*))?\]\]"
)
MARKUP = re.compile(r"[*_`\[<\\&]")


@define
class NoteTable:
    heading: str
    line: int
    rows: Rows = field(factory=list)
    hidden: dict[int, str] = field(factory=dict)
    linked: dict[tuple[int, int], str] = field(factory=dict)
    # An error that is raised only if this table is the one that is read.
    problem: str | None = None

    def add(self, number: int, line: SplitLine) -> None:
        self.rows.extend([] for _ in range(self.line + len(self.rows), number))
        index, cells = len(self.rows), [] if _is_rule(line.shown) else _split(line.shown)
        self.rows.append([unmarked_text(cell) for cell in cells])
        self.linked |= {(index, column): cell for column, cell in enumerate(cells) if "[[" in cell}
        if hidden := " ".join(filter(None, map(str.strip, line.hidden))):
            self.hidden[index] = hidden
        if line.unclosed or ("|" in hidden and len(cells) < len(self.rows[0])):
            self.problem = self.problem or f"Row {number}: A comment goes on past its cell. End it within the cell."


def read_table(path: Path, text: str, wanted: str | None, headers: HeaderReader) -> Cells | None:
    """Returns None if the note has no table. If it has several, each is named by the heading above it."""
    if text.count("\n") > limits.FILE_ROWS:
        raise InputError(f"{path} {TOO_LONG}")
    named: dict[str, NoteTable] = {}
    for table in list(_tables(text)):
        # A grid's header names characters.
        for (row, column), cell in table.linked.items():
            if row == 0:
                table.rows[0][column] = with_linked_names(cell, headers.directory)
        named[table.heading if table.heading and table.heading not in named else f"line {table.line}"] = table
    if not named:
        return None
    name = headers.choose(path, {name: table.rows for name, table in named.items()}, wanted, "table")
    table, others = named.pop(name), list(named)
    if table.problem:
        raise InputError(table.problem)
    has_rival = any(headers.may_be_table(each.rows) for each in named.values())
    source = f"{path.name}, table {name}" if has_rival else path.name
    return Cells(
        source,
        table.rows,
        first_number=table.line,
        is_ruled=True,
        hidden=table.hidden,
        linked=table.linked,
        others=others,
    )


def _tables(text: str) -> Iterator[NoteTable]:
    # A table may sit in a quotation or a callout.
    written = [line.lstrip("> \t").rstrip() for line in text.split("\n")]
    code = set(_fenced(written))
    lines = [line._replace(shown=line.shown.strip()) if line.hidden else line for line in split_comments(written, code)]
    if (comment := lines[-1].unclosed) and any("|" in line for line in written[comment.line :]):
        raise InputError(f"Line {comment.line}: This comment is never closed. End it with {comment.end}")
    heading, table = "", None
    for index, (line, following) in enumerate(zip(lines, [*lines[1:], None], strict=True)):
        number, shown = index + 1, line.shown
        is_next = table is not None and number == table.line + len(table.rows)
        if index in code or not shown:
            if table and is_next and line.hidden:
                table.rows.append([])
        elif "|" in shown and following and _is_rule(following.shown):
            yield (table := NoteTable(heading, number))
            # A header keeps its comments, since one may say that the column is for the GM.
            table.add(number, SplitLine(written[index] if shown[0] == written[index][0] else shown, (), None))
        elif re.match("#+ ", shown):
            heading = unmarked_text(shown.strip("# "))[: limits.NAME]
        elif table and (shown[0] == "|" or (is_next and len(_split(shown)) > 1)):
            table.add(number, line)


def _fenced(lines: Sequence[str]) -> Iterator[int]:
    fence = ""
    for index, line in enumerate(lines):
        if fence or line.startswith(("```", "~~~")):
            yield index
            fence = line[:3] if not fence else "" if line.startswith(fence) else fence


def _is_rule(line: str) -> bool:
    cells = _split(line) if "|" in line and not line.strip("|:-–— \t\u00a0") else []
    return bool(cells) and all(map(RULE.fullmatch, cells))


def _split(line: str) -> list[str]:
    cells = [""]
    for index, piece in enumerate(LINK_OR_PIPE.split(line)):
        if index % 2 and piece is None:
            cells.append("")
        else:
            cells[-1] += piece.replace("\\|", "|")
    return [cell.strip() for cell in cells[not cells[0] : None if cells[-1] else -1]]


def unmarked_text(cell: str, is_meant: Callable[[str, str], bool] = lambda target, alias: False) -> str:
    """The text of a cell without its Markdown. A link becomes its alias, or its target if `is_meant` says so."""

    def text_of(link: re.Match[str]) -> str:
        target, alias = link["target"], (link["alias"] or "").strip()
        return target if link["embed"] or not alias or is_meant(target, alias) else alias

    is_marked = MARKUP.search(cell) and len(cell) <= limits.BIOGRAPHY
    return _without_markup(LINK.sub(text_of, cell)) if is_marked else cell


def with_linked_names(cell: str, directory: Directory) -> str:
    def names_somebody(target: str, alias: str) -> bool:
        linked, shown = directory.ever_called(target), directory.ever_called(alias)
        if linked and shown and not any(each in shown for each in linked):
            raise InputError(f"[[{target}|{alias}]] could be {linked[0].name} or {shown[0].name}. Name only one.")
        return len(linked) == 1

    return unmarked_text(cell, names_somebody)


@lru_cache(maxsize=4096)
def _without_markup(cell: str) -> str:
    """Struck-out text keeps its tildes, so it is never read as a number or a name."""
    tokens = _parser().parseInline(re.sub(r"<br ?/?>", "&#10;", cell))[0].children or []
    return "".join(token.content for token in tokens)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False})
