"""Commands of Battle Values, with what a test does not care about filled in."""

from ledger.events import EMPTY
from projections.games.battle_values.commands import AddFighter, FighterLevel, FighterRevision
from projections.mechanics.party import Who
from projections.mechanics.verbs import LevelUp, Revise

GAR, FOE = Who(["Gar"]), Who(["Foe"])
PLAIN = dict.fromkeys(["IQ", "ME", "PS", "PP", "PE", "Spd", "Awareness"], 10)


def add(name, attributes=PLAIN, **more):
    return AddFighter(name=name, attributes=PLAIN | attributes, **more)


def revise(fighter, name=None, profile=EMPTY, **choices):
    return Revise(fighter, name, profile, choices=[FighterRevision(**choices)])


def level_up(fighter, *choices, **more):
    return LevelUp(fighter, choices=[FighterLevel(*choices, **more)])
