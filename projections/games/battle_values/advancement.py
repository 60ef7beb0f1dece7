"""Battle levels and techs."""

from copy import copy

from projections.basics import limits
from projections.basics.advice import Command, Page
from projections.basics.dice import D4
from projections.basics.names import key_of, pick_by_words
from projections.basics.terms import total
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.battle_values.commands import FighterLevel
from projections.games.battle_values.definitions import Power, Tech, must_be_defined, techs_called
from projections.games.battle_values.events import (
    BattleLevelGained,
    FighterAdded,
    FighterRevised,
    PowerLearned,
    TechLearned,
)
from projections.games.battle_values.fighter import Fighter, fighter_called
from projections.games.battle_values.values import Level
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import Learn, LevelUp, own_choices


def level_up(situation: Situation, command: LevelUp) -> Decision:
    fighter, replaced = fighter_called(situation, command.character), situation.previous(BattleLevelGained)
    chosen = own_choices(command.choices, FighterLevel)
    event = BattleLevelGained(
        level=limits.checked_number(fighter.level + 1, "level", 1, limits.LEVEL),
        hp_roll=D4.roll(chosen.hp_roll, replaced.hp_roll if replaced else None),
        tp_roll=D4.roll(chosen.tp_roll, replaced.tp_roll if replaced else None),
        extra_tp=limits.checked_number(chosen.extra_tp, "extra TP", 0),
        techs=tuple(tech.name for tech in techs_called(fighter.setting, chosen.techs)),
    )
    return [deed(fighter.stream, event)]


def learn(situation: Situation, command: Learn) -> Decision:
    fighter = fighter_called(situation, command.character)
    setting, tech = fighter.setting, command.thing
    if not setting.find(Tech, tech) and (powers := setting.all(Power)):
        known = [each.name for each in setting.all(Tech)] + [each.name for each in powers]
        tech = pick_by_words(tech, known, "tech or power", ("See ", Page.CATALOG, "."))
        if not setting.find(Tech, tech):
            return [deed(fighter.stream, PowerLearned(tech))]
    return [deed(fighter.stream, TechLearned(setting.require(Tech, tech).name))]


def _is_active(fighter: Fighter, event: BattleLevelGained | TechLearned) -> Violations:
    return must_be_active(fighter)


def _is_next_level(fighter: Fighter, event: BattleLevelGained) -> Violations:
    if event.level != fighter.level + 1:
        yield Violation("level-sequence", f"{fighter.name} cannot go from level {fighter.level} to {event.level}.")


def _can_learn(fighter: Fighter, event: BattleLevelGained | TechLearned) -> Violations:
    for tech in event.techs:
        yield from must_be_defined(fighter.setting, {Tech: tech})
        if key_of(tech) in fighter.values.techs:
            yield Violation("already-known", f"{fighter.name} already knows {tech}.")


def _can_sustain_techs(
    fighter: Fighter, event: FighterAdded | FighterRevised | BattleLevelGained | TechLearned
) -> Violations:
    after = copy(fighter).enact(event)
    before = total(fighter.values.pool_terms("TP")) if fighter.status else 0
    if (maximum := total(after.values.pool_terms("TP"))) < min(0, before):
        message = f"{after.name}'s maximum TP would be {maximum:,}, and it cannot go below 0."
        yield Violation("not-enough-tp", message, size=-maximum)


def _grow(fighter: Fighter, event: BattleLevelGained | TechLearned, seq: int) -> None:
    build = fighter.build
    if isinstance(event, BattleLevelGained):
        build = build._replace(levels=(*build.levels, Level(event.hp_roll, event.tp_roll, event.extra_tp, seq)))
    fighter.build = build._replace(learned={**build.learned, **dict.fromkeys(event.techs, seq)})


def _level_gained(event: BattleLevelGained) -> str:
    extras = [event.extra_tp and f"took {event.extra_tp:,} extra TP", event.techs and f"learned {listed(event.techs)}"]
    return ", ".join([f"reached battle level {event.level}", *(extra for extra in extras if extra)])


def _level_rolls(event: BattleLevelGained) -> str:
    return f"HP 1 + d4 ({event.hp_roll}), TP 1 + d4 ({event.tp_roll})"


def _learned(event: TechLearned) -> str:
    return f"learned {event.tech}"


def _command(event: BattleLevelGained | TechLearned, deed: Recalled) -> Command:
    if isinstance(event, TechLearned):
        return Learn(deed.name, event.tech)
    return LevelUp(deed.name, choices=[FighterLevel(event.hp_roll, event.tp_roll, event.extra_tp, event.techs)])


SUBJECT = Subject(
    events=[BattleLevelGained, TechLearned],
    checks=[_is_active, _is_next_level, _can_learn, _can_sustain_techs],
    applies=[_grow],
    sentences=[_level_gained, _learned],
    workings=[_level_rolls],
    commands=[_command],
)
