"""Taking back a Class Credit, a class level or an ability's JP."""

from copy import copy

from ledger.errors import InputError
from projections.basics.advice import Command, Input
from projections.basics.names import key_of
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.deeds import Decision, Notice, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.academy.advancement import with_class_levels
from projections.games.academy.cadet import Cadet, cadet_called
from projections.games.academy.class_limits import must_keep_abilities, notices_of_lost_gear, put_gear_away
from projections.games.academy.commands import Retrain
from projections.games.academy.definitions import Ability, CadetClass
from projections.games.academy.events import Retrained
from projections.games.academy.house_rules import CLASS_CREDITS_PER_LEVEL, STAT_MAX, STAT_MIN
from projections.games.academy.training_sites import must_be_in_training
from projections.games.academy.vocabulary import read_stat
from projections.mechanics.counters import gain
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import Revise


def retrain(situation: Situation, command: Retrain) -> Decision:
    cadet = cadet_called(situation, command.character)
    if not (command.stats or command.classes or command.abilities):
        stats, classes, abilities = (Input(Retrain, each) for each in ("stats", "classes", "abilities"))
        raise InputError("Say what to take back: ", stats, ", ", classes, " or ", abilities, ".")
    event = Retrained(
        tuple(map(read_stat, command.stats)),
        tuple(cadet.setting.require(CadetClass, each).name for each in command.classes),
        tuple(cadet.setting.require(Ability, each).name for each in command.abilities),
    )
    yield from map(Notice, notices_of_lost_gear(cadet, event))
    yield deed(cadet.stream, event)


def _can_retrain(cadet: Cadet, event: Retrained) -> Violations:
    yield from must_be_active(cadet)
    yield from must_be_in_training(cadet, "retrain")
    trial = copy(cadet)
    for stat in event.stats:
        if not _take_back_training(trial, stat):
            yield Violation("not-trained", f"{cadet.name} has no trained point of {stat} to take back.")
    for name in event.classes:
        levels = trial.build.levels_in(name)
        if not levels:
            yield Violation("not-certified", f"{cadet.name} has no level of {name} to take back.")
        elif levels == 1 and key_of(name) == key_of(cadet.build.squad):
            way_out = "To change it, use ", Revise, " ", Input(Revise, "squad"), "."
            yield Violation(
                "one-class-level", f"{cadet.name}'s first class level belongs to the {name} squad.", way_out
            )
        _take_back_class_level(trial, name)
    for name in event.abilities:
        if not _take_back_ability(trial, name):
            yield Violation("not-known", f"{cadet.name} has not paid JP for {name}.")
    if not event.keeps_all:
        yield from must_keep_abilities(cadet, trial)


def _retrain(cadet: Cadet, event: Retrained, seq: int) -> None:
    before = copy(cadet)
    for stat in event.stats:
        _take_back_training(cadet, stat)
    for name in event.classes:
        _take_back_class_level(cadet, name)
    for name in event.abilities:
        _take_back_ability(cadet, name)
    if event.classes and not event.keeps_all:
        put_gear_away(before, cadet)


def _take_back_training(cadet: Cadet, stat: str) -> bool:
    training = list(cadet.build.training)
    if indexes := [index for index, each in enumerate(training) if each.stat == stat]:
        credit = training.pop(indexes[-1]).credit
        cadet.build = cadet.build._replace(training=tuple(training))
    elif _could_be_carried_training(cadet, stat):
        cadet.carried_training -= 1
        credit = 2 + cadet.carried_training // max(1, cadet.setting[CLASS_CREDITS_PER_LEVEL])
        cadet.build = cadet.build._replace(points={**cadet.build.points, stat: cadet.build.points[stat] - 1})
    else:
        return False
    if credit:
        cadet.class_credits = tuple(sorted((*cadet.class_credits, credit)))
    return True


def _could_be_carried_training(cadet: Cadet, stat: str) -> bool:
    """Whether a point of this stat may have been trained before enrollment.

    The enrollment does not say which were. Any may be, if the other points are still a legal start.
    """
    least, most = cadet.setting[STAT_MIN], cadet.setting[STAT_MAX]
    points = {**cadet.build.points, stat: cadet.build.points[stat] - 1}
    return points[stat] >= least and sum(max(0, score - most) for score in points.values()) < cadet.carried_training


def _take_back_class_level(cadet: Cadet, name: str) -> None:
    if not cadet.build.levels_in(name):
        return
    cadet.build = with_class_levels(cadet.build, name, -1)
    if special := cadet.special_levels.get(key_of(name)):
        cadet.special_levels = {**cadet.special_levels, key_of(name): special - 1}
    else:
        standard = sum(cadet.build.classes.values()) - sum(cadet.special_levels.values())
        cadet.unassigned_levels += standard + cadet.unassigned_levels < cadet.build.level


def _take_back_ability(cadet: Cadet, name: str) -> bool:
    ability = next((each for each in cadet.learned if key_of(each.name) == key_of(name)), None)
    if ability:
        gain(cadet, ability.paid)
        cadet.learned = tuple(each for each in cadet.learned if each is not ability)
    return ability is not None


def _retrained(event: Retrained) -> str:
    points, levels = ((f"a point of {stat}" for stat in event.stats), (f"a level of {name}" for name in event.classes))
    return f"retrained, giving up {listed([*points, *levels, *event.abilities])}"


def _command(event: Retrained, deed: Recalled) -> Command:
    return Retrain(deed.name, event.stats, event.classes, event.abilities)


SUBJECT = Subject(
    events=[Retrained],
    handlers=[retrain],
    checks=[_can_retrain],
    applies=[_retrain],
    sentences=[_retrained],
    commands=[_command],
)
