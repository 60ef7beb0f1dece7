"""The board as lines of text, which a command prints and the shell keeps in view."""

import re
import shutil
import sys
from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from cli.terminal.brevity import by_number
from cli.terminal.output import bold, dim
from cli.terminal.spelling import spelled
from projections.basics.wording import sentence
from projections.engine.character import Status
from projections.fights.commands import EndFight
from projections.mechanics.effects import Running
from projections.views.board import Board, Place

WIDEST_NAME = 18
# Effects that do not fit beside their bearer get a line of their own, while twelve combatants still fit 24 rows.
SPARE_LINES = 7
ROOM_TO_TYPE = 8
HEADINGS = {"initiative": "init"}


def turn_line(board: Board) -> str:
    if board.ended:
        return "The fight is over."
    return f"Round {board.round}: {board.turn}'s turn." if board.turn else "Nobody is standing, so it is nobody's turn."


def closing_lines(board: Board, *, with_turn: bool) -> list[str]:
    """What ends every answer while a fight is open."""
    turn = [bold(turn_line(board))] * with_turn
    if board.is_beaten("foes"):
        return [spelled(["No foe is standing. To finish: ", EndFight(award=True)]), *turn]
    return ["None of the party is standing."] * board.is_beaten("party") + turn


def board_lines(board: Board, *, with_turn: bool = True) -> Iterator[str]:
    width = shutil.get_terminal_size().columns - 1 if sys.stdout.isatty() else sys.maxsize
    fallen = [each for each in board.combatants if each.down and each.side == "foes" and not each.hidden]
    board = board._replace(combatants=[each for each in board.combatants if each not in fallen])
    columns = _columns(board, WIDEST_NAME if sys.stdout.isatty() else sys.maxsize)
    widths = [max(map(cell_len, column)) for column in columns]
    heading, *rows = (
        "  ".join([set_cell_size(row[0], widths[0]), *map(str.rjust, row[1:], widths[1:])])
        for row in zip(*columns, strict=True)
    )
    yield dim(_cut(f"  {heading}", width))
    spare = SPARE_LINES
    for place, row in zip(board.combatants, rows, strict=True):
        row = f"{'>' if place.name == board.turn else ' '} {row}"
        out = ["down"] * place.down + [str(place.status)] * (place.status is not Status.ACTIVE)
        state = ", ".join([*out, *["hidden"] * place.hidden, *map(_effect, place.effects)])
        lines = [f"{row}  {state}".rstrip()]
        if cell_len(lines[0]) > width and state and spare:
            lines, spare = [row, f"    {state}"], spare - 1
        yield from ((bold if place.name == board.turn else dim if out else str)(_cut(each, width)) for each in lines)
    if fallen:
        yield dim(_cut(f"  Down: {', '.join(by_number(each.name for each in fallen))}", width))
    if board.next:
        yield _cut(sentence(f"next: {', '.join(board.next)}"), width)
    if with_turn:
        yield bold(turn_line(board))


def board_in_view(board: Board) -> str:
    """It leaves room for the prompt and an answer. Of a long board, that is the part from the actor on."""
    heading, *rows = board_lines(board, with_turn=False)
    room = max(1, shutil.get_terminal_size().lines - ROOM_TO_TYPE)
    if len(rows) > room:
        first = next((index for index, row in enumerate(rows) if re.match(r"(\x1b\[\d+m)*>", row)), 0)
        shown = (rows[first:-1] + rows[:first])[: max(1, room - 2)]
        rows = [*shown, dim(f"  … and {len(rows) - 1 - len(shown)} more lines: type board"), rows[-1]]
    return "\n".join([heading, *rows])


def _columns(board: Board, widest_name: int) -> list[list[str]]:
    cells = [_cells(place) for place in board.combatants]
    pools = dict.fromkeys(pool for place in board.combatants for pool in place.current)
    keys = pools | dict.fromkeys(key for place in board.combatants for key in place.defenses)
    keys |= dict.fromkeys(key for row in cells for key in row)
    names = [_cut(name, widest_name) for name in (board.title or "", *(each.name for each in board.combatants))]
    return [names, *([HEADINGS.get(key, key), *(row.get(key, "") for row in cells)] for key in keys)]


def _cells(place: Place) -> dict[str, str]:
    pools = {pool: f"{points}/{place.maximum[pool]}" for pool, points in place.current.items()}
    figures = {**place.defenses, **place.order, "damage": place.damage}
    return pools | {key: str(number) for key, number in figures.items() if number is not None}


def _effect(effect: Running) -> str:
    return effect.name + (f" ({effect.turns})" if effect.turns else "") + " [secret]" * effect.secret


def _cut(text: str, width: int) -> str:
    """The end stays, since a foe's number is what tells it from the next."""
    if cell_len(text) <= width:
        return text
    tail = text[-2:] if text[-1].isdigit() else ""
    return f"{set_cell_size(text, width - 1 - len(tail))}…{tail}"
