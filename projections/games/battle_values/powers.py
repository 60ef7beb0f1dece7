"""Magic and psionics: a power is learned once, and costs MP or SP at each use."""

from attrs import evolve

from projections.basics.advice import Command
from projections.basics.names import match
from projections.basics.violations import Violation, Violations, not_enough
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.games.battle_values.definitions import Power, must_be_defined
from projections.games.battle_values.events import PowerLearned, PowerUsed
from projections.games.battle_values.fighter import Fighter
from projections.mechanics.acts import not_known, on_whom
from projections.mechanics.pools import drain, must_be_standing, taken_from
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import Learn, Use


def _can_learn(fighter: Fighter, event: PowerLearned) -> Violations:
    yield from must_be_active(fighter)
    yield from must_be_defined(fighter.setting, {Power: event.power})
    if match(event.power, fighter.build.powers):
        yield Violation("already-known", f"{fighter.name} already knows {event.power}.")


def _can_use(fighter: Fighter, event: PowerUsed) -> Violations:
    yield from must_be_active(fighter)
    yield from must_be_standing(fighter)
    if not match(event.power, fighter.build.powers):
        yield not_known(fighter, event.power)
    yield from not_enough(fighter.name, event.pool, fighter.current(event.pool), event.cost)


def _learn(fighter: Fighter, event: PowerLearned, seq: int) -> None:
    if not match(event.power, fighter.build.powers):
        fighter.build = fighter.build._replace(powers=(*fighter.build.powers, event.power))


def _use(fighter: Fighter, event: PowerUsed, seq: int) -> None:
    drain(fighter, event.pool, event.cost)


def _as_paid(event: PowerUsed, fighter: Fighter) -> PowerUsed:
    return evolve(event, cost=taken_from(fighter, event.pool, event.cost))


def _told(event: PowerLearned | PowerUsed) -> str:
    if isinstance(event, PowerLearned):
        return f"learned {event.power}"
    return f"used {event.power}{on_whom(event.targets)}" + (f" for {event.cost:,} {event.pool}" if event.cost else "")


def _command(event: PowerLearned | PowerUsed, deed: Recalled) -> Command:
    if isinstance(event, PowerLearned):
        return Learn(deed.name, event.power)
    return Use(deed.name, event.power, event.targets, event.roll)


SUBJECT = Subject(
    events=[PowerLearned, PowerUsed],
    checks=[_can_learn, _can_use],
    applies=[_learn, _use],
    sentences=[_told],
    as_it_went=[_as_paid],
    commands=[_command],
)
