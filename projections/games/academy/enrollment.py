"""Becoming a cadet, at level 1 or carried in, and leaving again."""

from collections.abc import Mapping, Sequence

from attrs import evolve, field, frozen

from ledger.entry import Entry
from ledger.events.character import Approved, Retired
from projections.campaign.setting import Setting
from projections.characters import status
from projections.games.academy.advancement import must_be_under_level_cap, over_training_cap
from projections.games.academy.build import Build
from projections.games.academy.cadet import RULES, Cadet
from projections.games.academy.definitions import CadetClass
from projections.games.academy.events import Enrolled, Rejected
from projections.games.academy.vocabulary import NO_ELEMENT, STATS, rulebook, species_title
from projections.rules.findings import Breach, Breaches
from projections.words.names import key_of, pick
from projections.words.sentences import tell
from projections.words.wording import counted, listed


@frozen(kw_only=True)
class Application:
    name: str
    squad: str
    scores: Mapping[str, int]
    scores_are_final: bool = False
    species: str = "human"
    element: str | None = None
    profile: Mapping[str, str] = field(factory=dict)
    npc: bool = False
    approved: bool = False
    level: int = 1
    xp: int = 0
    jp: int | None = None
    credits: int | None = None
    fame: int = 0
    classes: tuple[tuple[str, int], ...] = ()


def enroll(application: Application, setting: Setting) -> Enrolled:
    squad, level = read_squad(application.squad, setting), application.level
    points = points_from(application.scores, application.species, application.scores_are_final, setting)
    classes: dict[str, int] = {}
    for name, levels in application.classes:
        name = setting.require(CadetClass, name).name
        classes[name] = classes.get(name, 0) + levels
    if squad not in classes and len(_special_levels(classes, squad, setting)) == len(classes):
        classes = {squad: 1} | classes
    per_level = setting.rule("academy.class_credits_per_level")
    earned_credits = [gained for gained in range(2, level + 1) for _ in range(per_level)]
    trained = min(max(0, sum(points.values()) - setting.rule("academy.points")), len(earned_credits))
    earned_jp = setting.rule("academy.starting_jp") + sum(range(2, level + 1)) * setting.rule("academy.jp_per_level")
    return Enrolled(
        name=application.name,
        squad=squad,
        species=application.species,
        points=points,
        classes=classes,
        jp=earned_jp if application.jp is None else application.jp,
        credits=setting.rule("academy.starting_credits") if application.credits is None else application.credits,
        level=level,
        xp=application.xp,
        fame=application.fame,
        trained_points=trained,
        class_credits=tuple(earned_credits[trained:]),
        element=None if application.element == NO_ELEMENT else application.element,
        profile={key: text for key, text in application.profile.items() if text},
        npc=application.npc,
        approved=application.approved,
    )


def in_place_of(event: Enrolled, standing: Sequence[Entry]) -> Enrolled:
    """Replacing an enrollment keeps its approval, whether that was part of it or came later."""
    verdict = next((entry.event for entry in standing if isinstance(entry.event, Approved | Rejected | Retired)), None)
    if isinstance(verdict, Approved | Rejected):
        return evolve(event, approved=False)
    was_approved = any(isinstance(entry.event, Enrolled) and entry.event.approved for entry in standing)
    return evolve(event, approved=event.approved or was_approved)


def points_allowed(level: int, setting: Setting) -> tuple[int, int]:
    """The least and the most that a new cadet's stats may total."""
    points = setting.rule("academy.points")
    return points, points + (level - 1) * setting.rule("academy.class_credits_per_level")


def read_squad(text: str, setting: Setting) -> str:
    """Any class is understood here. That it is not a squad is for the rules to say."""
    squads = f"Choose from {', '.join(rulebook(setting)['squads'])}."
    return pick(text, [each.name for each in setting.all(CadetClass)], "squad", squads)


def points_from(scores: Mapping[str, int], species: str, are_final: bool, setting: Setting) -> dict[str, int]:
    adjustment = rulebook(setting)["species"][species] if are_final else {}
    return {stat: scores[stat] - adjustment.get(stat, 0) for stat in STATS if stat in scores}


def _special_levels(classes: Mapping[str, int], squad: str, setting: Setting) -> dict[str, int]:
    found = [(setting.find(CadetClass, name), levels) for name, levels in classes.items() if name != squad]
    return {
        key_of(each.name): levels for each, levels in found if each and each.special and not each.counts_as_standard
    }


