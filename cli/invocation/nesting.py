"""One command inside another's transaction, as a line of a notes file is, or what an amendment runs."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import typer

from cli.invocation.menu import command_named, function_of
from cli.invocation.option_groups import SUPPLIED, builds_on, flattened
from cli.invocation.recording import transaction
from cli.invocation.workspace import Workspace
from ledger.advice import Option
from ledger.errors import InputError
from projections.application.recorder import Recorder


def records(name: str) -> bool:
    return builds_on(function_of(name), transaction)


class Nested:
    """Its words are understood when it is made. Nothing happens until `record`."""

    def __init__(self, name: str, words: Sequence[str], workspace: Workspace) -> None:
        self._command = command_named(name)
        try:
            self._context = self._command.make_context(name, list(words), obj=workspace, help_option_names=[])
        except typer.TyperException as error:
            raise InputError(error.format_message()) from None
        if any(self._context.params[each.name] for each in flattened(transaction)):
            raise InputError(Option("dry_run"), " and ", Option("json"), " are for the whole file, not for one line.")

    @property
    def first_argument(self) -> object:
        names = (each.name for each in self._command.params if each.param_type_name == "argument")
        return self._context.params.get(next(names, ""))

    def record(self, recorder: Recorder, supplied: Mapping[Callable[..., Any], object] | None = None) -> None:
        self._context.meta[SUPPLIED] = {transaction: recorder, **(supplied or {})}
        try:
            with self._context:
                self._command.invoke(self._context)
        except typer.TyperException as error:
            raise InputError(error.format_message()) from None
