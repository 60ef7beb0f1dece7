"""Each game's commands, sheet and roster. This is the one place in `cli` that lists the games."""

from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import NamedTuple

from ledger.events import EMPTY


class Extension(NamedTuple):
    """What a game or a subject adds to the command line. It is plain data, so that no command waits for one to load."""

    package: str
    # As in the menu: section of the help, then module of the package, then its commands.
    sections: Mapping[str, Mapping[str, str]] = EMPTY
    groups: Mapping[str, str] = EMPTY
    # For each verb that every game has in its own way, the "module.function" of this game's.
    verbs: Mapping[str, str] = EMPTY
    # For each verb that takes amounts, the options that its help lists. Any other of the game's units works too.
    amounts: Mapping[str, Mapping[str, str]] = EMPTY
    # A command that is not for this game's characters, and the one that does its job.
    counterparts: Mapping[str, str] = EMPTY


# By the name under which `projections.games` has it.
EXTENSIONS: dict[str, Extension] = {}


def register(engine: str, package: str) -> None:
    EXTENSIONS[engine] = import_module(package).EXTENSION


def part_of(engine: str, module: str) -> ModuleType | None:
    """A game's `roster`, `completion` or `fights`, if it has one."""
    name = f"{EXTENSIONS[engine].package}.{module}"
    return import_module(name) if find_spec(name) else None


register("academy", "cli.games.academy")
register("battle-values", "cli.games.battle_values")
register("own", "cli.games.own")
