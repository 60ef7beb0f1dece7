"""Academy combat."""

from typing import Annotated

from cli.games.academy.choices import AttackElement, Brk, Magical
from cli.invocation import options
from cli.invocation.acts import Weapon
from cli.invocation.option_groups import From
from cli.invocation.options import (
    D20,
    Character,
    number,
)
from projections.games.academy.commands import Defend, MakeAttack, Manner, Rest


def _manner(magical: Magical = False, brk: Brk = False, element: AttackElement = None, d20: D20 = None) -> Manner:
    return Manner(magical, brk, element, d20)


HowMade = Annotated[Manner, From(_manner)]


def attack(
    character: Character,
    target: Annotated[str | None, options.character("[TARGET]", "Who is attacked.")] = None,
    *,
    weapon: Weapon = None,
    manner: HowMade,
    bonus: Annotated[int, number("--bonus", "Added to the attack total.")] = 0,
    defense_total: Annotated[int | None, number("--defense-total", "The defense of a foe with no sheet.")] = None,
) -> MakeAttack:
    """Attack another cadet, or a foe with no sheet.

    registrar attack Tobin Mira --d20 20
    registrar attack Mira --defense-total 14 --magical
    """
    return MakeAttack(character, target, manner, weapon, bonus, defense_total)


def defend(
    character: Character,
    attack_total: Annotated[int, number("--attack-total", "The foe's attack total.")],
    manner: HowMade,
) -> Defend:
    """Take an attack from a foe with no sheet.

    registrar defend Zoë --attack-total 30 --magical --element earth
    """
    return Defend(character, attack_total, manner)


def rest(
    character: Character,
    d4: Annotated[int | None, number("--d4", "The d4's face. Rolled if not given.", 1, 4)] = None,
) -> Rest:
    """Rest for a turn: 1d4 HP and 1 KI.

    registrar rest Mira --d4 3
    """
    return Rest(character, d4)
