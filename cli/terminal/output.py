"""Writing to standard output and error, so that users' text stays text."""

import csv
import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import typer

from projections.basics.limits import UNPRINTABLE
from projections.basics.money import Money

PASSWORDS = re.compile(
    r"""(\w\w:/+[^:/\s]*:)(?:.*(?=@)|[^\s/]*)|(password\s*=\s*)(?:'(?:\\.|[^'\\])*'?|(?:\\.|\S)+)""", re.IGNORECASE
)
NO_BREAK_SPACE = "\u00a0"
# Where a formula could start. An Excel that splits on semicolons or tabs takes no notice of our quotes.
FORMULA = re.compile(r'^(?= *[\t\r])|(?:^|(?<=[;\t\r\n]))(?=[ "]*+[=+@-])')


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


def style(text: str, **how: Any) -> str:
    return typer.style(text, **how) if wants_colour() else text


bold = partial(style, bold=True)
dim = partial(style, dim=True)


def wrapped(text: str, first: str = "", rest: str | None = None) -> list[str]:
    """Lines that fit the terminal, each indented. Through a pipe, long lines stay whole."""
    lines, rest = text.split("\n"), " " * len(first) if rest is None else rest
    if sys.stdout.isatty():
        width = max(20, shutil.get_terminal_size().columns - len(rest))
        lines = [part for line in lines for part in textwrap.wrap(line, width, break_on_hyphens=False) or [""]]
    return [(rest if index else first) + line for index, line in enumerate(lines)]


def wrapped_between(phrases: Iterable[str], separator: str, first: str = "", rest: str | None = None) -> list[str]:
    """As `wrapped`, but a phrase such as "XP 0 → 600" stays on one line."""
    glued = separator.join(phrase.replace(" ", NO_BREAK_SPACE) for phrase in phrases)
    return [line.replace(NO_BREAK_SPACE, " ") for line in wrapped(glued, first, rest)]


def say(text: str) -> None:
    print(text)


def warn(message: str) -> str:
    """A message may quote bad input, so it is first cleared of control characters and passwords."""
    message = PASSWORDS.sub(lambda found: f"{found[1] or found[2]}***", UNPRINTABLE.sub("\ufffd", message))
    sys.stdout.flush()
    print(message, file=sys.stderr)
    return message


def emit_json(document: Mapping[str, object]) -> None:
    print(json.dumps(document, ensure_ascii=False))


def emit_csv(columns: Iterable[str], rows: Iterable[Mapping[str, object]]) -> None:
    # The byte-order mark is how Excel knows that the text is UTF-8.
    sys.stdout.write("\ufeff")
    writer = csv.DictWriter(sys.stdout, list(columns), extrasaction="ignore", lineterminator="\n")
    writer.writerow({column: _cell(column) for column in writer.fieldnames})
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)


def _cell(value: object) -> object:
    return FORMULA.sub("'", value) if isinstance(value, str) else int(value) if isinstance(value, Money) else value
