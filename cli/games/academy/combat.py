"""Academy combat."""

from typing import Annotated

from cli.games.academy.fights import Brk, Element, Magical, Weapon
from cli.invocation.acts import D20s, Roll, Targets, Thing
from cli.invocation.option_groups import From
from cli.invocation.options import (
    D20,
    Character,
    character,
    number,
)
from cli.invocation.recording import Recording
from projections.games.academy import abilities, combat
from projections.games.academy import rest as resting


def _manner(magical: Magical = False, brk: Brk = False, element: Element = None, d20: D20 = None) -> combat.Manner:
    return combat.Manner(magical, brk, element, d20)


Manner = Annotated[combat.Manner, From(_manner)]


def attack(
    draft: Recording,
    cadet: Character,
    target: Annotated[str | None, character("[TARGET]", "Who is attacked.")] = None,
    *,
    weapon: Weapon = None,
    manner: Manner,
    bonus: Annotated[int, number("--bonus", "Added to the attack total.")] = 0,
    defense_total: Annotated[int | None, number("--defense-total", "The defense of a foe with no sheet.")] = None,
) -> None:
    """Attack another cadet, or a foe with no sheet.

    registrar attack Tobin Mira --d20 20
    registrar attack Mira --defense-total 14 --magical
    """
    draft.record(combat.attack(draft, cadet, target, manner, weapon, bonus, defense_total))


def defend(
    draft: Recording,
    cadet: Character,
    attack_total: Annotated[int, number("--attack-total", "The foe's attack total.")],
    manner: Manner,
) -> None:
    """Take an attack from a foe with no sheet.

    registrar defend Zoë --attack-total 30 --magical --element earth
    """
    draft.record(combat.defend(draft, cadet, attack_total, manner))


def rest(
    draft: Recording,
    cadet: Character,
    d4: Annotated[int | None, number("--d4", "The d4's face. Rolled if not given.", 1, 4)] = None,
) -> None:
    """Rest for a turn: 1d4 HP and 1 KI.

    registrar rest Mira --d4 3
    """
    draft.record(resting.rest(draft, cadet, d4))


def use(
    draft: Recording, cadet: Character, thing: Thing, targets: Targets = None, roll: Roll = None, d20s: D20s = None
) -> None:
    draft.record(abilities.use(draft, cadet, thing, targets or (), roll, d20s or ()))
