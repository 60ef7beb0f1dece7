"""Kinds of argument and option, each read and held to its limit before any command runs."""

import os
from collections.abc import Callable
from datetime import date
from typing import Annotated, Any, NewType, TypeVar

import typer

from cli.invocation.today import dated
from cli.readers.dates import read_date
from cli.terminal.spelling import spelled
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.numbers import read_number

T = TypeVar("T")
# Typer takes no list of tuples, so a KEY=N pair has a name of its own.
Pair = NewType("Pair", tuple[str, int])
TextPair = NewType("TextPair", tuple[str, str])


def parser(read: Callable[[str], T]) -> Callable[[object], T]:
    """It raises BadParameter, so that the message names the option."""

    def parse(value: object) -> T:
        try:
            return read(limits.checked_text(str(value), limits.BIOGRAPHY, "text"))
        except InputError as error:
            raise typer.BadParameter(spelled(error.words)) from None

    parse.__name__ = "text"
    return parse


def option(flag: str, metavar: str, read: Callable[[str], object], about: str) -> Any:
    return typer.Option(flag, metavar=metavar, parser=parser(read), help=about, show_default=False)


def argument(metavar: str, read: Callable[[str], object], about: str, **more: Any) -> Any:
    return typer.Argument(metavar=metavar, parser=parser(read), help=about, show_default=False, **more)


def switch(flag: str, about: str) -> Any:
    return typer.Option(flag, help=about)


def whole(least: int = -limits.AMOUNT, most: int = limits.AMOUNT) -> Callable[[str], int]:
    return lambda text: limits.checked_number(read_number(text), least=least, most=most)


def number(flag: str, about: str, least: int = -limits.AMOUNT, most: int = limits.AMOUNT) -> Any:
    return option(flag, "N", whole(least, most), about)


def score(flag: str, about: str) -> Any:
    """An option that sets a stat. It refuses +2, which would look like adding to the stat."""

    def read(text: str) -> int:
        if text.strip().startswith("+"):
            raise InputError("It sets the score, and cannot add to it. Give the whole score, with no sign.")
        return whole()(text)

    return option(flag, "N", read, about)


def named(flag: str, metavar: str, about: str) -> Any:
    return option(flag, metavar, limits.checked_name, about)


def name(metavar: str, about: str) -> Any:
    return argument(metavar, limits.checked_name, about)


def path(metavar: str, about: str) -> Any:
    """It expands a tilde itself, since `shell` and notes files have no system shell to do it."""
    return argument(metavar, os.path.expanduser, about)


def name_or_nothing(text: str) -> str:
    return text.strip() and limits.checked_name(text)


def prose(flag: str, about: str, limit: int = limits.NOTE) -> Any:
    return option(flag, "TEXT", lambda text: limits.checked_text(text, limit, "text"), about)


def day(flag: str, about: str) -> Any:
    return option(flag, "DATE", dated(read_date), about)


def character(metavar: str = "NAME", about: str = "The character.") -> Any:
    return argument(metavar, limits.checked_name, about, autocompletion=_complete_name)


def _complete_name(ctx: typer.Context, incomplete: str) -> list[str]:
    from cli.shell.completion import name_words

    return name_words(ctx.find_root().params.get("db"), incomplete)


def pair(example: str, read_value: Callable[[str], T]) -> Callable[[str], tuple[str, T]]:
    def read(text: str) -> tuple[str, T]:
        key, equals, value = text.rpartition("=")
        if not equals:
            raise InputError(f'"{text}" has no equals sign. Write it with no spaces, as in {example}.')
        return limits.checked_name(key), read_value(value)

    return read


def given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


Character = Annotated[str, character()]
Characters = Annotated[list[str], character("NAME...", "The characters.")]
AnyCharacters = Annotated[list[str] | None, character("[NAME...]", "Only these characters.")]
File = Annotated[str, path("FILE", "The file.")]
D20 = Annotated[int | None, number("--d20", "The d20's face. Rolled if not given.", 1, 20)]
AsJson = Annotated[bool, switch("--json", "Answer with one JSON object.")]
Encoding = Annotated[str, option("--encoding", "E", str, "How the text is saved, such as cp1252. UTF-8 if not given.")]
FirstDay = Annotated[date | None, day("--from", "Only from this date on.")]
LastDay = Annotated[date | None, day("--to", "Only up to this date.")]


PlayedBy = Annotated[str | None, option("--player", "P", name_or_nothing, "Who plays the character.")]
NewName = Annotated[str | None, named("--name", "NEW", "A new name. The character keeps their history.")]
Pending = Annotated[bool, switch("--pending", "The sheet waits for approve.")]
