"""How combatants may be named in a typed line, and when a name may be left out."""

from collections.abc import Callable

from typer.core import TyperCommand

from cli.invocation.line import DATING, Line
from cli.invocation.shorthand import Shorthand, number_in
from ledger.errors import InputError
from projections.basics import limits
from projections.engine.fights import RecordedFight, fitting
from projections.views.board import has_not_begun, open_board

# What takes a turn, with how many names or things it needs besides its actor.
TURNS = {"fight hit": 1, "fight use": 1, "fight assist": 1, "fight rest": 0, "fight pass": 0}
NAMING_FOES = (*TURNS, "fight leave", "damage", "heal", "effect add", "effect end", "sheet", "retire")
ONESELF = ("self", "herself", "himself", "themselves", "itself")


def name_combatants(line: Line, fight: RecordedFight, command_named: Callable[[str], TyperCommand]) -> None:
    if line.verb in NAMING_FOES:
        _join_numbers(line)
    if line.verb == "fight use" and line.bare[1:] and line.bare[-1] in ONESELF and not line.characters(line.bare[-1]):
        # With no target, a thing acts on its user.
        del line.bare[-2 if line.bare[-2] == "on" else -1 :]
    if line.verb == "retire" and line.has("--dead") and line.bare and not line.characters(line.bare[0]):
        _bring_down(line)
    if line.verb in TURNS and line.bare and not line.has("--by", "--replace"):
        _take_the_actor_off(line)
    if line.verb == "fight hit" and line.has_all_bare_first and all(map(number_in, line.bare)) and not line.has("--by"):
        _aim(line)
    is_plain_join = line.verb == "fight join" and line.has("--foe") and not (line.bare or line.has(*DATING))
    if is_plain_join and not line.foes and has_not_begun(line.campaign, fight):
        # The first foes go into the start itself, or they would miss the first round.
        line.options = Shorthand(command_named(line.verb).params, line.options).in_full()
        line.verb, line.bare = "amend", [str(fight.start.seq)]


def _join_numbers(line: Line) -> None:
    """hit Goblin 2 15. The first number is part of the name if the word alone could be several foes."""
    for at in reversed(range(len(line.bare) - 1)):
        word, number = line.bare[at : at + 2]
        if number.isdecimal() and not word[-1:].isdigit() and not line.characters(word):
            alone, numbered = fitting(word, line.foes), fitting(f"{word} {number}", line.foes)
            is_amount = line.verb in ("damage", "heal") and not (line.bare[at + 2 :] or line.options)
            if len(alone) > 1 and len(numbered) == 1 and not is_amount:
                line.bare[at : at + 2] = numbered
            elif len(alone) == len(numbered) == 1 and alone != numbered and not is_amount:
                before, after = line.bare[:at], line.bare[at + 2 :]
                readings = [*before, *numbered, *after], [*before, f"{alone[0].replace(' ', '')}1", number, *after]
                question = f'"{word} {number}" could be {numbered[0]}, or {alone[0]} and a number.'
                raise line.in_doubt(question, *([line.verb, *each] for each in readings))


def _take_the_actor_off(line: Line) -> None:
    """fight hit Ann rat 12. If it is somebody else's turn, the GM may have lost track of it."""
    first, *rest = line.bare
    others = [word for word in rest if not number_in(word)]
    if len(others) < TURNS[line.verb] or not (line.characters(first) or fitting(first, line.foes)):
        return
    if line.in_catalog(first) and line.verb == "fight use" and not line.in_catalog(others[0]):
        return
    board = open_board(line.campaign)
    names = [each.name for each in board.combatants] if board else []
    if others and (whole := fitting(f"{first} {others[0]}", names)):
        line.bare = [whole[0], *rest[1:]] if len(whole) == 1 else line.bare
    elif board and len(actor := fitting(first, names)) == 1:
        if actor != [board.turn]:
            doubt = line.in_doubt(f"It is {board.turn}'s turn, not {actor[0]}'s.", [line.verb, *rest, "--by", actor[0]])
            raise InputError(*doubt.words, "\n  registrar fight pass")
        line.bare = rest


def _bring_down(line: Line) -> None:
    """kill goblin2"""
    if all(fitting(word, line.foes) for word in line.bare):
        line.verb, line.bare = "damage", [*line.bare, str(limits.AMOUNT)]
        line.options.remove("--dead")


def _aim(line: Line) -> None:
    """hit 19, when only one opponent is standing"""
    if board := open_board(line.campaign):
        side = next((each.side for each in board.combatants if each.name == board.turn), None)
        targets = [each.name for each in board.combatants if each.side != side and not each.down]
        if targets[1:]:
            question = f"Whom does {board.turn} attack?"
            raise line.in_doubt(question, *([line.verb, name, *line.bare] for name in targets[:6]))
        line.bare[:0] = targets
