"""In a fight, the word `fight` may be left out."""

from collections.abc import Callable
from typing import Any

from cli.invocation.aliases import as_taught
from cli.invocation.menu import COMMANDS, GROUPS
from cli.invocation.shorthand import Shorthand, number_in
from cli.invocation.workspace import Workspace
from ledger.errors import StorageError
from projections.engine.fights import fitting, open_fight
from projections.engine.streams import foe_name


def is_fighting(workspace: Workspace) -> bool:
    try:
        with workspace.campaign() as campaign:
            return open_fight(campaign) is not None
    except StorageError:
        return False


def in_full(words: list[str], workspace: Workspace, command_named: Callable[[str], Any]) -> list[str]:
    """A word that is also a command of its own stays that command when somebody's name comes first."""
    own, turn = as_taught(words), as_taught(["fight", *words])
    if not words or own[0] in GROUPS or (name := " ".join(turn[:2])) not in COMMANDS:
        return own
    if own[0] not in COMMANDS and turn[1] == words[0]:
        return turn
    if "--help" in words or not is_fighting(workspace):
        return own
    if own[0] not in COMMANDS:
        return turn
    names = [each for each in Shorthand(command_named(name).params, words[1:]).bare_words if not number_in(each)]
    with workspace.campaign() as campaign:
        fight = open_fight(campaign)
        foes = [foe for stream in (fight.streams if fight else ()) if (foe := foe_name(stream))]
        is_foe = bool(names and fitting(names[0], foes))
        is_character = bool(names and campaign.directory.ever_called(names[0]))
    if name == "fight hit":
        # A foe alone is the target, unless the line has the figures of one with no sheet.
        return turn if is_foe and not (is_character or names[1:] or any("--def" in each for each in words)) else own
    return own if is_foe or is_character else turn
