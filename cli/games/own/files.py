"""A game's file."""

from typing import Annotated

from cli.games import EXTENSIONS
from cli.invocation.menu import VERB_OF
from cli.invocation.option_groups import From
from cli.invocation.options import switch
from cli.invocation.program import command_named
from cli.invocation.toml_file import toml_file
from cli.terminal.saving import STANDARD_OUTPUT, Destination, write_sample
from ledger.events import Document
from projections.engine.commands import LoadGame
from projections.mechanics.counters import Award, Spend
from projections.mechanics.gifts import Give
from projections.mechanics.pools import Damage, Heal


def game_template(
    file: Destination = STANDARD_OUTPUT,
    full: Annotated[bool, switch("--full", "A larger one, which uses every key.")] = False,
) -> None:
    """Write a commented game, to edit into your own and load.

    registrar game template game.toml
    registrar game template game.toml --full
    """
    write_sample("full-game.toml" if full else "game.toml", file)


def game_load(document: Annotated[Document, From(toml_file)]) -> LoadGame:
    """Copy a game of your own into the campaign, or change it from a date on.

    registrar game load game.toml
    """
    return LoadGame(document, {cls: _other_options(VERB_OF[cls]) for cls in (Award, Spend, Give, Damage, Heal)})


def _other_options(verb: str) -> list[str]:
    """All that are not amounts. Any game may have gold."""
    flags = [flag for parameter in command_named(verb).params for flag in parameter.opts if flag.startswith("--")]
    amounts = {unit for extension in EXTENSIONS.values() for unit in extension.amounts.get(verb, {})}
    return ["help", *(flag[2:] for flag in flags if flag[2:] not in amounts)]
