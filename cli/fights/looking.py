"""What records nothing: the board, and a roll of dice."""

from typing import Annotated, Any

from cli.invocation.options import AsJson, argument
from cli.invocation.reading import AsOf, ForPlayers, Known
from cli.terminal.documents import document
from cli.terminal.output import emit_json, say
from projections.basics.dice import Dice
from projections.basics.wording import added
from projections.engine.moments import moment_of
from projections.views.board import board
from projections.views.gm import GmView
from projections.views.players import board_for_players


def fight_board(campaign: Known, players: ForPlayers = False, as_of: AsOf = None, as_json: AsJson = False) -> None:
    """Show who stands how, and whose turn it is.

    registrar fight board
    registrar fight board --players
    registrar fight board --known-at 120
    """
    from cli.fights.board import board_lines

    if players:
        found = board_for_players(GmView(campaign, moment_of(campaign, as_of)), is_past=bool(as_of))
    else:
        found = board(campaign, moment_of(campaign, as_of) if as_of else None)
    if as_json:
        emit_json(document(found))
    else:
        say("\n".join(board_lines(found)))


def roll(
    dice: Annotated[Any, argument("DICE", Dice.read, "Such as d20 or 1d8+1d4+2.")], as_json: AsJson = False
) -> None:
    """Roll dice. It records nothing.

    registrar roll 2d6+3
    """
    faces = [Dice((each,)).roll() for each in dice.faces]
    total = sum(faces) + dice.plus
    if as_json:
        emit_json({"dice": str(dice), "rolls": faces, "total": total})
    else:
        terms = " + ".join(map(str, faces)) + (added(dice.plus) if dice.plus else "")
        say(f"{dice}: {terms} = {total:,}" if len(faces) + bool(dice.plus) > 1 else f"{dice}: {total:,}")
