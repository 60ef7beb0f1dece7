"""What the shell's prompt offers: completion, and a history."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from cli.invocation.fighting import is_fighting, with_its_verb
from cli.invocation.menu import COMMANDS, GROUPS
from cli.invocation.program import command_named
from cli.invocation.workspace import Workspace
from cli.readers.notes import words_in
from cli.shell.completion import values_for
from cli.terminal.output import PASSWORDS
from ledger.errors import InputError
from projections.basics.names import key_of, words_of


class PrivateHistory(FileHistory):
    def store_string(self, string: str) -> None:
        # A database URL may hold a password.
        if "://" not in string and not PASSWORDS.search(string):
            # A full disk must not cost the GM the line that they have just typed.
            with suppress(OSError):
                super().store_string(string)


def history_in(folder: Path) -> History:
    """Only its owner can read it, since it holds GM notes."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "history").touch(mode=0o600)
    except OSError:
        return InMemoryHistory()
    return PrivateHistory(folder / "history")


class ShellCompleter(Completer):
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterator[Completion]:
        text = document.current_line_before_cursor
        start = text.rindex('"') if text.count('"') % 2 else re.search(r"\S*$", text).start()  # type: ignore[union-attr]
        partial = text[start:].lstrip('"')
        try:
            candidates = self._candidates(
                with_its_verb(words_in(text[:start]), self._workspace, command_named), partial
            )
        except InputError:
            return
        if candidates is None:
            yield from PathCompleter().get_completions(Document(partial), complete_event)
            return
        for candidate in candidates:
            if any(each.startswith(key_of(partial)) for each in [key_of(candidate), *words_of(candidate)]):
                needs_quotes = re.search(r'[\s"“”#]', candidate)
                spelled = '"{}"'.format(candidate.replace('"', '\\"')) if needs_quotes else candidate
                yield Completion(f"{spelled} ", start - len(text), display=candidate)

    def _candidates(self, words: list[str], partial: str) -> Iterable[str] | None:
        """None where a path goes."""
        length = 2 if words and words[0] in GROUPS else 1
        if len(words) < length:
            own = [name.split() for name in COMMANDS if name.split()[: len(words)] == words]
            if not words and is_fighting(self._workspace):
                own += [name.split()[1:] for name in COMMANDS if name.startswith("fight ")]
            return dict.fromkeys(parts[len(words)] for parts in own)
        if (name := " ".join(words[:length])) not in COMMANDS:
            return []
        parameters = command_named(name).params
        options = {flag: each for each in parameters for flag in each.opts if flag.startswith("--")}
        if partial.startswith("-"):
            return options
        arguments, awaiting = _progress(words[length:], options)
        slots = [each for each in parameters if each.param_type_name == "argument"]
        slots += slots[-1:] * len(arguments) if slots and slots[-1].nargs == -1 else []
        parameter = awaiting or next(iter(slots[len(arguments) :]), None)
        if parameter is None:
            return options
        return (
            None
            if parameter.metavar in ("FILE", "FOLDER")
            else values_for(
                self._workspace,
                parameter.metavar,
                arguments,
                is_turn=words[0] == "fight" and words[1] not in ("start", "join"),
            )
        )


def _progress(words: list[str], options: dict[str, Any]) -> tuple[list[str], Any]:
    """The arguments so far, and the option that is waiting for its value."""
    arguments, awaiting = [], None
    for word in words:
        if not awaiting and not word.startswith("--"):
            arguments.append(word)
        awaiting = options[word] if not awaiting and word in options and not options[word].is_flag else None
    return arguments, awaiting
