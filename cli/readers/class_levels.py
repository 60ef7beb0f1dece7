"""A cell that lists class levels."""

import re

from cli.invocation.options import whole
from projections.basics import limits


def read_class_levels(text: str) -> tuple[tuple[str, int], ...]:
    """Reads a list such as "Acolyte 3; Sage 1". A class with no number is one level."""
    parts = [part.strip() for part in re.split("[;,/\n]", limits.checked_text(text)) if part.strip()]
    split = [re.fullmatch(r"(.*?)[\s=:(]+([0-9]+)\)?", limits.checked_name(part)) for part in parts]
    return tuple(
        (found[1], whole(1, limits.LEVEL)(found[2])) if found else (part, 1)
        for part, found in zip(parts, split, strict=True)
    )
