"""Current HP, TP, MP and SP."""

from projections.characters.pools import drained, restored
from projections.characters.status import must_be_active
from projections.games.battle_values.definitions import Tech
from projections.games.battle_values.events import (
    DayBegan,
    FighterDamaged,
    FighterHealed,
    PointsSpent,
    StrikeMade,
    TechUsed,
)
from projections.games.battle_values.fighter import RULES, Fighter
from projections.rules.findings import Breach, Breaches, not_enough
from projections.words.names import key_of, quoted
from projections.words.sentences import tell
from projections.words.wording import amounts


def use(fighter: Fighter, name: str) -> TechUsed:
    tech = fighter.setting.require(Tech, name)
    return TechUsed(tech.name, tech.tp or 0)


def drain(fighter: Fighter, pool: str, amount: int) -> None:
    if amount:
        fighter.losses = drained(fighter.losses, pool, fighter.values[pool], amount)


@RULES.check
def _is_active(fighter: Fighter, event: TechUsed | PointsSpent | FighterDamaged | FighterHealed | DayBegan) -> Breaches:
    return must_be_active(fighter)


@RULES.check
def _can_use_tech(fighter: Fighter, event: TechUsed | StrikeMade) -> Breaches:
    if event.tech and key_of(event.tech) not in fighter.values.techs:
        way_out = f"To learn it: registrar fighter learn {quoted(fighter.name)} {quoted(event.tech)}"
        yield Breach("not-known", f"{fighter.name} does not know {event.tech}.", way_out)
    yield from not_enough(fighter.name, "TP", fighter.current("TP"), event.tp)


@RULES.check
def _can_spend(fighter: Fighter, event: PointsSpent) -> Breaches:
    for pool, amount in event.amounts.items():
        yield from not_enough(fighter.name, pool, fighter.current(pool), amount)


@RULES.apply
def _use_tech(fighter: Fighter, event: TechUsed | StrikeMade, seq: int) -> None:
    drain(fighter, "TP", event.tp)


@RULES.apply
def _spend(fighter: Fighter, event: PointsSpent, seq: int) -> None:
    for pool, amount in event.amounts.items():
        drain(fighter, pool, amount)


@RULES.apply
def _damage(fighter: Fighter, event: FighterDamaged, seq: int) -> None:
    drain(fighter, "HP", event.hp)


@RULES.apply
def _heal(fighter: Fighter, event: FighterHealed, seq: int) -> None:
    fighter.losses = restored(fighter.losses, "HP", fighter.values["HP"], event.hp)


@RULES.apply
def _begin_day(fighter: Fighter, event: DayBegan, seq: int) -> None:
    fighter.losses = {"HP": fighter.losses.get("HP", 0)}


@tell.register
def _used(event: TechUsed) -> str:
    return f"used {event.tech}" + (f" for {event.tp:,} TP" if event.tp else "")


@tell.register
def _spent(event: PointsSpent) -> str:
    return f"spent {amounts(event.amounts) or 'nothing'}"


@tell.register
def _damaged_or_healed(event: FighterDamaged | FighterHealed) -> str:
    return f"{'lost' if isinstance(event, FighterDamaged) else 'was healed'} {event.hp:,} HP"


@tell.register
def _day_began(event: DayBegan) -> str:
    return "began a new day"
