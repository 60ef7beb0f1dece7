"""A form as fields that spell a player's lines. The server and `asking.js` both read those by their names.

| A field's name, after its number | Its value |
| `line` | Starts a line: its words, as JSON |
| `each` | The words of the lines that `pick` and `count` start, with null for each gap |
| `pick`, `count THING` | The thing, or how many of it |
| `word`, `switch` | An argument, or an option that takes no value |
| `--flag`, `--flag KEY=`, `many --flag` | That option's value, or several with spaces between them |
"""

import json
from collections.abc import Iterable, Iterator
from types import UnionType
from typing import Any

from cli.invocation.menu import VERB_OF
from cli.terminal.spelling import as_argument, spelled
from ledger.errors import InputError
from projections.basics.advice import Amount, Blank, Command, Input, given_in
from projections.mechanics.asking import Form, Kind, Question
from projections.mechanics.trade import Buy

NOT_OURS = "That form could not be read. Load the page again."


def flag_for(command: Command, field: str | Amount) -> str | None:
    """The option that fills this field, or None if an argument does."""
    text = spelled([field if isinstance(field, Amount) else Input(type(command), field)])
    return text if text.startswith("--") else None


def opening_of(command: Command) -> str:
    return json.dumps([*_words_of(command)], ensure_ascii=False)


def pattern_of(command: Command) -> str:
    gaps = [None, flag_for(command, "quantity"), None] if isinstance(command, Buy) else [None]
    return json.dumps([*_words_of(command), *gaps], ensure_ascii=False)


def _words_of(command: Command) -> Iterator[str]:
    yield from VERB_OF[type(command)].split()
    for field, value in given_in(command).items():
        if not isinstance(value, Blank):
            yield from [flag, value] if (flag := flag_for(command, field)) else [as_argument(value)]


def role_of(question: Question, command: Command) -> str:
    flag = flag_for(command, question.field)
    if question.kind is Kind.SWITCH or flag is None:
        return "switch" if flag else "word"
    return f"many {flag}" if question.kind is Kind.DICE else f"{flag} {question.key}=" if question.key else flag


def lines_at_first(form: Form) -> list[list[str]]:
    """The lines that a form spells before anything is filled in."""
    answers = ((f"1 {role_of(each, form.command)}", str(each.start)) for each in form.questions if each.start)
    return lines_of_form([("0 line", opening_of(form.command)), *answers])


def lines_of_form(fields: Iterable[tuple[str, str]]) -> list[list[str]]:
    lines: list[list[str]] = []
    pattern: list[str | None] = []
    # Options go to the line that was started last, or nowhere if its thing was not taken.
    line: list[str] = []
    for name, typed in fields:
        value = typed.replace("\r\n", "\n").strip()
        match name.split(" ", 2)[1:]:
            case ["line"]:
                lines.append(line := _read(value, str))
            case ["each"]:
                pattern = _read(value, str | None)
            case ["count", _] if value in ("", "0"):
                line = []
            case ["pick" | "count", *thing]:
                gaps = iter([*map(as_argument, thing), as_argument(value)])
                lines.append(line := [next(gaps, "") if word is None else word for word in pattern])
            case ["word"] if value:
                line.append(as_argument(value))
            case ["switch"]:
                line.append(value)
            case ["many", flag]:
                line += [word for each in value.replace(",", " ").split() for word in (flag, each)]
            case [flag, *key] if value:
                line += [flag, "".join([*key, value])]
    return [each for each in lines if each]


def _read(text: str, kind: type | UnionType) -> list[Any]:
    try:
        words = json.loads(text)
    except (RecursionError, ValueError):
        raise InputError(NOT_OURS) from None
    if not (isinstance(words, list) and all(isinstance(each, kind) for each in words)):
        raise InputError(NOT_OURS)
    return words
