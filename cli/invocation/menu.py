"""Every command, grouped by what a GM is doing. A command's module is imported only when it is needed."""

import inspect
from functools import cache
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from cli import fights, story
from cli.games import EXTENSIONS
from cli.invocation.option_groups import wired
from cli.invocation.parsing import StrictCommand, require_each_once
from projections.basics.names import suggestion

EVERY_EXTENSION = (fights.EXTENSION, story.EXTENSION, *EXTENSIONS.values())

# Section: module in cli.commands: its commands. "level-up" is the function level_up. Extensions bring their own.
SECTIONS = {
    "Start a campaign": {
        "founding": "init, demo",
        "rules": "rules show, rules set",
        "games": "game list, game add",
        "catalog": "catalog load, catalog list, catalog template, catalog export",
        "sites": "site approve, site close, site list",
    },
    "Run an evening": {
        "sessions": "session start, session end, session resume, session absent, session present, session list",
        "shell": "shell",
    },
    "Keep the story": {},
    "Bring characters in": {"standing": "approve, retire", "verbs": "revise"},
    "Play a career": {"counters": "award, spend", "verbs": "level-up, learn", "choices": "options"},
    "Trade and equip": {"armory": "buy, sell, grant, drop, give, equip, unequip"},
    "Fight": {"pools": "damage, heal, recover", "verbs": "use", "effects": "effect add, effect end"},
    "Look things up": {"sheets": "sheet, roster, replay, todo", "audit": "history, log, explain, diff"},
    "Fix a mistake": {"corrections": "undo, void, redate", "amending": "amend", "checking": "check"},
    "Bring files in": {"notes": "run", "tables": "import"},
    "Share with players": {"sharing": "recap, publish", "secrets": "reveal, hide"},
    "Keep it safe": {"verifying": "verify", "upkeep": "backup, export, restore"},
}

GROUPS = {
    "rules": "Show or change the house rules.",
    "catalog": "Load and list gear, abilities, classes and techs.",
    "site": "Approve, close and list training sites.",
    "session": "Start, end and list game sessions.",
    "effect": "Add or end a condition, blessing, title or skill.",
    "game": "List the campaign's games, or take another up.",
} | {group: about for extension in EVERY_EXTENSION for group, about in extension.groups.items()}

# The groups whose name alone runs their `show`.
SHOWN_ALONE = ("clock",)

# Each command's section and module.
COMMANDS = {
    name: (section, f"{package}.{module}")
    for section in SECTIONS
    for package, sections in [
        *((extension.package, extension.sections) for extension in EVERY_EXTENSION),
        ("cli.commands", SECTIONS),
    ]
    for module, names in sections.get(section, {}).items()
    for name in names.split(", ")
}


def function_of(name: str) -> Any:
    module = import_module(COMMANDS[name][1])
    identifier = name.replace(" ", "_").replace("-", "_")
    return getattr(module, f"{identifier}_", None) or getattr(module, identifier)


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
    register(wired(function_of(name), name))
    return typer.main.get_command(app)


class Menu(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if self.name in SHOWN_ALONE and all(word.startswith("--") and word != "--help" for word in args[:1]):
            args = ["show", *args]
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
        section_of = {name.split()[0]: section for name, (section, _) in COMMANDS.items()}
        sections: dict[str, list[tuple[str, str]]] = {}
        for name in self.list_commands(ctx):
            summary = self.get_command(ctx, name).help.partition("\n")[0]
            sections.setdefault("Commands" if self._prefix else section_of[name], []).append((name.ljust(8), summary))
        for section, rows in sections.items():
            with formatter.section(section):
                formatter.write_dl(rows)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"campaign-ledger {version('campaign-ledger')}")
        raise typer.Exit


@cache
def root() -> Any:
    app = typer.Typer(cls=Menu, rich_markup_mode=None, context_settings={"help_option_names": ["--help", "-h"]})

    @app.callback(epilog="New here? Run registrar demo. For any command: registrar COMMAND --help.")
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
