"""Lets commands share groups of options, which Typer cannot do alone.

A parameter annotated `Annotated[T, From(builder)]` receives what `builder` returns, or yields, and the builder's
own parameters join the command line. A parameter annotated `Workspace` receives the workspace.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any, NamedTuple, TypeVar

import typer

from cli.games import EXTENSIONS
from cli.invocation.today import with_days_resolved
from cli.invocation.workspace import Workspace
from ledger.advice import Step, see
from ledger.errors import InputError
from projections.engine.game import WrongGame

F = TypeVar("F", bound=Callable[..., Any])
# A caller that already has what a builder would make passes it in the context's `meta`, under this key.
SUPPLIED = "supplied"


class From(NamedTuple):
    builder: Callable[..., Any]


def wired(function: Callable[..., None], name: str) -> Callable[..., None]:
    """The function as Typer should see it."""

    def command(context: typer.Context, **given: Any) -> None:
        if context.args:
            context.fail(
                f'"{" ".join(context.args)[:40]}" is left over. Put words that belong together in quotes, '
                "and repeat an option for each of its values."
            )
        try:
            with ExitStack() as stack:
                call(
                    function,
                    with_days_resolved(context.meta.get(SUPPLIED, {}) | given, context.obj),
                    context.obj,
                    stack,
                )
        except WrongGame as error:
            counterpart = EXTENSIONS[error.engine].counterparts.get(name)
            advice = (" Use ", Step(counterpart), " instead.") if counterpart else see("", help=True)
            raise InputError(*error.words, *advice) from None

    return taking(command, [keyword("context", typer.Context), *flattened(function)])


def keyword(name: str, annotation: Any, default: Any = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def taking(function: F, parameters: Iterable[inspect.Parameter]) -> F:
    """Gives a function of any keywords a signature that is known only at run time."""
    keywords = [keyword(each.name, each.annotation, each.default) for each in parameters]
    function.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    function.__annotations__ = {each.name: each.annotation for each in keywords}
    return function


@cache
def _parameters(function: Callable[..., Any]) -> list[tuple[inspect.Parameter, Callable[..., Any] | None]]:
    """Builders that yield come last: they open the campaign, which must wait for prompts and files."""
    paired = []
    for parameter in inspect.signature(function).parameters.values():
        marks = getattr(parameter.annotation, "__metadata__", ())
        paired.append((parameter, next((mark.builder for mark in marks if isinstance(mark, From)), None)))
    return sorted(paired, key=lambda pair: inspect.isgeneratorfunction(pair[1]))


def flattened(function: Callable[..., Any]) -> Iterator[inspect.Parameter]:
    for parameter, builder in _parameters(function):
        if builder:
            yield from flattened(builder)
        elif parameter.annotation is not Workspace:
            yield parameter


def builds_on(function: Callable[..., Any], builder: Callable[..., Any]) -> bool:
    return any(each and (each is builder or builds_on(each, builder)) for _, each in _parameters(function))


def call(function: Callable[..., Any], given: dict[Any, Any], workspace: Workspace, stack: ExitStack) -> Any:
    """`given` holds each parameter's value by its name, and what a builder need not make by that builder."""
    if function in given:
        return given[function]
    arguments = {}
    for parameter, builder in _parameters(function):
        if builder:
            arguments[parameter.name] = call(builder, given, workspace, stack)
        else:
            arguments[parameter.name] = workspace if parameter.annotation is Workspace else given[parameter.name]
    if inspect.isgeneratorfunction(function):
        return stack.enter_context(contextmanager(function)(**arguments))
    return function(**arguments)
