"""A package for each game, with all that is particular to it. This is the one place that lists them."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from ledger.codec import read_only
from ledger.errors import StorageError
from ledger.events import VOCABULARIES, Document

if TYPE_CHECKING:
    from projections.engine.game import Game

# Each engine by name. Its package has the modules `events` and `game`, which load when needed.
PACKAGES: dict[str, str] = {}
# Those that are one game, of the same name, with a rulebook for a campaign to copy.
PRINTED: list[str] = []


def register(engine: str, package: str, *, is_printed: bool = True) -> None:
    PACKAGES[engine] = package
    PRINTED.extend([engine] * is_printed)
    VOCABULARIES.append(f"{package}.events")


def game_named(system: str) -> "Game[Any]":
    """A printed game, whose words and house rules are the same whatever its figures."""
    return game_from(system, {})


def game_from(system: str, rulebook: Document) -> "Game[Any]":
    """The game that a campaign plays by this name, with these figures."""
    if (engine := rulebook.get("engine", system)) not in PACKAGES:
        raise StorageError(f"The campaign plays {system}, which this release does not know. Upgrade campaign-ledger.")
    return cast("Game[Any]", import_module(f"{PACKAGES[engine]}.game").build(system, rulebook))


@cache
def printed_rulebook(system: str) -> Document:
    """This release's figures, which a campaign copies when it takes the game up."""
    import tomllib
    from importlib.resources import files

    return cast(Document, read_only(tomllib.loads((files(PACKAGES[system]) / "rulebook.toml").read_text("utf-8"))))


def system_of(stream: str) -> str | None:
    """A character's stream is "system:number", or "system/role:number". None for the campaign's own streams."""
    prefix, colon, _ = stream.partition(":")
    return prefix.partition("/")[0] if colon else None


register("academy", "projections.games.academy")
register("battle-values", "projections.games.battle_values")
register("own", "projections.games.own", is_printed=False)
