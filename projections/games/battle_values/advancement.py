"""Battle levels and techs."""

from collections.abc import Sequence
from copy import copy

from ledger.advice import Step
from projections.basics import limits
from projections.basics.dice import D4
from projections.basics.names import key_of, pick_by_words
from projections.basics.terms import total
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell, working
from projections.games.battle_values.definitions import Power, Tech, must_be_defined, techs_called
from projections.games.battle_values.events import (
    BattleLevelGained,
    FighterAdded,
    FighterRevised,
    PowerLearned,
    TechLearned,
)
from projections.games.battle_values.fighter import RULES, Fighter, fighter_called
from projections.games.battle_values.values import Level
from projections.mechanics.status import must_be_active


def level_up(
    draft: Draft,
    name: str,
    hp_roll: int | None = None,
    tp_roll: int | None = None,
    extra_tp: int = 0,
    techs: Sequence[str] = (),
) -> list[Deed]:
    fighter, replaced = fighter_called(draft, name), draft.previous(BattleLevelGained)
    event = BattleLevelGained(
        level=limits.checked_number(fighter.level + 1, "level", 1, limits.LEVEL),
        hp_roll=D4.roll(hp_roll, replaced.hp_roll if replaced else None),
        tp_roll=D4.roll(tp_roll, replaced.tp_roll if replaced else None),
        extra_tp=limits.checked_number(extra_tp, "extra TP", 0),
        techs=tuple(tech.name for tech in techs_called(fighter.setting, techs)),
    )
    return [deed(fighter.stream, event)]


def learn(draft: Draft, name: str, tech: str) -> list[Deed]:
    fighter = fighter_called(draft, name)
    setting = fighter.setting
    if not setting.find(Tech, tech) and (powers := setting.all(Power)):
        known = [each.name for each in setting.all(Tech)] + [each.name for each in powers]
        tech = pick_by_words(tech, known, "tech or power", ("See ", Step("catalog list"), "."))
        if not setting.find(Tech, tech):
            return [deed(fighter.stream, PowerLearned(tech))]
    return [deed(fighter.stream, TechLearned(setting.require(Tech, tech).name))]


@RULES.check
def _is_active(fighter: Fighter, event: BattleLevelGained | TechLearned) -> Violations:
    return must_be_active(fighter)


@RULES.check
def _is_next_level(fighter: Fighter, event: BattleLevelGained) -> Violations:
    if event.level != fighter.level + 1:
        yield Violation("level-sequence", f"{fighter.name} cannot go from level {fighter.level} to {event.level}.")


@RULES.check
def _can_learn(fighter: Fighter, event: BattleLevelGained | TechLearned) -> Violations:
    for tech in event.techs:
        yield from must_be_defined(fighter.setting, {Tech: tech})
        if key_of(tech) in fighter.values.techs:
            yield Violation("already-known", f"{fighter.name} already knows {tech}.")


@RULES.check
def _can_sustain_techs(
    fighter: Fighter, event: FighterAdded | FighterRevised | BattleLevelGained | TechLearned
) -> Violations:
    after = RULES.enact(copy(fighter), event)
    before = total(fighter.values.pool_terms("TP")) if fighter.status else 0
    if (maximum := total(after.values.pool_terms("TP"))) < min(0, before):
        message = f"{after.name}'s maximum TP would be {maximum:,}, and it cannot go below 0."
        yield Violation("not-enough-tp", message, size=-maximum)


@RULES.apply
def _grow(fighter: Fighter, event: BattleLevelGained | TechLearned, seq: int) -> None:
    build = fighter.build
    if isinstance(event, BattleLevelGained):
        build = build._replace(levels=(*build.levels, Level(event.hp_roll, event.tp_roll, event.extra_tp, seq)))
    fighter.build = build._replace(learned={**build.learned, **dict.fromkeys(event.techs, seq)})


@tell.register
def _level_gained(event: BattleLevelGained) -> str:
    extras = [event.extra_tp and f"took {event.extra_tp:,} extra TP", event.techs and f"learned {listed(event.techs)}"]
    return ", ".join([f"reached battle level {event.level}", *(extra for extra in extras if extra)])


@working.register
def _level_rolls(event: BattleLevelGained) -> str:
    return f"HP 1 + d4 ({event.hp_roll}), TP 1 + d4 ({event.tp_roll})"


@tell.register
def _learned(event: TechLearned) -> str:
    return f"learned {event.tech}"


@step_of.register
def _step(event: BattleLevelGained | TechLearned) -> Step:
    if isinstance(event, TechLearned):
        return Step("learn", event.tech)
    return Step(
        "level-up",
        hp_roll=event.hp_roll,
        tp_roll=event.tp_roll,
        extra_tp=event.extra_tp or None,
        tech=event.techs or None,
    )
