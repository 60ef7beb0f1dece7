"""Battle levels and techs."""

from copy import copy

from projections.basics import limits
from projections.basics.advice import Command
from projections.basics.dice import D4
from projections.basics.terms import total
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.battle_values.commands import FighterLevel
from projections.games.battle_values.definitions import Tech, techs_called
from projections.games.battle_values.events import (
    BattleLevelGained,
    FighterAdded,
    FighterRevised,
    TechLearned,
)
from projections.games.battle_values.fighter import Fighter, fighter_called
from projections.games.battle_values.values import Level
from projections.mechanics.abilities import add_ability, must_be_learnable
from projections.mechanics.levels import coming_level
from projections.mechanics.verbs import LevelUp, own_choices


def level_up(situation: Situation, command: LevelUp) -> Decision:
    fighter, replaced = fighter_called(situation, command.character), situation.previous(BattleLevelGained)
    chosen = own_choices(command.choices, FighterLevel)
    event = BattleLevelGained(
        level=coming_level(fighter),
        hp_roll=D4.roll(chosen.hp_roll, replaced.hp_roll if replaced else None),
        tp_roll=D4.roll(chosen.tp_roll, replaced.tp_roll if replaced else None),
        extra_tp=limits.checked_number(chosen.extra_tp, "extra TP", 0),
        techs=tuple(tech.name for tech in techs_called(fighter.setting, chosen.techs)),
    )
    return [deed(fighter.stream, event)]


def _can_learn(fighter: Fighter, event: BattleLevelGained) -> Violations:
    for tech in event.techs:
        yield from must_be_learnable(fighter, Tech, tech)


def _can_sustain_techs(
    fighter: Fighter, event: FighterAdded | FighterRevised | BattleLevelGained | TechLearned
) -> Violations:
    after = copy(fighter).enact(event)
    before = total(fighter.values.pool_terms("TP")) if fighter.status else 0
    if (maximum := total(after.values.pool_terms("TP"))) < min(0, before):
        message = f"{after.name}'s maximum TP would be {maximum:,}, and it cannot go below 0."
        yield Violation("not-enough-tp", message, size=-maximum)


def _grow(fighter: Fighter, event: BattleLevelGained, seq: int) -> None:
    level = Level(event.hp_roll, event.tp_roll, event.extra_tp, seq)
    fighter.build = fighter.build._replace(levels=(*fighter.build.levels, level))
    for tech in event.techs:
        add_ability(fighter, Tech, tech, seq)


def _level_gained(event: BattleLevelGained) -> str:
    extras = [event.extra_tp and f"took {event.extra_tp:,} extra TP", event.techs and f"learned {listed(event.techs)}"]
    return ", ".join([f"reached battle level {event.level}", *(extra for extra in extras if extra)])


def _level_rolls(event: BattleLevelGained) -> str:
    return f"HP 1 + d4 ({event.hp_roll}), TP 1 + d4 ({event.tp_roll})"


def _command(event: BattleLevelGained, deed: Recalled) -> Command:
    return LevelUp(deed.name, choices=[FighterLevel(event.hp_roll, event.tp_roll, event.extra_tp, event.techs)])


SUBJECT = Subject(
    events=[BattleLevelGained],
    checks=[_can_learn, _can_sustain_techs],
    applies=[_grow],
    sentences=[_level_gained],
    workings=[_level_rolls],
    commands=[_command],
)
