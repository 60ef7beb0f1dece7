"""What a Markdown page hides from its reader: Obsidian's comments and HTML's."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

# The start or end of a comment. Code spans are matched too, so that marks inside them are skipped.
MARK = re.compile(r"`[^`|]*`|%%|<!--|-->")
ENDS = {"%%": "%%", "<!--": "-->"}
# The start of a comment, or the target of a link with an alias.
HIDDEN = re.compile(r"%%|<!--|(?<!!)\[\[[^\[\]|]{1,200}\|")


class Comment(NamedTuple):
    # Counted from 1.
    line: int
    end: str


class SplitLine(NamedTuple):
    shown: str
    hidden: Sequence[str]
    # The comment that goes on past the end of the line.
    unclosed: Comment | None


def split_comments(lines: Iterable[str], code: Container[int]) -> Iterator[SplitLine]:
    """Splits each line into its shown text and its comments. `code` has the indexes of the lines in fenced blocks."""
    comment = None
    for index, line in enumerate(lines):
        shown, hidden, start = list[str](), list[str](), 0
        for mark in MARK.finditer(line) if index not in code else ():
            if mark[0] == comment.end if comment else mark[0] in ENDS:
                (hidden if comment else shown).append(line[start : mark.start()])
                comment, start = None if comment else Comment(index + 1, ENDS[mark[0]]), mark.end()
        (hidden if comment else shown).append(line[start:])
        yield SplitLine("".join(shown), hidden, comment)


def private_part_of(text: str) -> str | None:
    """Names any Markdown in the text that its writer would expect to be hidden."""
    if not (mark := HIDDEN.search(text)):
        return None
    return "link's target" if mark[0].startswith("[") else f"{mark[0]} comment"
