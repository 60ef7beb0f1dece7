"""Gaining a level, the class that it is taken in, and the stat points that it brings."""

from collections.abc import Sequence
from copy import copy
from typing import cast

from attrs import evolve

from ledger.errors import Hint, InputError
from ledger.events.careers import Trained
from projections.basics.advice import Command, Input, Look, Page, unfilled
from projections.basics.dice import Dice
from projections.basics.formulas import formula
from projections.basics.names import pick
from projections.basics.terms import Term
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed, one
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.own.character import OwnCharacter
from projections.games.own.definitions import WHEREABOUTS, CharacterClass, must_meet, why_false
from projections.games.own.events import CharacterAdded, CharacterLevelled, ClassLevel
from projections.games.own.rulebook import Levels, Rulebook
from projections.mechanics.figures import value_for
from projections.mechanics.levels import (
    Levelling,
    coming_level,
    must_have_points,
    one_by_one,
    over_training_cap,
    told_training,
)
from projections.mechanics.paying import as_paid, for_what
from projections.mechanics.places import arrival
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import LevelChoices, LevelUp, Train, own_choices


def level_up(situation: Situation, command: LevelUp) -> Decision:
    character: OwnCharacter = situation.character(command.character)
    chosen, replaced = own_choices(command.choices, LevelChoices), situation.previous(CharacterLevelled)
    taken, classes = None, character.setting.all(character.tables.class_)
    if classes or chosen.class_name:
        name = chosen.class_name or only_class([*character.build.classes] or [each.name for each in classes], LevelUp)
        kept = replaced.taken if replaced else None
        taken = class_level(character.setting.require(character.tables.class_, name), chosen.roll, kept)
    elif chosen.roll is not None:
        raise InputError(f"{character.book.name} has no classes to roll for. Leave out ", Input(LevelUp, "roll"), ".")
    return [deed(character.stream, next_level(character, taken, _stats_called(character, chosen.stats)))]


def only_class(names: Sequence[str], command: type[Command]) -> str:
    if len(names) > 1:
        field = "class_name" if command is LevelUp else "classes"
        raise InputError(
            "Say which class, with ", Input(command, field, unfilled("CLASS")), f": {listed(names, 'or')}."
        )
    return names[0]


def class_level(taken: CharacterClass, given: int | None, kept: ClassLevel | None) -> ClassLevel:
    dice = Dice.read(taken.roll or "0")
    if given is not None and not dice.count:
        raise InputError(f"{taken.name} has no dice. Leave out ", Input(LevelUp, "roll"), ".")
    roll = dice.roll(given, kept.roll if kept else None) if dice.count else None
    return ClassLevel(taken.name, roll, dice.worth(roll or 0) + dice.plus)


def next_level(character: OwnCharacter, taken: ClassLevel | None, trained: tuple[str, ...] = ()) -> CharacterLevelled:
    book, level = character.book, coming_level(character)
    event = CharacterLevelled(level, book.needs(level) if book.levels and book.levels.spends else {}, taken)
    points = value_for(copy(character).enact(event), book.levels.train) if book.levels else 0
    return evolve(event, stat_points=points, trained=trained)


def train(situation: Situation, command: Train) -> Decision:
    character: OwnCharacter = situation.character(command.character)
    if not command.stats:
        raise InputError("Say which stats to train.")
    return [deed(character.stream, Trained(_stats_called(character, command.stats)))]


def _stats_called(character: OwnCharacter, texts: Sequence[str]) -> tuple[str, ...]:
    return tuple(pick(text, character.book.stats, "stat") for text in one_by_one(texts))


def _over_the_cap(name: str, book: Rulebook, level: int) -> Violations:
    if level > book.highest_level:
        why = f"ends at level {book.highest_level:,}" if book.levels else "has no levels"
        message = f"{name} cannot be level {level:,}: {book.name} {why}."
        yield Violation("level-cap", message, size=level - book.highest_level)


def _bars(character: OwnCharacter) -> Violations:
    levels = character.book.levels
    if levels and levels.requires and not formula(levels.requires).value(character.number):
        lead = f"{character.name} {(levels.message or 'cannot level up yet').rstrip('.')}"
        yield Violation("level-requires", f"{lead}. The rule is {why_false(levels.requires, character)}.")


