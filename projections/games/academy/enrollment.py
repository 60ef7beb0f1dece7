"""Enrolling a cadet, at level 1 or above."""

from collections.abc import Mapping

from attrs import evolve

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.advice import Command, Input
from projections.basics.names import key_of
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.setting import Setting
from projections.engine.situation import Situation
from projections.games.academy.advancement import must_be_under_level_cap
from projections.games.academy.cadet import Cadet, academy
from projections.games.academy.commands import Enroll
from projections.games.academy.definitions import CadetClass
from projections.games.academy.events import Enrolled
from projections.games.academy.house_rules import (
    CLASS_CREDITS_PER_LEVEL,
    JP_PER_LEVEL,
    POINTS,
    STARTING_CREDITS,
    STARTING_JP,
    STAT_MAX,
    TRAINING_CAP,
    rulebook,
)
from projections.games.academy.starting import must_be_a_squad, must_be_legal_points, points_from, read_squad
from projections.games.academy.values import Build
from projections.games.academy.vocabulary import (
    CREDITS,
    FAME,
    JP,
    NO_ELEMENT,
    STATS,
    XP,
    read_element,
    read_species,
    species_title,
)
from projections.mechanics.levels import over_training_cap
from projections.mechanics.status import is_pending


def enroll(situation: Situation, command: Enroll) -> Decision:
    game, event = academy(situation), _enrollment(command, situation.setting)
    stream = situation.debut_stream(game, event.name)
    return [deed(stream, evolve(event, approved=not is_pending(situation, stream, event.is_pending)))]


def _enrollment(application: Enroll, setting: Setting) -> Enrolled:
    if missing := [stat for stat in STATS if stat not in application.scores]:
        raise InputError(f"{application.name} has no score for {listed(missing)}.")
    for amount in (application.xp, application.jp, application.credits):
        limits.checked_number(amount or 0, "amount", 0)
    squad, species = read_squad(application.squad, setting), read_species(application.species)
    level = limits.checked_number(application.level, "level", 1, limits.LEVEL)
    points = points_from(application.scores, species, application.scores_are_final, setting)
    classes: dict[str, int] = {}
    for name, levels in application.classes:
        name = setting.require(CadetClass, name).name
        classes[name] = classes.get(name, 0) + limits.checked_number(levels, "class level", 1, limits.LEVEL)
    if squad not in classes and len(_special_levels(classes, squad, setting)) == len(classes):
        classes = {squad: 1} | classes
    per_level = setting[CLASS_CREDITS_PER_LEVEL]
    earned_credits = [gained for gained in range(2, level + 1) for _ in range(per_level)]
    trained = min(max(0, sum(points.values()) - setting[POINTS]), len(earned_credits))
    earned_jp = setting[STARTING_JP] + sum(range(2, level + 1)) * setting[JP_PER_LEVEL]
    element = read_element(application.element or NO_ELEMENT)
    return Enrolled(
        name=limits.checked_name(application.name),
        squad=squad,
        species=species,
        points=points,
        classes=classes,
        jp=earned_jp if application.jp is None else application.jp,
        credits=setting[STARTING_CREDITS] if application.credits is None else application.credits,
        level=level,
        xp=application.xp,
        fame=limits.checked_number(application.fame),
        trained_points=trained,
        class_credits=tuple(earned_credits[trained:]),
        element=None if element == NO_ELEMENT else element,
        profile={key: text for key, text in limits.checked_profile(application.profile).items() if text},
        npc=application.npc,
        approved=application.approved,
    )


def _special_levels(classes: Mapping[str, int], squad: str, setting: Setting) -> dict[str, int]:
    found = [(setting.find(CadetClass, name), levels) for name, levels in classes.items() if name != squad]
    return {
        key_of(each.name): levels for each, levels in found if each and each.special and not each.counts_as_standard
    }


def _can_enroll(cadet: Cadet, event: Enrolled) -> Violations:
    setting = cadet.setting
    yield from must_be_a_squad(event.squad, setting)
    yield from must_be_legal_points(event.name, event.points, event.trained_points, setting)
    yield from must_be_under_level_cap(event.name, event.level, setting)
    adjustment = rulebook(setting).species[event.species]
    for stat, score in event.points.items():
        if event.trained_points and score > setting[STAT_MAX]:
            yield from over_training_cap(event.name, stat, score + adjustment.get(stat, 0), setting[TRAINING_CAP])
    standard = sum(event.classes.values()) - sum(_special_levels(event.classes, event.squad, setting).values())
    if standard > event.level:
        yield Violation("one-class-level", f"{event.name} has {standard} standard class levels at level {event.level}.")
    if event.squad not in event.classes:
        yield Violation(
            "one-class-level",
            f"{event.name} has no class level in the {event.squad} squad.",
            ("List every class level, the squad's too: ", Input(Enroll, "classes", {event.squad: 1})),
        )


def _enroll(cadet: Cadet, event: Enrolled, seq: int) -> None:
    cadet.element, cadet.profile = event.element, event.profile
    cadet.site = rulebook(cadet.setting).home
    cadet.counters = {XP: event.xp, JP: event.jp, CREDITS: event.credits, FAME: event.fame}
    cadet.class_credits, cadet.carried_training = event.class_credits, event.trained_points
    cadet.special_levels = _special_levels(event.classes, event.squad, cadet.setting)
    cadet.unassigned_levels = max(0, event.level - sum(event.classes.values()) + sum(cadet.special_levels.values()))
    cadet.build = Build(
        squad=event.squad,
        species=event.species,
        level=event.level,
        points=event.points,
        classes=event.classes,
        points_entry=seq,
        species_entry=seq,
    )


def _enrolled(event: Enrolled) -> str:
    level = f"level {event.level} " if event.level > 1 else ""
    approval = ", and was approved" if event.approved else ""
    return f"enrolled in the {event.squad} squad as a {level}{species_title(event.species)}{approval}"


def _command(event: Enrolled, deed: Recalled) -> Command:
    return Enroll(
        name=event.name,
        squad=event.squad,
        scores=event.points,
        species=event.species,
        element=event.element,
        profile=event.profile,
        npc=event.npc,
        approved=event.approved,
        level=event.level,
        xp=event.xp,
        jp=event.jp,
        credits=event.credits,
        fame=event.fame,
        classes=() if event.classes == {event.squad: 1} else tuple(event.classes.items()),
    )


SUBJECT = Subject(
    events=[Enrolled],
    handlers=[enroll],
    checks=[_can_enroll],
    applies=[_enroll],
    sentences=[_enrolled],
    commands=[_command],
)
