"""Levels, Class Credits and class levels."""

from collections.abc import Sequence
from copy import copy

from ledger.errors import Hint, InputError
from ledger.events.careers import Trained
from projections.basics.advice import Command, unfilled
from projections.basics.names import key_of, match
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.setting import Setting
from projections.engine.situation import Situation
from projections.games.academy.cadet import Cadet, cadet_called
from projections.games.academy.commands import Certify, Retrain, Unlock
from projections.games.academy.definitions import CadetClass
from projections.games.academy.events import Certified, LevelGained, Unlocked
from projections.games.academy.house_rules import (
    CLASS_CREDITS_PER_LEVEL,
    JP_PER_LEVEL,
    LEVEL_CAP,
    SAME_STAT_TRAINING,
    TRAINING_CAP,
    XP_PER_LEVEL,
    rulebook,
)
from projections.games.academy.training_sites import must_be_in_training
from projections.games.academy.values import Build, Training
from projections.games.academy.vocabulary import JP, XP, read_stats
from projections.mechanics.counters import gain
from projections.mechanics.levels import (
    Levelling,
    coming_level,
    must_have_points,
    not_eligible,
    over_training_cap,
    told_training,
)
from projections.mechanics.places import arrival
from projections.mechanics.rule_changes import SetRule
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import LevelChoices, LevelUp, Train, own_choices


def xp_cost(cadet: Cadet) -> int:
    return cadet.build.level * cadet.setting[XP_PER_LEVEL]


def level_up(situation: Situation, command: LevelUp) -> Decision:
    cadet, chosen = cadet_called(situation, command.character), own_choices(command.choices, LevelChoices)
    coming_level(cadet)
    trained = read_stats(chosen.stats)
    certified = chosen.class_name and cadet.setting.require(CadetClass, chosen.class_name).name
    return [deed(cadet.stream, next_level(cadet, trained, certified))]


def next_level(cadet: Cadet, trained: tuple[str, ...] = (), certified: str | None = None) -> LevelGained:
    level = cadet.build.level + 1
    return LevelGained(
        level=level,
        xp_cost=xp_cost(cadet),
        jp=level * cadet.setting[JP_PER_LEVEL],
        class_credits=cadet.setting[CLASS_CREDITS_PER_LEVEL],
        trained=trained,
        certified=certified,
    )


def train(situation: Situation, command: Train) -> Decision:
    if not command.stats:
        raise InputError("Say which stats to train.")
    return [deed(cadet_called(situation, command.character).stream, Trained(read_stats(command.stats)))]


def certify(situation: Situation, command: Certify) -> Decision:
    cadet = cadet_called(situation, command.character)
    return [deed(cadet.stream, Certified(cadet.setting.require(CadetClass, command.class_name).name))]


def unlock(situation: Situation, command: Unlock) -> Decision:
    cadet = cadet_called(situation, command.character)
    cadet_class = cadet.setting.require(CadetClass, command.class_name)
    return [deed(cadet.stream, Unlocked(cadet_class.name, cadet_class.counts_as_standard))]


def must_be_under_level_cap(name: str, level: int, setting: Setting) -> Violations:
    cap = setting[LEVEL_CAP]
    if cap is not None and level > cap:
        way_out = "To raise it: ", SetRule(LEVEL_CAP.key, unfilled("N"))
        yield Violation("level-cap", f"{name} cannot reach level {level}: the highest is {cap}.", way_out, level - cap)


def _can_level_up(cadet: Cadet, event: LevelGained) -> Violations:
    # As in the rulebook's checklist, each step sees the ones before it.
    trial = copy(cadet)
    _gain_level(trial, event)
    yield from _try_training(trial, event.trained)
    if event.certified:
        yield from _must_qualify(trial, event.certified, as_special=False)


def _can_train(cadet: Cadet, event: Trained) -> Violations:
    yield from must_be_active(cadet)
    yield from must_be_in_training(cadet, "train")
    yield from _try_training(copy(cadet), event.stats)


def _try_training(trial: Cadet, stats: Sequence[str]) -> Violations:
    yield from must_have_points(trial.name, "no-class-credits", "Class Credit", len(trial.class_credits), len(stats))
    forbidders = [each.name for each in trial.values.classes if not each.same_stat_training]
    if not trial.setting[SAME_STAT_TRAINING]:
        forbidders = ["a house rule"]
    for stat in stats:
        credit = next(iter(trial.class_credits), None)
        if forbidders and credit and any(each[:2] == (stat, credit) for each in trial.build.training):
            yield Violation(
                "same-stat",
                f"{trial.name} cannot put two Class Credits of level {credit} on {stat}: {forbidders[0]} forbids it.",
                "Choose another stat.",
            )
        _spend_credits(trial, [stat], 0)
    for stat in dict.fromkeys(stats):
        yield from over_training_cap(trial.name, stat, trial.values.trained_score(stat), trial.setting[TRAINING_CAP])


