"""Who goes first."""

from collections.abc import Iterable
from typing import NamedTuple

from projections.basics.terms import Term, total
from projections.games.battle_values.fighter import Fighter
from projections.games.battle_values.loadout import Loadout


class Turn(NamedTuple):
    # Fighters who tie share a place.
    place: int
    name: str
    initiative: int
    tied: bool
    terms: list[Term]


def order(fighters: Iterable[Fighter]) -> list[Turn]:
    terms = {fighter.name: Loadout(fighter, fighter.card).terms("initiative") for fighter in fighters}
    scores = sorted(map(total, terms.values()), reverse=True)
    turns = [
        Turn(scores.index(total(own)) + 1, name, total(own), scores.count(total(own)) > 1, own)
        for name, own in terms.items()
    ]
    return sorted(turns, key=lambda turn: turn.place)
