"""Lets commands share groups of options, which Typer cannot do alone.

A parameter annotated `Annotated[T, From(builder)]` receives what `builder` returns, or yields, and the builder's
own parameters join the command line. A parameter annotated `Workspace` receives the workspace.
"""

import inspect
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any, NamedTuple

import typer

from cli.invocation.workspace import Workspace
from ledger.errors import InputError
from projections.games.game import WrongGame


class From(NamedTuple):
    builder: Callable[..., Any]


def wired(function: Callable[..., None], advice_for_other_game: str) -> Callable[..., None]:
    """The function as Typer should see it."""

    def command(context: typer.Context, **given: Any) -> None:
        if context.args:
            context.fail(
                f'"{" ".join(context.args)[:40]}" is left over. Put words that belong together in quotes, '
                "and repeat an option for each of its values."
            )
        try:
            with ExitStack() as stack:
                _call(function, given, context.obj, stack)
        except WrongGame as error:
            raise InputError(*error.words, f" {advice_for_other_game}") from None

    keyword = inspect.Parameter.KEYWORD_ONLY
    parameters = [inspect.Parameter("context", keyword, annotation=typer.Context)]
    parameters += [parameter.replace(kind=keyword) for parameter in _flattened(function)]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


@cache
def _parameters(function: Callable[..., Any]) -> list[tuple[inspect.Parameter, Callable[..., Any] | None]]:
    """Builders that yield come last: they open the campaign, which must wait for prompts and files."""
    paired = []
    for parameter in inspect.signature(function).parameters.values():
        marks = getattr(parameter.annotation, "__metadata__", ())
        paired.append((parameter, next((mark.builder for mark in marks if isinstance(mark, From)), None)))
    return sorted(paired, key=lambda pair: inspect.isgeneratorfunction(pair[1]))


def _flattened(function: Callable[..., Any]) -> Iterator[inspect.Parameter]:
    for parameter, builder in _parameters(function):
        if builder:
            yield from _flattened(builder)
        elif parameter.annotation is not Workspace:
            yield parameter


def _call(function: Callable[..., Any], given: dict[str, Any], workspace: Workspace, stack: ExitStack) -> Any:
    arguments = {}
    for parameter, builder in _parameters(function):
        if builder:
            arguments[parameter.name] = _call(builder, given, workspace, stack)
        else:
            arguments[parameter.name] = workspace if parameter.annotation is Workspace else given[parameter.name]
    if inspect.isgeneratorfunction(function):
        return stack.enter_context(contextmanager(function)(**arguments))
    return function(**arguments)