def _can_take_class(cadet: Cadet, event: Certified | Unlocked) -> Violations:
    is_unlock = isinstance(event, Unlocked)
    yield from must_be_active(cadet)
    yield from must_be_in_training(cadet, "unlock a class" if is_unlock else "certify")
    yield from _must_qualify(cadet, event.class_name, as_special=is_unlock)
    if _uses_standard_level(event) and not cadet.unassigned_levels:
        yield Violation(
            "one-class-level",
            f"{cadet.name} has no class level to assign. Each level-up brings one, and JP cannot buy more.",
            ("To move one: ", Retrain(cadet.name, classes=[unfilled("CLASS")])),
        )


def _uses_standard_level(event: Certified | Unlocked) -> bool:
    return isinstance(event, Certified) or event.counts_as_standard


def _must_qualify(cadet: Cadet, class_name: str, as_special: bool) -> Violations:
    cadet_class = cadet.setting.find(CadetClass, class_name)
    if cadet_class is None:
        yield Violation("class-eligibility", f"{class_name} is not in the catalog on {cadet.date}.")
        return
    is_squad = cadet_class.name in rulebook(cadet.setting).squads
    if (cadet_class.special and not is_squad) != as_special:
        kind, verb = ("standard", Certify) if as_special else ("special", Unlock)
        way_out = "Use ", verb(cadet.name, class_name)
        yield Violation("class-eligibility", f"{class_name} is a {kind} class.", way_out)
    needs = cadet_class.needs
    required = [
        ("level", needs.level, cadet.build.level),
        *((name, levels, cadet.build.levels_in(name)) for name, levels in needs.classes.items()),
        *((stat, score, cadet.values[stat]) for stat, score in needs.stats.items()),
    ]
    unmet = [f"{what} {needed} (has {has})" for what, needed, has in required if has < needed]
    if unmet and not is_squad:
        yield not_eligible(cadet, class_name, listed(unmet))


def _level_up(cadet: Cadet, event: LevelGained, seq: int) -> None:
    _gain_level(cadet, event)
    _spend_credits(cadet, event.trained, seq)
    if event.certified:
        _take_class(cadet, Certified(event.certified), seq)


def _gain_level(cadet: Cadet, event: LevelGained) -> None:
    cadet.build = cadet.build._replace(level=cadet.build.level + 1)
    gain(cadet, {JP: event.jp})
    cadet.class_credits += (event.level,) * event.class_credits
    cadet.unassigned_levels += 1


def _train(cadet: Cadet, event: Trained, seq: int) -> None:
    _spend_credits(cadet, event.stats, seq)


def _spend_credits(cadet: Cadet, stats: Sequence[str], seq: int) -> None:
    oldest_first = iter(cadet.class_credits)
    training = [Training(stat, next(oldest_first, None), seq) for stat in stats]
    cadet.build = cadet.build._replace(training=(*cadet.build.training, *training))
    cadet.class_credits = tuple(oldest_first)


def _take_class(cadet: Cadet, event: Certified | Unlocked, seq: int) -> None:
    cadet.build = with_class_levels(cadet.build, event.class_name, 1)
    if _uses_standard_level(event):
        cadet.unassigned_levels = max(0, cadet.unassigned_levels - 1)
    else:
        key = key_of(event.class_name)
        cadet.special_levels = {**cadet.special_levels, key: cadet.special_levels.get(key, 0) + 1}


def with_class_levels(build: Build, class_name: str, more: int) -> Build:
    classes = {**build.classes, match(class_name, build.classes) or class_name: build.levels_in(class_name) + more}
    return build._replace(classes={name: levels for name, levels in classes.items() if levels > 0})


def _level_gained(event: LevelGained) -> str:
    steps = [f"reached level {event.level}"]
    if event.trained:
        steps.append(told_training(Trained(event.trained)))
    if event.certified:
        steps.append(_certified(Certified(event.certified)))
    return ", ".join(steps)


def _certified(event: Certified) -> str:
    return f"took a class level in {event.class_name}"


def _unlocked(event: Unlocked) -> str:
    return f"unlocked a level of {event.class_name}"


def _command(event: LevelGained | Certified | Unlocked, deed: Recalled) -> Command:
    if isinstance(event, LevelGained):
        return LevelUp(deed.name, choices=[LevelChoices(event.trained, event.certified)])
    return (Certify if isinstance(event, Certified) else Unlock)(deed.name, event.class_name)


def _waiting(cadet: Cadet) -> tuple[str, Hint]:
    return "after the operation" if cadet.deployment else "at a training site", arrival(cadet)


LEVELLING = Levelling(
    needs=lambda cadet, level: {XP: xp_cost(cadet)},
    over_the_cap=lambda cadet, level: must_be_under_level_cap(cadet.name, level, cadet.setting),
    bars=lambda cadet: must_be_in_training(cadet, "level up"),
    waiting=_waiting,
)
SUBJECT = Subject(
    events=[LevelGained, Certified, Unlocked],
    handlers=[certify, unlock],
    checks=[_can_level_up, _can_train, _can_take_class],
    applies=[_level_up, _train, _take_class],
    sentences=[_level_gained, _certified, _unlocked],
    commands=[_command],
)
