"""Commands of the Academy, with what a test does not care about filled in."""

from ledger.events import EMPTY
from projections.games.academy.commands import CadetRevision, Enroll
from projections.mechanics.party import Who
from projections.mechanics.verbs import LevelChoices, LevelUp, Revise

STATS = ["STR", "CON", "AGI", "DEX", "INT", "SPR"]
ADA, BEN = Who(["Ada"]), Who(["Ben"])


def scores(*values):
    return dict(zip(STATS, values, strict=True))


EVEN = scores(12, 12, 12, 12, 11, 11)


def enroll(name, squad="sage", scores=EVEN, **more):
    return Enroll(name=name, squad=squad, scores=scores, **more)


def revise(cadet, name=None, profile=EMPTY, **choices):
    return Revise(cadet, name, profile, choices=[CadetRevision(**choices)])


def level_up(cadet, *choices, **more):
    return LevelUp(cadet, choices=[LevelChoices(*choices, **more)])
