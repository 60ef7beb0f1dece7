"""Operations of Battle Values, with what a test does not care about filled in."""

from projections.games.battle_values import recruitment
from projections.mechanics.party import Who

GAR, FOE = Who(["Gar"]), Who(["Foe"])
PLAIN = dict.fromkeys(["IQ", "ME", "PS", "PP", "PE", "Spd", "Awareness"], 10)


def add(draft, name, attributes=PLAIN, **more):
    return recruitment.add(draft, recruitment.Recruit(name=name, attributes=PLAIN | attributes, **more))


def revise(draft, fighter, **wanted):
    return recruitment.revise(draft, fighter, recruitment.Particulars(**wanted))
