"""What records nothing: the board, and a roll of dice."""

import re
from collections import Counter
from typing import Annotated

from cli.invocation.options import AsJson, argument, number
from cli.invocation.reading import AsOf, ForPlayers, Known
from cli.invocation.workspace import Workspace
from cli.terminal.documents import document
from cli.terminal.output import emit_json, say
from projections.basics.dice import FUDGE, Dice, Throw
from projections.basics.wording import added, listed
from projections.engine.moments import moment_of
from projections.views.board import board
from projections.views.explain import fields_named, is_number
from projections.views.gm import GmView
from projections.views.players import board_for_players

D20_TWICE = {"adv": "2d20kh1", "advantage": "2d20kh1", "dis": "2d20kl1", "disadvantage": "2d20kl1"}
DICE_OR_NUMBER = re.compile(r"[-+0-9]|d[0-9%]|df\b", re.IGNORECASE)


def fight_board(campaign: Known, players: ForPlayers = False, as_of: AsOf = None, as_json: AsJson = False) -> None:
    """Show everyone's HP and effects, and whose turn it is.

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
    workspace: Workspace,
    words: Annotated[
        list[str], argument("DICE...", str, "Such as 1d8+2, 4d6kh3, 2d6!, d%, 4dF or 3d6*10. Or a name and a stat.")
    ],
    dc: Annotated[int | None, number("--dc", "Say whether the total reaches this.")] = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice, or a d20 plus a character's modifier. It records nothing.

    registrar roll 2d6+3
    registrar roll Mira DEX --dc 14
    """
    manner = next((D20_TWICE[word] for word in words if word in D20_TWICE), None)
    words = [word for word in words if word not in D20_TWICE] or ["d20"]
    is_for_somebody = words[1:] and not DICE_OR_NUMBER.match(words[0])
    lead, dice = _test_of(workspace, *words) if is_for_somebody else ("", Dice.read(" ".join(words)))
    if manner:
        dice = Dice.read(re.sub(r"\b1d20\b", manner, str(dice), count=1))
    thrown = [(each, each.thrown()) for each in dice.throws]
    rolls = [face for _, shown in thrown for face in shown]
    total = sum(each.times * sum(each.kept_of(shown)) for each, shown in thrown) + dice.plus
    if as_json:
        emit_json(
            {"dice": str(dice), "rolls": rolls, "total": total} | ({} if dc is None else {"success": total >= dc})
        )
        return
    terms = "".join(_term(*each) for each in thrown).removeprefix(" + ").strip() + added(dice.plus) * bool(dice.plus)
    working = "" if terms == str(total) or not rolls else f"{terms} = "
    verdict = "" if dc is None else f", {'a success' if total >= dc else 'a failure'} against {dc:,}"
    say(f"{lead}{dice}: {working}{total:,}{verdict}")


def _test_of(workspace: Workspace, *words: str) -> tuple[str, Dice]:
    """It adds the modifier that the sheet shows for a number, or else the number itself."""
    *name, key = [word for word in words if word not in ("check", "save")] or words
    with workspace.campaign() as campaign:
        view = GmView(campaign, moment_of(campaign, None))
        character = view.character(view.find(" ".join(name or words[:1])))
        numbers = {field: value for field, value in character.fields().items() if is_number(value)}
        field = fields_named(key, character.game, numbers)[0]
        beside = (each.aside for run in character.sheet().layout().tiles for each in run if each.field == field)
    own = (value for each, value in numbers.items() if re.fullmatch(rf"{re.escape(field)}[ _]?mod(ifier)?", each, re.I))
    bonus = int(next(filter(None, beside), None) or next(own, numbers[field]))
    return f"{character.name}'s {field.label}, ", Dice.read(f"d20{bonus:+}")


def _term(throw: Throw, shown: list[int]) -> str:
    kept = throw.kept_of(shown) if throw.keeps else shown
    text = str(kept[0]) + "".join(map(added, kept[1:]))
    if dropped := Counter(shown) - Counter(kept):
        text += f" (not {listed(map(str, dropped.elements()), 'or')})"
    if len(shown) > 1 and (throw.times != 1 or throw.faces == FUDGE):
        text = f"({text})"
    return f" {'+' if throw.sign > 0 else '-'} {text}" + f" × {abs(throw.times):,}" * (abs(throw.times) != 1)
