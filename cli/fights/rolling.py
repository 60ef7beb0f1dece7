"""Rolling dice, which records nothing."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile
from typing import Annotated

from cli.invocation.options import AsJson, argument, number
from cli.invocation.party import Everyone
from cli.invocation.shorthand import AND
from cli.invocation.workspace import Workspace
from cli.terminal.output import emit_json, say
from ledger.errors import InputError
from projections.basics.dice import FUDGE, Dice, Throw
from projections.basics.wording import added, listed
from projections.engine.character import Character, Status
from projections.engine.moments import moment_of
from projections.engine.seating import seating_of
from projections.engine.streams import is_stash
from projections.mechanics.party import EVERYONE
from projections.views.explain import fields_named, is_number
from projections.views.gm import GmView

D20_TWICE = {"adv": "2d20kh1", "advantage": "2d20kh1", "dis": "2d20kl1", "disadvantage": "2d20kl1"}
DICE_OR_NUMBER = re.compile(r"[-+0-9]|d[0-9%]|df\b", re.IGNORECASE)


def roll(
    workspace: Workspace,
    words: Annotated[
        list[str], argument("DICE...", str, "Such as 1d8+2, 4d6kh3, 2d6!, d%, 4dF or 3d6*10. Or names and a stat.")
    ],
    everyone: Everyone = False,
    dc: Annotated[int | None, number("--dc", "Say whether the total reaches this.")] = None,
    as_json: AsJson = False,
) -> None:
    """Roll dice, or a d20 plus a character's modifier. It records nothing.

    registrar roll 2d6+3
    registrar roll Mira DEX --dc 14
    """
    twice = next((D20_TWICE[word] for word in words if word in D20_TWICE), "1d20")
    words = [word for word in words if word not in (*D20_TWICE, "check", "save", *AND)] or ["d20"]
    names = list(takewhile(lambda word: not DICE_OR_NUMBER.match(word), words))
    if everyone or (names and words[1:]):
        written = " ".join(words[len(names) :])
        with workspace.campaign() as campaign:
            view = GmView(campaign, moment_of(campaign, None))
            wanted = list(_for_each(view, names, written, everyone=everyone))
    else:
        wanted = [("", Dice.read(" ".join(words)))]
    if as_json and wanted[1:]:
        raise InputError("With --json, roll for one character at a time.")
    for lead, dice in wanted:
        _show_roll(lead, Dice.read(re.sub(r"\b1d20\b(?!k)", twice, str(dice), count=1)), dc, as_json=as_json)


def _for_each(view: GmView, words: list[str], dice: str, *, everyone: bool) -> Iterator[tuple[str, Dice]]:
    """Without dice, the last word is a number of the sheet."""
    names = words if dice else words[:-1]
    if dice.isdecimal():
        raise InputError(f"To roll against {dice}, give --dc {dice}.")
    if everyone or (names and names[0] in EVERYONE and not view.campaign.directory.fitting(names[0])):
        players = (view.character(stream) for stream in _at_the_table(view) if not is_stash(stream))
        party = [each for each in players if each.status is Status.ACTIVE and not each.npc]
    else:
        party = [*map(view.character, view.streams(names))]
    for each in party:
        yield (f"{each.name}, ", Dice.read(dice)) if dice else _test_of(each, words[-1])


def _at_the_table(view: GmView) -> list[str]:
    if not (session := view.campaign.open_session):
        return view.streams()
    seating = seating_of(view.campaign, view.campaign.sessions.require(session.number).date)
    return [each for each in view.streams() if seating.sits_at(each, session.number)]


def _test_of(character: Character, key: str) -> tuple[str, Dice]:
    """It adds the modifier that the sheet shows for a number, or else the number itself."""
    numbers = {field: value for field, value in character.fields().items() if is_number(value)}
    field = fields_named(key, character.game, numbers)[0]
    beside = (each.aside for run in character.sheet().layout().tiles for each in run if each.field == field)
    own = (value for each, value in numbers.items() if re.fullmatch(rf"{re.escape(field)}[ _]?mod(ifier)?", each, re.I))
    bonus = int(next(filter(None, beside), None) or next(own, numbers[field]))
    return f"{character.name}'s {field.label}, ", Dice.read(f"d20{bonus:+}")


def _show_roll(lead: str, dice: Dice, dc: int | None, *, as_json: bool) -> None:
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


def _term(throw: Throw, shown: list[int]) -> str:
    kept = throw.kept_of(shown) if throw.keeps else shown
    text = str(kept[0]) + "".join(map(added, kept[1:]))
    if dropped := Counter(shown) - Counter(kept):
        text += f" (not {listed(map(str, dropped.elements()), 'or')})"
    if len(shown) > 1 and (throw.times != 1 or throw.faces == FUDGE):
        text = f"({text})"
    return f" {'+' if throw.sign > 0 else '-'} {text}" + f" × {abs(throw.times):,}" * (abs(throw.times) != 1)
