"""What may be left out in a fight: the word `fight`, and sometimes a name."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache

from typer.core import TyperCommand

from cli.invocation.aliases import as_taught
from cli.invocation.line import Line
from cli.invocation.meaning import meant
from cli.invocation.menu import COMMANDS, GROUPS
from cli.invocation.shorthand import Shorthand, number_in
from cli.invocation.workspace import Workspace
from ledger.errors import StorageError
from projections.engine.campaign import Campaign
from projections.engine.fights import fitting, open_fight


def is_fighting(workspace: Workspace) -> bool:
    try:
        with workspace.campaign() as campaign:
            return open_fight(campaign) is not None
    except StorageError:
        return False


def in_full(words: list[str], workspace: Workspace, command_named: Callable[[str], TyperCommand]) -> list[str]:
    """A line as the help would have it. Without a campaign, the command itself will say so."""
    with suppress(StorageError), ExitStack() as stack:
        opened = cache(lambda: stack.enter_context(workspace.campaign()))
        if not (whole := meant(_own_or_turn(words, opened, command_named), opened)) or "--help" in whole:
            return whole
        line = Line(whole, opened)
        if _may_name_a_combatant(line) and (fight := open_fight(line.campaign)):
            from cli.fights.naming import name_combatants

            name_combatants(line, fight, command_named)
        return line.words
    return as_taught(words)


def with_its_verb(words: list[str], workspace: Workspace, command_named: Callable[[str], TyperCommand]) -> list[str]:
    """The start of a line, for Tab. Its arguments stay as typed."""
    with suppress(StorageError), workspace.campaign() as campaign:
        return _own_or_turn(words, lambda: campaign, command_named)
    return as_taught(words)


def _may_name_a_combatant(line: Line) -> bool:
    """Any other line is spared a look at the fight."""
    if line.verb in ("fight hit", "fight join", "retire"):
        return True
    is_turn = line.verb in ("fight use", "fight assist", "fight rest", "fight pass")
    return bool(line.bare) if is_turn else any(map(str.isdecimal, line.bare[1:])) and line.verb not in ("award", "buy")


def _own_or_turn(
    words: list[str], opened: Callable[[], Campaign], command_named: Callable[[str], TyperCommand]
) -> list[str]:
    """`use` and the like are also commands outside a fight. They stay that when somebody's name comes first."""
    own, turn = as_taught(words), as_taught(["fight", *words])
    if not words or own[0] in GROUPS or (name := " ".join(turn[:2])) not in COMMANDS or turn[2:] != words[1:]:
        return own
    if own[0] not in COMMANDS and turn[1] == own[0]:
        return turn
    if "--help" in words or not open_fight(opened()):
        return own
    if own[0] not in COMMANDS:
        return turn
    line = Line(turn, opened)
    names = [each for each in Shorthand(command_named(name).params, words[1:]).bare_words if not number_in(each)]
    is_foe = bool(names and fitting(names[0], line.foes))
    is_character = bool(names and line.campaign.directory.ever_called(names[0]))
    if name == "fight hit":
        # A foe alone is the target, unless the line has the figures of one with no sheet.
        is_turn = (is_foe or not names) and not (is_character or names[1:] or any("--def" in each for each in words))
        return turn if is_turn else own
    return own if is_foe or is_character or line.has("--all") else turn
