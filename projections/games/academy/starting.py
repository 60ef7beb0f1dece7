"""What a cadet may start with: a squad, and points within the limits."""

from collections.abc import Mapping

from projections.basics import limits
from projections.basics.advice import Input
from projections.basics.names import pick
from projections.basics.violations import Violation, Violations
from projections.basics.wording import counted, listed
from projections.engine.setting import Setting
from projections.games.academy.commands import Enroll
from projections.games.academy.definitions import CadetClass
from projections.games.academy.house_rules import CLASS_CREDITS_PER_LEVEL, POINTS, STAT_MAX, STAT_MIN, rulebook
from projections.games.academy.vocabulary import STATS, read_stat


def points_allowed(level: int, setting: Setting) -> tuple[int, int]:
    """The least and the most that a new cadet's stats may total."""
    points = setting[POINTS]
    return points, points + (level - 1) * setting[CLASS_CREDITS_PER_LEVEL]


def read_squad(text: str, setting: Setting) -> str:
    """Accepts any class. One that is not a squad breaks a rule, which a ruling can waive."""
    squads = f"Choose from {', '.join(rulebook(setting).squads)}."
    return pick(text, [each.name for each in setting.all(CadetClass)], "squad", squads)


def points_from(scores: Mapping[str, int], species: str, are_final: bool, setting: Setting) -> dict[str, int]:
    adjustment = rulebook(setting).species[species] if are_final else {}
    scores = {read_stat(stat): score for stat, score in scores.items()}
    return {
        stat: limits.checked_number(scores[stat], "score") - adjustment.get(stat, 0) for stat in STATS if stat in scores
    }


def must_be_a_squad(squad: str, setting: Setting) -> Violations:
    squads = rulebook(setting).squads
    if squad not in squads:
        yield Violation("starting-squad", f"{squad} is not a starting squad.", f"Choose {listed(squads, 'or')}.")


def must_be_legal_points(name: str, points: Mapping[str, int], trained: int, setting: Setting) -> Violations:
    allowed, least, most = setting[POINTS], setting[STAT_MIN], setting[STAT_MAX]
    if excess := sum(points.values()) - allowed - trained:
        wanted = f"{allowed} plus {trained} trained" if trained else f"{allowed}"
        yield Violation(
            "point-total",
            f"{name}'s stats total {sum(points.values()):,}, not {wanted}: "
            f"{abs(excess):,} too {'many' if excess > 0 else 'few'}.",
            size=abs(excess),
        )
    is_covered = sum(max(0, score - most) for score in points.values()) <= trained
    outside = [f"{stat} {n:,}" for stat, n in points.items() if n < least or (n > most and not is_covered)]
    if outside:
        cover = f", with {counted(trained, 'trained point')} to go higher" if trained else ""
        yield Violation(
            "starting-range",
            f"{name} has {listed(outside)}, and a starting stat is from {least} to {most}{cover}.",
            ("If the scores already include the species adjustment, add ", Input(Enroll, "scores_are_final"), "."),
        )
