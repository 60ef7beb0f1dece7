"""A game's file."""

from typing import Annotated, Any

from cli.games import EXTENSIONS
from cli.invocation.menu import command_named
from cli.invocation.option_groups import From
from cli.invocation.options import File
from cli.invocation.recording import Recording
from cli.invocation.workspace import Workspace
from cli.readers.files import read_toml
from cli.terminal.saving import STANDARD_OUTPUT, Destination, write_sample
from projections.games.own import loading, news


def game_template(file: Destination = STANDARD_OUTPUT) -> None:
    """Write a commented game, to edit into your own and load.

    registrar game template game.toml
    """
    write_sample("game.toml", file)


def _game_file(workspace: Workspace, file: File) -> dict[str, Any]:
    return read_toml(workspace.resolve(file))


def game_load(draft: Recording, document: Annotated[dict[str, Any], From(_game_file)]) -> None:
    """Copy a game of your own into the campaign, or change it from a date on.

    registrar game load game.toml
    """
    others = {verb: _other_options(verb) for verb in ("award", "spend", "give", "damage", "heal")}
    draft.record(loading.load(draft, document, others))
    draft.notices += news.news_of(draft)


def _other_options(verb: str) -> list[str]:
    """All that are not amounts. Any game may have gold."""
    flags = [flag for parameter in command_named(verb).params for flag in parameter.opts if flag.startswith("--")]
    amounts = {unit for extension in EXTENSIONS.values() for unit in extension.amounts.get(verb, {})}
    return ["help", *(flag[2:] for flag in flags if flag[2:] not in amounts)]
