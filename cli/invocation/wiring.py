"""Between Typer and a command's function: gathers its options, calls it, and executes the command that it returns."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from functools import cache
from typing import Annotated, Any

import typer
from attrs import evolve

from cli.invocation.circumstances import in_full
from cli.invocation.option_groups import call, keyword, leaves_of, returned_by, taking
from cli.invocation.options import AsJson, switch
from cli.invocation.party import several
from cli.invocation.titles import NameOrTitle, told_apart
from cli.invocation.today import FromToday, resolved
from cli.invocation.workspace import Workspace
from cli.terminal.output import emit_json, say
from cli.terminal.progress import PROGRESS
from cli.terminal.receipts import receipt_json, receipt_text
from projections.basics.advice import Command
from projections.engine.campaign import Campaign
from projections.engine.circumstances import Instruction
from projections.mechanics.party import Who
from projections.mechanics.verbs import ForEach


def records(function: Callable[..., object]) -> bool:
    return returned_by(function) is not None


def _answering(
    dry_run: Annotated[bool, switch("--dry-run", "Show what would change, and record nothing.")] = False,
    as_json: AsJson = False,
) -> None:
    """The options of every command that records."""


@cache
def takes_several(function: Callable[..., object]) -> bool:
    """Whether it records the same for each of several characters, although its command is about one."""
    names = {each.name for each in leaves_of(function)}
    is_plain = returned_by(function) not in (None, Instruction)
    return is_plain and "character" in names and not names & {"target", "name", "everyone"}


def _groups_of(function: Callable[..., object]) -> list[Callable[..., object]]:
    """A function that returns an `Instruction` declares --on and the like itself, so they are not added."""
    if not records(function):
        return [function]
    if returned_by(function) is Instruction:
        return [function, _answering]
    return [function, *[several] * takes_several(function), in_full, _answering]


def wired(function: Callable[..., object]) -> Callable[..., None]:
    """The function as Typer should see it."""

    def run(context: typer.Context, **given: Any) -> None:
        require_no_more_words(context)
        workspace = context.obj
        if instruction := instruction_from(function, given, workspace):
            _execute(workspace, instruction, given["dry_run"], given["as_json"])

    leaves = (leaf.declared for group in _groups_of(function) for leaf in leaves_of(group))
    return taking(run, [keyword("context", typer.Context), *leaves])


def require_no_more_words(context: typer.Context) -> None:
    if context.args:
        context.fail(
            f'"{" ".join(context.args)[:40]}" is left over. Put words that belong together in quotes, '
            "and repeat an option for each of its values."
        )


def instruction_from(
    function: Callable[..., object], given: Mapping[str, Any], workspace: Workspace, campaign: Campaign | None = None
) -> Instruction | None:
    """None if the function only reads. A line of a notes file is given the campaign that the lines before it left."""
    with ExitStack() as stack:

        def supply(cls: type) -> Any:
            return workspace if cls is Workspace else campaign or stack.enter_context(workspace.campaign())

        given = {
            name: resolved(value, supply(Campaign)) if isinstance(value, FromToday) else value
            for name, value in given.items()
        }
        if isinstance(given.get("title"), NameOrTitle):
            given = told_apart(given, supply(Campaign))
        made = call(function, given, supply, stack)
        if takes_several(function) and (who := call(several, given, supply, stack)) != Who():
            made = ForEach(who if who.everyone else evolve(who, names=[given["character"], *who.names]), made)
        return Instruction(made, call(in_full, given, supply, stack)) if isinstance(made, Command) else made


def _execute(workspace: Workspace, instruction: Instruction, dry_run: bool, as_json: bool) -> None:
    PROGRESS.now("Waiting for the campaign")
    receipt = workspace.application.execute(workspace.gm, instruction.command, instruction.circumstances, dry_run)
    PROGRESS.now()
    if as_json:
        emit_json(receipt_json(receipt))
    else:
        say(receipt_text(receipt, with_board=dry_run or not workspace.has_board_in_view))
