"""The shell during a fight: the word `fight` may be left out, and the board stays in view."""

from itertools import pairwise

from cli.invocation.menu import COMMANDS, GROUPS
from cli.invocation.program import command_named
from cli.invocation.workspace import Workspace
from ledger.errors import StorageError
from projections.engine.fights import open_fight


def is_fighting(workspace: Workspace) -> bool:
    try:
        with workspace.campaign() as campaign:
            return open_fight(campaign) is not None
    except StorageError:
        return False


def in_full(words: list[str], workspace: Workspace) -> list[str]:
    """A word that is also a command of its own stays that command when a character's name comes first."""
    if not words or f"fight {words[0]}" not in COMMANDS or words[0] in GROUPS:
        return words
    if words[0] in COMMANDS:
        if not is_fighting(workspace):
            return words
        with workspace.campaign() as campaign:
            if any(map(campaign.directory.fitting, _arguments(words)[:1])):
                return words
    return ["fight", *words]


def _arguments(words: list[str]) -> list[str]:
    parameters = command_named(f"fight {words[0]}").params
    with_value = {flag for each in parameters if not getattr(each, "is_flag", True) for flag in each.opts}
    return [word for before, word in pairwise(words) if not word.startswith("--") and before not in with_value]