def must_be_a_squad(squad: str, setting: Setting) -> Breaches:
    squads = rulebook(setting)["squads"]
    if squad not in squads:
        yield Breach("starting-squad", f"{squad} is not a starting squad.", f"Choose {listed(squads, 'or')}.")


def must_be_fair(name: str, points: Mapping[str, int], trained: int, setting: Setting) -> Breaches:
    allowed, least, most = (setting.rule(f"academy.{key}") for key in ("points", "stat_min", "stat_max"))
    if excess := sum(points.values()) - allowed - trained:
        wanted = f"{allowed} plus {trained} trained" if trained else f"{allowed}"
        yield Breach(
            "point-total",
            f"{name}'s stats total {sum(points.values()):,}, not {wanted}: "
            f"{abs(excess):,} too {'many' if excess > 0 else 'few'}.",
        )
    is_covered = sum(max(0, score - most) for score in points.values()) <= trained
    outside = [f"{stat} {n:,}" for stat, n in points.items() if n < least or (n > most and not is_covered)]
    if outside:
        cover = f", with {counted(trained, 'trained point')} to go higher" if trained else ""
        yield Breach(
            "starting-range",
            f"{name} has {listed(outside)}, and a starting stat is from {least} to {most}{cover}.",
            "If the scores already include the species adjustment, add --final-scores.",
        )


@RULES.check
def _can_enroll(cadet: Cadet, event: Enrolled) -> Breaches:
    setting = cadet.setting
    yield from must_be_a_squad(event.squad, setting)
    yield from must_be_fair(event.name, event.points, event.trained_points, setting)
    yield from must_be_under_level_cap(event.name, event.level, setting)
    adjustment = rulebook(setting)["species"][event.species]
    for stat, score in event.points.items():
        if event.trained_points and score > setting.rule("academy.stat_max"):
            yield from over_training_cap(event.name, stat, score + adjustment.get(stat, 0), setting)
    standard = sum(event.classes.values()) - sum(_special_levels(event.classes, event.squad, setting).values())
    if standard > event.level:
        yield Breach("one-class-level", f"{event.name} has {standard} standard class levels at level {event.level}.")
    if event.squad not in event.classes:
        yield Breach(
            "one-class-level",
            f"{event.name} has no class level in the {event.squad} squad.",
            f"List every class level, the squad's too: --class {event.squad}=1",
        )


@RULES.check
def _can_reject(cadet: Cadet, event: Rejected) -> Breaches:
    if cadet.status != status.PENDING:
        yield Breach("not-pending", f"{cadet.name} is {cadet.status}, and only a pending sheet can be rejected.")


RULES.check(status.can_approve)
RULES.check(status.can_retire)


@RULES.apply
def _enroll(cadet: Cadet, event: Enrolled, seq: int) -> None:
    cadet.name, cadet.npc, cadet.element, cadet.profile = event.name, event.npc, event.element, event.profile
    cadet.status = status.ACTIVE if event.approved else status.PENDING
    cadet.site = rulebook(cadet.setting)["home"]
    cadet.xp, cadet.jp, cadet.credits = event.xp, event.jp, event.credits
    cadet.class_credits, cadet.carried_training = event.class_credits, event.trained_points
    cadet.special_levels = _special_levels(event.classes, event.squad, cadet.setting)
    cadet.unassigned_levels = max(0, event.level - sum(event.classes.values()) + sum(cadet.special_levels.values()))
    cadet.build = Build(
        squad=event.squad,
        species=event.species,
        level=event.level,
        fame=event.fame,
        points=event.points,
        classes=event.classes,
        points_entry=seq,
        species_entry=seq,
    )


@RULES.apply
def _approve(cadet: Cadet, event: Approved, seq: int) -> None:
    cadet.status, cadet.dead = status.ACTIVE, False


@RULES.apply
def _reject(cadet: Cadet, event: Rejected, seq: int) -> None:
    cadet.status = status.REJECTED


@RULES.apply
def _retire(cadet: Cadet, event: Retired, seq: int) -> None:
    cadet.status, cadet.dead, cadet.deployment = status.RETIRED, event.dead, None


@tell.register
def _enrolled(event: Enrolled) -> str:
    level = f"level {event.level} " if event.level > 1 else ""
    approval = ", and was approved" if event.approved else ""
    return f"enrolled in the {event.squad} squad as a {level}{species_title(event.species)}{approval}"


@tell.register
def _rejected(event: Rejected) -> str:
    return "had the sheet sent back"
