"""What an attack asks of a player in any game."""

from collections.abc import Iterable

from projections.fights.weapons import UNARMED
from projections.mechanics.asking import Kind, Option, Question

THE_D20 = Question("d20", "d20", Kind.DIE, least=1, most=20)


def choice_of_weapon(equipped: Iterable[str]) -> list[Question]:
    weapons = [*map(Option, equipped), Option(UNARMED, "Bare hands")]
    question = Question("With", "weapon", Kind.ONE, options=weapons, start=weapons[0].value, is_required=True)
    return [question] * (len(weapons) > 1)
