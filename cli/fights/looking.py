"""What records nothing: the board, and a roll of dice."""

from collections import Counter
from typing import Annotated, Any

from cli.invocation.options import AsJson, argument
from cli.invocation.reading import AsOf, ForPlayers, Known
from cli.terminal.documents import document
from cli.terminal.output import emit_json, say
from projections.basics.dice import FUDGE, Dice, Throw
from projections.basics.wording import added, listed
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
    dice: Annotated[Any, argument("DICE", Dice.read, "Such as d20, 1d8+1d4+2, 4d6kh3, 2d6!, d%, 4dF or 3d6*10.")],
    as_json: AsJson = False,
) -> None:
    """Roll dice. It records nothing.

    registrar roll 2d6+3
    """
    thrown = [(each, each.thrown()) for each in dice.throws]
    rolls = [face for _, shown in thrown for face in shown]
    total = sum(each.times * sum(each.kept_of(shown)) for each, shown in thrown) + dice.plus
    if as_json:
        emit_json({"dice": str(dice), "rolls": rolls, "total": total})
        return
    terms = "".join(_term(*each) for each in thrown).removeprefix(" + ").strip() + added(dice.plus) * bool(dice.plus)
    say(f"{dice}: {total:,}" if terms == str(total) or not rolls else f"{dice}: {terms} = {total:,}")


def _term(throw: Throw, shown: list[int]) -> str:
    kept = throw.kept_of(shown) if throw.keeps else shown
    text = str(kept[0]) + "".join(map(added, kept[1:]))
    if dropped := Counter(shown) - Counter(kept):
        text += f" (not {listed(map(str, dropped.elements()), 'or')})"
    if len(shown) > 1 and (throw.times != 1 or throw.faces == FUDGE):
        text = f"({text})"
    return f" {'+' if throw.sign > 0 else '-'} {text}" + f" × {abs(throw.times):,}" * (abs(throw.times) != 1)
