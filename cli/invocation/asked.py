"""Players' lines as commands, and their commands as lines."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, cast, get_args

import typer

from cli.invocation.aliases import as_taught
from cli.invocation.circumstances import in_full
from cli.invocation.menu import COMMANDS, GROUPS, VERB_OF, function_of
from cli.invocation.option_groups import leaves_of, returned_by
from cli.invocation.program import command_named
from cli.invocation.wiring import instruction_from, require_no_more_words
from cli.invocation.workspace import Workspace
from cli.readers.notes import words_in
from cli.terminal.spelling import spelled, typed_in
from ledger.errors import InputError
from projections.application.requests.allowed import Permits, not_for_players
from projections.basics import limits
from projections.basics.advice import Command
from projections.basics.names import suggestion
from projections.engine.circumstances import Instruction
from projections.mechanics.asking import for_the_gm
from projections.mechanics.item_lists import ForEachItem
from projections.mechanics.verbs import ForEach

FENCED = re.compile(r"(?P<fence>`{3,}+|~{3,}+)(?:[\w-]*+[ \t]*+\n)?(?P<lines>.*?)(?:(?P=fence)|\Z)", re.DOTALL)


def lines_of_message(text: str) -> list[str]:
    """If a message from a chat has code fences, what is outside them is talk."""
    blocks = [each["lines"] for each in FENCED.finditer(text)] or [text]
    return [line.strip().strip("`") for block in blocks for line in block.split("\n")]


def words_of_lines(lines: Iterable[str]) -> list[list[str]]:
    return [words for line in lines if (words := words_in(limits.checked_text(line, limits.BIOGRAPHY, "line")))]


def commands_from(lines: Iterable[Sequence[str]], permits: Permits) -> list[Command]:
    return [_command_from(as_taught(words), permits) for words in lines]


def _command_from(words: Sequence[str], permits: Permits) -> Command:
    """A command's function is called only if players may ask for that command. It gets no terminal and no campaign."""
    length = 2 if words[0] in GROUPS else 1
    if (verb := " ".join(words[:length])) not in COMMANDS:
        raise InputError(f'There is no command "{verb[:40]}".{suggestion(verb[:40], COMMANDS)}')
    returned = returned_by(function := function_of(verb))
    if not any(each in permits for each in get_args(returned) or [returned]):
        raise not_for_players(verb)
    try:
        context = command_named(verb).make_context(verb, list(words[length:]), help_option_names=[])
        require_no_more_words(context)
    except typer.TyperException as error:
        raise InputError(error.format_message()) from None
    _require_no_circumstances(context.params)
    nowhere = Workspace().for_notes_in(Path())
    command = cast(Instruction, instruction_from(function, context.params, nowhere)).command
    if isinstance(command, ForEachItem):
        raise InputError("Ask for one item on each line, and put a name of several words in quotes.")
    if isinstance(command, ForEach):
        raise InputError("Ask for one character on each line.")
    return command


def _require_no_circumstances(given: dict[str, Any]) -> None:
    for name, flag in {each.name: each.flag for each in leaves_of(in_full)}.items():
        if given[name] is not None:
            raise for_the_gm(str(flag))
    if given["dry_run"] or given["as_json"]:
        raise for_the_gm("--dry-run or --json")


def line_of(command: Command) -> str:
    return spelled([command]).removeprefix("registrar ")


def in_plain_words(command: Command) -> tuple[str, list[str]]:
    """Its verb and its details, with no quotes or dashes, for a page."""
    details = [
        " ".join(filter(None, [flag and flag.lstrip("-"), None if value is True else _plainly(value)]))
        for flag, value in sorted(typed_in(command), key=lambda each: each.flag is not None)
    ]
    return VERB_OF[type(command)].replace("-", " "), details


def _plainly(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(" ".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in value)
    return str(value).strip()
