"""Lets commands share groups of options, which Typer cannot do alone.

A parameter annotated `Annotated[T, From(builder)]` receives what `builder` returns, or yields, and the builder's
own parameters join the command line. One annotated `Workspace` receives the workspace, and one annotated `Campaign`
the campaign as it stands before the command.

A function that records returns a command, and its parameters are called as that command's fields are. So one
signature tells how a command is read, how it is spelled in advice, and which field an option of `amend` changes.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any, NamedTuple, TypeVar

from typer.models import ArgumentInfo, OptionInfo

from cli.invocation.workspace import Workspace
from projections.engine.campaign import Campaign

F = TypeVar("F", bound=Callable[..., Any])
SUPPLIED = (Workspace, Campaign)


class From(NamedTuple):
    builder: Callable[..., Any]


class AmendedBy(NamedTuple):
    """Marks an argument with the option of `amend` that changes it."""

    flag: str


class Parameter(NamedTuple):
    declared: inspect.Parameter
    # Set for a group of options. None for an option, an argument, the workspace or the campaign.
    builder: Callable[..., Any] | None

    @property
    def name(self) -> str:
        return self.declared.name

    @property
    def flag(self) -> str | None:
        """None for an argument."""
        return option.default if (option := mark_on(self.declared, OptionInfo)) else None

    @property
    def metavar(self) -> str:
        return str(mark_on(self.declared, ArgumentInfo).metavar).strip("[].")


def mark_on(parameter: inspect.Parameter, cls: type) -> Any:
    return next((mark for mark in getattr(parameter.annotation, "__metadata__", ()) if isinstance(mark, cls)), None)


def keyword(name: str, annotation: Any, default: Any = inspect.Parameter.empty) -> inspect.Parameter:
    return inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, annotation=annotation, default=default)


def taking(function: F, parameters: Iterable[inspect.Parameter]) -> F:
    """Sets the signature of a function that takes **keywords, for options that are known only at run time."""
    keywords = [keyword(each.name, each.annotation, each.default) for each in parameters]
    function.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    function.__annotations__ = {each.name: each.annotation for each in keywords}
    return function


def by_key(options: Mapping[str, Any]) -> From:
    """A group of options that comes as one mapping. It has a key for each option that was typed."""

    def gather(**values: Any) -> dict[str, Any]:
        return {key: value for key, value in values.items() if value is not None}

    return From(taking(gather, [keyword(key, annotation, None) for key, annotation in options.items()]))


@cache
def parameters_of(function: Callable[..., Any]) -> list[Parameter]:
    """Builders that yield come last: they open the campaign, which must wait for prompts and files."""
    declared = inspect.signature(function).parameters.values()
    parameters = [Parameter(each, (group := mark_on(each, From)) and group.builder) for each in declared]
    return sorted(parameters, key=lambda each: inspect.isgeneratorfunction(each.builder))


@cache
def returned_by(function: Callable[..., Any]) -> Any:
    return inspect.signature(function).return_annotation


def leaves_of(function: Callable[..., Any]) -> Iterator[Parameter]:
    """Its options and arguments, with those of its groups."""
    for each in parameters_of(function):
        if each.builder:
            yield from leaves_of(each.builder)
        elif each.declared.annotation not in SUPPLIED:
            yield each


_yields = cache(inspect.isgeneratorfunction)


@cache
def _in_order_of_calling(function: Callable[..., Any]) -> list[tuple[str, Callable[..., Any] | None, type | None]]:
    """Each parameter's name, with its builder or the class that is supplied for it."""
    return [
        (each.name, each.builder, each.declared.annotation if each.declared.annotation in SUPPLIED else None)
        for each in sorted(parameters_of(function), key=lambda each: each.declared.annotation is Campaign)
    ]


def call(
    function: Callable[..., Any], given: Mapping[str, Any], supply: Callable[[type], object], stack: ExitStack
) -> Any:
    arguments = {}
    for name, builder, supplied in _in_order_of_calling(function):
        if builder:
            arguments[name] = call(builder, given, supply, stack)
        else:
            arguments[name] = supply(supplied) if supplied else given[name]
    if _yields(function):
        return stack.enter_context(contextmanager(function)(**arguments))
    return function(**arguments)
