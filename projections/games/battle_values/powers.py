"""Magic and psionics: a power is learned once, and costs MP or SP at each use."""

from attrs import evolve

from ledger.advice import Step
from projections.basics.names import match
from projections.basics.violations import Violation, Violations, not_enough
from projections.engine.sentences import as_it_went, step_of, tell
from projections.games.battle_values.definitions import Power, must_be_defined
from projections.games.battle_values.events import PowerLearned, PowerUsed
from projections.games.battle_values.fighter import RULES, Fighter
from projections.mechanics.acts import not_known, on_whom
from projections.mechanics.pools import drain, must_be_standing, taken_from
from projections.mechanics.status import must_be_active


@RULES.check
def _can_learn(fighter: Fighter, event: PowerLearned) -> Violations:
    yield from must_be_active(fighter)
    yield from must_be_defined(fighter.setting, {Power: event.power})
    if match(event.power, fighter.build.powers):
        yield Violation("already-known", f"{fighter.name} already knows {event.power}.")


@RULES.check
def _can_use(fighter: Fighter, event: PowerUsed) -> Violations:
    yield from must_be_active(fighter)
    yield from must_be_standing(fighter)
    if not match(event.power, fighter.build.powers):
        yield not_known(fighter, event.power)
    yield from not_enough(fighter.name, event.pool, fighter.current(event.pool), event.cost)


@RULES.apply
def _learn(fighter: Fighter, event: PowerLearned, seq: int) -> None:
    if not match(event.power, fighter.build.powers):
        fighter.build = fighter.build._replace(powers=(*fighter.build.powers, event.power))


@RULES.apply
def _use(fighter: Fighter, event: PowerUsed, seq: int) -> None:
    drain(fighter, event.pool, event.cost)


@as_it_went.register
def _as_paid(event: PowerUsed, fighter: Fighter) -> PowerUsed:
    return evolve(event, cost=taken_from(fighter, event.pool, event.cost))


@tell.register
def _told(event: PowerLearned | PowerUsed) -> str:
    if isinstance(event, PowerLearned):
        return f"learned {event.power}"
    return f"used {event.power}{on_whom(event.targets)}" + (f" for {event.cost:,} {event.pool}" if event.cost else "")


@step_of.register
def _step(event: PowerLearned | PowerUsed) -> Step:
    if isinstance(event, PowerLearned):
        return Step("learn", event.power)
    return Step("use", event.power, *event.targets, roll=event.roll)