def _waiting(character: OwnCharacter) -> tuple[str, Hint]:
    levels = cast(Levels, character.book.levels)
    when = f"but {levels.message.rstrip('.')}" if levels.message else f"once {levels.requires}"
    is_about_places = WHEREABOUTS.intersection(formula(levels.requires).symbols) and not character.is_at_a_site
    return when, arrival(character) if is_about_places else Look(Page.SHEET, character.name)


LEVELLING = Levelling(
    needs=lambda character, level: character.book.needs(level),
    over_the_cap=lambda character, level: _over_the_cap(character.name, character.book, level),
    bars=_bars,
    waiting=_waiting,
)


def _can_start_at_level(character: OwnCharacter, event: CharacterAdded) -> Violations:
    yield from _over_the_cap(event.name, character.book, event.level)
    if event.class_levels:
        trial = copy(character).enact(evolve(event, class_levels=()))
        for each in event.class_levels:
            if violations := [*_must_qualify(trial, each)]:
                yield from violations
                return
            _take(trial, each, 0)


def _can_take_level(character: OwnCharacter, event: CharacterLevelled) -> Violations:
    """Checks the training and the class. The class's requirement is tested after the new level and its training."""
    if event.trained or event.taken:
        trial = copy(character).enact(evolve(event, taken=None, trained=()))
        yield from _can_train(trial, Trained(event.trained))
        yield from _must_qualify(trial.enact(Trained(event.trained)), event.taken) if event.taken else ()


def _must_qualify(character: OwnCharacter, level: ClassLevel) -> Violations:
    if taken := character.setting.find(character.tables.class_, level.class_name):
        yield from must_meet(character, taken.name, taken.requires)
    else:
        yield Violation("not-in-catalog", f"{level.class_name} is not in the catalog on {character.date}.")


def _can_train(character: OwnCharacter, event: Trained) -> Violations:
    cap = character.book.levels.train_cap if character.book.levels else None
    yield from must_have_points(character.name, "no-stat-points", "stat point", character.stat_points, len(event.stats))
    for stat in dict.fromkeys(event.stats):
        yield from over_training_cap(
            character.name, stat, character.values.trained_score(stat) + event.stats.count(stat), cap
        )


def _trains_where_levels_are_gained(character: OwnCharacter, event: Trained) -> Violations:
    yield from must_be_active(character)
    yield from _bars(character)


def _level_up(character: OwnCharacter, event: CharacterLevelled, seq: int) -> None:
    character.build = character.build._replace(level=event.level)
    character.stat_points += event.stat_points
    _train(character, Trained(event.trained), seq)
    if event.taken:
        _take(character, event.taken, seq)


def _take(character: OwnCharacter, level: ClassLevel, seq: int) -> None:
    character.build = character.build._replace(class_levels=(*character.build.class_levels, (level, seq)))


def _train(character: OwnCharacter, event: Trained, seq: int) -> None:
    stats = dict(character.build.stats)
    for stat in event.stats:
        stats[stat] = (*stats.get(stat, ()), Term("training", 1, seq))
    character.build = character.build._replace(stats=stats)
    character.stat_points = max(0, character.stat_points - len(event.stats))


def _as_paid(event: CharacterLevelled, character: OwnCharacter) -> CharacterLevelled:
    return evolve(event, paid=as_paid(character, event.paid))


def _levelled(event: CharacterLevelled) -> str:
    taken = f" as {one(event.taken.class_name)}" if event.taken else ""
    trained = f", and {told_training(Trained(event.trained))}" if event.trained else ""
    return f"reached level {event.level:,}{taken}{for_what(event.paid)}{trained}"


def _rolled(event: CharacterLevelled) -> str | None:
    return f"{event.taken.roll:,} rolled" if event.taken and event.taken.roll is not None else None


def _command(event: CharacterLevelled, deed: Recalled) -> Command:
    chosen = LevelChoices(event.trained, event.taken.class_name if event.taken else None)
    return LevelUp(deed.name, choices=[chosen] * (chosen != LevelChoices()))


SUBJECT = Subject(
    events=[CharacterLevelled],
    checks=[_can_start_at_level, _can_take_level, _can_train, _trains_where_levels_are_gained],
    applies=[_level_up, _train],
    sentences=[_levelled],
    workings=[_rolled],
    as_it_went=[_as_paid],
    commands=[_command],
)
