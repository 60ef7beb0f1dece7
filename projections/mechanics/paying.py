"""Paying a cost, in pools or counters."""

from projections.basics import wording
from projections.basics.names import as_spelled
from projections.basics.violations import Violations, not_enough
from projections.engine.character import Character
from projections.mechanics.amounts import Amounts
from projections.mechanics.counters import affordable, gain, must_afford
from projections.mechanics.definitions import Figures
from projections.mechanics.figures import Reckoning
from projections.mechanics.pools import drain, taken_from


def must_pay(character: Character, costs: Amounts) -> Violations:
    for unit, cost in costs.items():
        if unit in character.game.pools:
            yield from not_enough(character.name, unit, character.current(unit), cost)
        else:
            yield from must_afford(character, {unit: cost})


def pay(character: Character, costs: Amounts) -> None:
    for unit, cost in costs.items():
        if unit in character.game.pools:
            drain(character, unit, cost)
        else:
            gain(character, {unit: -cost})


def as_paid(character: Character, costs: Amounts) -> Amounts:
    """The costs, each cut down to what the character has. A ruling can allow a cost above that."""
    return {
        unit: taken_from(character, unit, cost) if unit in character.game.pools else affordable(character, costs)[unit]
        for unit, cost in costs.items()
    }


def costs_for(character: Character, figures: Figures, reckoning: Reckoning) -> dict[str, int]:
    game = character.game
    spelled = as_spelled(figures, [*game.pools, *(each.name for each in game.counters)])
    costs = reckoning.amounts({unit: each for unit, each in spelled.items() if character.pays_in(unit)}, least=0)
    return {unit: cost for unit, cost in costs.items() if cost}


def for_what(paid: Amounts) -> str:
    """The end of a sentence, such as " for 4 KI". Empty if nothing was paid."""
    return f" for {amounts}" if (amounts := wording.amounts(paid)) else ""
