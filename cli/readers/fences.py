"""The `registrar` blocks of a Markdown page. A block that is mislabelled or malformed stops the run."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from cli.readers.comments import split_comments
from ledger.errors import InputError
from projections.basics.names import nearest

LABEL = "registrar"
OPENING = re.compile(r"[\s>*+.)0-9-]*+(?P<fence>`{3,}+|~{3,}+)\s*+(?P<label>[^\s`]{1,20})")


def fenced_lines(text: str) -> list[tuple[int, str]] | None:
    """Returns the lines in those blocks with their numbers, or None if the page has no such block."""
    lines = text.split("\n")
    # Normalizing would replace a NUL, which the check of each line must see.
    tokens = MarkdownIt().disable(["inline", "normalize"]).parse(text)
    fences = {each.map[0]: each for each in tokens if each.type == "fence" and each.map}
    inside = {index: each for each in fences.values() for index in _span(each)}
    commented = set(_commented(lines, inside))
    openings = [(index, found) for index, line in enumerate(lines) if (found := OPENING.match(line))]
    blocks: list[list[tuple[int, str]]] = []
    for index, opening in ((index, each) for index, each in openings if nearest(each["label"], [LABEL], cutoff=0.8)):
        if index in commented or _is_an_example(opening, None if index in fences else inside.get(index)):
            blocks.append([])
        elif problem := _problem(opening["label"], fences.get(index), inside.get(index)):
            raise InputError(f"Line {index + 1}: {problem}\nNothing was recorded.")
        else:
            blocks.append(list(enumerate(_content(fences[index]), index + 2)))
    return [line for block in blocks for line in block] if blocks else None


def _span(fence: Token) -> range:
    return range(*fence.map or [0])


def _content(fence: Token) -> list[str]:
    return fence.content.removesuffix("\n").split("\n") if fence.content else []


def _commented(lines: list[str], inside: dict[int, Token]) -> Iterator[int]:
    """The lines that begin within a comment."""
    open_at_ends = [line.unclosed for line in split_comments(lines, inside)]
    if (comment := open_at_ends[-1]) and any(map(OPENING.match, lines[comment.line - 1 :])):
        raise InputError(
            f"Line {comment.line}: This comment is never closed. End it with {comment.end}\nNothing was recorded."
        )
    return (index + 1 for index, comment in enumerate(open_at_ends) if comment)


def _is_an_example(opening: re.Match[str], around: Token | None) -> bool:
    """Whether the block is quoted inside another, whose fence it cannot close."""
    return around is not None and not opening["fence"].startswith(around.markup)


def _problem(label: str, fence: Token | None, around: Token | None) -> str | None:
    if label.lower() != LABEL:
        return f'This block is labelled "{label}". Make that {LABEL} to record it, or something unlike it to skip it.'
    if fence is None and around:
        return f"The block of line {_span(around).start + 1} is still open here. Close it with {around.markup}"
    if fence is None:
        return "Markdown does not take this for a block. Put an empty line before it, and do not indent it."
    if len(_span(fence)) < len(_content(fence)) + 2:
        return f"This block is never closed. End it with {fence.markup}"
    return None
