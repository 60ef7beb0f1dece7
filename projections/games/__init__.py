"""A package for each game, with all that is particular to it. This is the one place that lists them."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from ledger.errors import StorageError
from ledger.events import VOCABULARIES, Document

if TYPE_CHECKING:
    from projections.games.game import Game

# By the name that a campaign stores. Each package has the modules `events` and `game`, which load when needed.
PACKAGES: dict[str, str] = {}
# Those that come with a rulebook, which a campaign copies.
PRINTED: list[str] = []


def register(system: str, package: str) -> None:
    PACKAGES[system] = package
    PRINTED.append(system)
    VOCABULARIES.append(f"{package}.events")


def game_named(system: str) -> "Game[Any]":
    return cast("Game[Any]", import_module(f"{PACKAGES[system]}.game").GAME)


def game_from(system: str, rulebook: Document) -> "Game[Any]":
    """The game that a campaign plays by this name, with these figures."""
    if system not in PACKAGES:
        raise StorageError(f"The campaign plays {system}, which this release does not know. Upgrade campaign-ledger.")
    return game_named(system)


@cache
def printed_rulebook(system: str) -> Document:
    """This release's figures, which a campaign copies when it takes the game up."""
    import tomllib
    from importlib.resources import files

    return tomllib.loads((files(PACKAGES[system]) / "rulebook.toml").read_text("utf-8"))


def system_of(stream: str) -> str | None:
    """A character's stream is "system:number", or "system/role:number". None for the campaign's own streams."""
    prefix, colon, _ = stream.partition(":")
    return prefix.partition("/")[0] if colon else None


register("academy", "projections.games.academy")
register("battle-values", "projections.games.battle_values")
