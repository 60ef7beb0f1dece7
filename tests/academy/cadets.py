"""Operations of the Academy, with what a test does not care about filled in."""

from projections.games.academy import enrollment, revision
from projections.mechanics.party import Who

STATS = ["STR", "CON", "AGI", "DEX", "INT", "SPR"]
ADA, BEN = Who(["Ada"]), Who(["Ben"])


def scores(*values):
    return dict(zip(STATS, values, strict=True))


EVEN = scores(12, 12, 12, 12, 11, 11)


def enroll(draft, name, squad="sage", scores=EVEN, **more):
    return enrollment.enroll(draft, enrollment.Application(name=name, squad=squad, scores=scores, **more))


def revise(draft, cadet, **wanted):
    return revision.revise(draft, cadet, revision.Revision(**wanted))
