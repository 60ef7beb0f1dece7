"""The program as Typer runs it: its help, its groups, and each command with its options."""

import inspect
from functools import cache
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from cli.invocation.fighting import in_full
from cli.invocation.menu import COMMANDS, EVERY_EXTENSION, GROUPS, function_of
from cli.invocation.overview import overview
from cli.invocation.parsing import StrictCommand, require_each_once
from cli.invocation.wiring import wired
from projections.basics.names import suggestion

# The name of a group alone runs the first of these that it has.
SHOWN_ALONE = ("list", "board", "show")


def manual_of(name: str) -> tuple[str, list[str]]:
    """A command's docstring is its help, and the lines of it that start with `registrar` are its examples."""
    lines = (inspect.getdoc(function_of(name)) or "").splitlines()
    examples = [line for line in lines if line.startswith("registrar ")]
    return "\n".join(line for line in lines if line not in examples).strip(), examples


@cache
def command_named(name: str) -> Any:
    if name in GROUPS:
        return Menu(name=name, help=GROUPS[name], rich_markup_mode=None)
    text, examples = manual_of(name)
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    epilog = "\n".join(["\b", "Example:", *(f"  {example}" for example in examples)])
    # Extra words get through to `wired`, which has better advice on them.
    # Those of `amend` are another command's options.
    settings = {"allow_extra_args": True, "ignore_unknown_options": name == "amend"}
    register = app.command(name.split()[-1], cls=StrictCommand, help=text, epilog=epilog, context_settings=settings)
    register(wired(function_of(name)))
    return typer.main.get_command(app)


class Menu(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if self._prefix and all(word.startswith("--") and word != "--help" for word in args[:1]):
            args = [*[each for each in SHOWN_ALONE if self._prefix + each in COMMANDS][:1], *args]
        require_each_once(self, ctx, args)
        return super().parse_args(ctx, args)

    @property
    def _prefix(self) -> str:
        return f"{self.name} " if self.name in GROUPS else ""

    def list_commands(self, ctx: Any) -> list[str]:
        own = [name.removeprefix(self._prefix) for name in COMMANDS if name.startswith(self._prefix)]
        return list(dict.fromkeys(name.split()[0] for name in own))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in self.list_commands(ctx):
            return command_named(self._prefix + cmd_name)
        if not ctx.resilient_parsing:
            known = [*self.list_commands(ctx), *([] if self._prefix else COMMANDS)]
            ctx.fail(f'There is no command "{self._prefix}{cmd_name}".{suggestion(cmd_name, known)}')
        return None

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        unlisted = {name for each in EVERY_EXTENSION for name in each.unlisted}
        names = [name for name in self.list_commands(ctx) if self._prefix + name not in unlisted]
        rows = [(name, self.get_command(ctx, name).help.partition("\n")[0]) for name in names]
        with formatter.section("Commands"):
            formatter.write_dl(rows)


class Program(Menu):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if ctx.obj and not ctx.resilient_parsing:
            workspace = ctx.obj.at(ctx.params["db"]) if ctx.params["db"] else ctx.obj
            args = in_full(args, workspace, command_named)
        return super().resolve_command(ctx, args)

    def format_help(self, ctx: Any, formatter: Any) -> None:
        formatter.write(overview())


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"campaign-ledger {version('campaign-ledger')}")
        raise typer.Exit


@cache
def root() -> Any:
    app = typer.Typer(cls=Program, rich_markup_mode=None, context_settings={"help_option_names": ["--help", "-h"]})

    @app.callback()
    def registrar(
        context: typer.Context,
        db: Annotated[
            str | None, typer.Option(metavar="PATH|URL", help="The campaign. Else REGISTRAR_DB, else ./campaign.db.")
        ] = None,
        version: Annotated[
            bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
        ] = False,
    ) -> None:
        """Record what happened at the table, audit any character, and replay the campaign to any date."""
        if db == "":
            context.fail("--db is empty. Give the path or URL of a campaign.")
        if db:
            context.obj = context.obj.at(db)

    return typer.main.get_command(app)
