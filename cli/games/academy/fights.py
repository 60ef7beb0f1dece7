"""The choices of an attack. Every hit in a fight loads this, so it imports only the game's words."""

from typing import Annotated, Any

from cli.invocation.options import given, named, option, switch
from projections.games.academy.vocabulary import read_element

Weapon = Annotated[str | None, named("--weapon", "ITEM", "An equipped weapon, or unarmed.")]
Magical = Annotated[bool, switch("--magical", "Against MR instead of PR. With bare hands, it uses INT.")]
Brk = Annotated[bool, switch("--brk", "A BRK attack: it lowers AR, never HP.")]
Element = Annotated[str | None, option("--element", "ELEMENT", read_element, "The attack's element, or none.")]


def hit_choices(
    weapon: Weapon = None, magical: Magical = False, brk: Brk = False, element: Element = None
) -> dict[str, Any]:
    return given(weapon=weapon, magical=magical or None, brk=brk or None, element=element)
