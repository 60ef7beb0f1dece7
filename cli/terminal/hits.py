"""Marking what a search found."""

import re

from cli.terminal.output import wants_colour, wrapped
from projections.basics.search import Search

# Unlike a reset, the second leaves the style of the rest of the line as it is.
REVERSE, UNREVERSE = "\x1b[7m", "\x1b[27m"


def wrapped_with_hits(text: str, search: Search | None, margin: str, before: str = "", after: str = "") -> list[str]:
    """As `wrapped`. `before` and `after` are words of ours around the text, which are not searched."""
    whole = before + text + after
    lines = wrapped(whole, margin)
    if not (search and wants_colour()):
        return lines
    # Wrapping moves only spaces, so the other characters can be counted off.
    hits = search.hits(text)
    is_hit = (each.start() - len(before) in hits for each in re.finditer(r"\S", whole))

    def marked(character: re.Match[str]) -> str:
        return REVERSE + character[0] + UNREVERSE if next(is_hit) else character[0]

    texts = (re.sub(r"\S", marked, line[len(margin) :]).replace(UNREVERSE + REVERSE, "") for line in lines)
    return [line[: len(margin)] + each for line, each in zip(lines, texts, strict=True)]
