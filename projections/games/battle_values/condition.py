"""Using techs, powers and items, and the new day that renews their points."""

from collections.abc import Sequence

from attrs import evolve

from ledger.advice import Option, Step, see
from ledger.errors import InputError
from ledger.events import Event
from ledger.events.holdings import ItemUsed
from projections.basics.names import key_of, pick_by_words
from projections.basics.violations import Violations, not_enough
from projections.engine.character import Status
from projections.engine.deeds import Deed, Part, deed
from projections.engine.draft import Draft
from projections.engine.sentences import as_it_went, step_of, tell, working
from projections.games.battle_values.definitions import DAILY_POOLS, POOL_FOR, Item, Power, Tech, acts_by
from projections.games.battle_values.events import (
    DayBegan,
    FighterDamaged,
    PowerUsed,
    ResistanceRolled,
    StrikeMade,
    TechUsed,
)
from projections.games.battle_values.fighter import RULES, Fighter, battle_values, fighter_called
from projections.games.battle_values.strikes import resistance
from projections.mechanics import acts
from projections.mechanics.acts import Action, Using
from projections.mechanics.belongings import known_names
from projections.mechanics.pools import drain, must_be_standing, refill, taken_from
from projections.mechanics.status import must_be_active, require_names_or_all


def use(
    draft: Draft, name: str, thing: str, targets: Sequence[str] = (), roll: int | None = None, d20s: Sequence[int] = ()
) -> list[Deed]:
    fighter, others = fighter_called(draft, name), draft.characters(list(targets), battle_values(draft))
    action = using(draft, fighter, Using(thing, roll, d20s), others)
    acts.point_out_no_turn(draft, fighter)
    return [Deed(tuple(action.parts))]


def using(draft: Draft, fighter: Fighter, given: Using, targets: Sequence[Fighter]) -> Action:
    """Damage is rolled once. With a kind, each target rolls to resist it."""
    thing, names = _thing_called(fighter, given.thing), tuple(each.name for each in targets)
    if isinstance(thing, Tech) and not acts_by(thing) and (targets or given.roll is not None):
        raise InputError(f"{thing.name} takes no target and no ", Option("roll"), ".")
    replaced = draft.previous(PowerUsed) or draft.previous(TechUsed) or draft.previous(ItemUsed)
    roll = acts.rolled(thing, given.roll, replaced.roll if replaced else None, thing.damage)
    used: Event = acts.using_up(thing, names, roll, attacks=bool(thing.damage))
    if isinstance(thing, Tech):
        used = TechUsed(thing.name, fighter.values.cost_in("TP", thing.tp or 0), names, roll)
    elif isinstance(thing, Power):
        pool = POOL_FOR[thing.kind]
        used = PowerUsed(thing.name, pool, fighter.values.cost_in(pool, thing.cost), names, roll)
    parts, attacks = [Part(fighter.stream, used)], bool(thing.damage)
    thrown = {each.stream: each.event.d20 for each in draft.predecessors() if isinstance(each.event, ResistanceRolled)}
    d20s = acts.d20s_for(thing.name, targets, given.d20s, thrown, attacks=attacks, rolls=attacks and bool(thing.kind))
    for target, d20 in zip(targets or [fighter], d20s, strict=True):
        if attacks:
            damage = acts.amount_of(thing.damage, roll)
            harm = resistance(target, thing.kind, damage, d20) if thing.kind else FighterDamaged({"HP": damage})
            parts.append(Part(target.stream, harm))
        parts += acts.acting_on(target, thing, roll)
    return Action(parts)


def _thing_called(fighter: Fighter, text: str) -> Item | Tech | Power:
    setting = fighter.setting
    known = [*(each.name for each in setting.all(Tech)), *(each.name for each in setting.all(Power))]
    name = pick_by_words(text, known + known_names(fighter), "tech, power or item", ("See ", Step("catalog list"), "."))
    if ability := setting.find(Tech, name) or setting.find(Power, name):
        return ability
    if not ((item := setting.find(Item, name)) and acts_by(item)):
        raise InputError(f"{name} neither heals nor gives an effect. To use it up: ", Step("drop", fighter.name, name))
    return item


def new_day(draft: Draft, names: Sequence[str], everyone: bool = False) -> list[Deed]:
    """Everyone means NPCs too, since the same day dawns for all."""
    require_names_or_all(names, everyone)
    game = battle_values(draft)
    fighters = draft.characters(list(names), game) or [
        each for each in draft.everyone(game) if each.status is Status.ACTIVE
    ]
    if not fighters:
        raise InputError("There is no active fighter.", *see("roster"))
    return [deed(fighter.stream, DayBegan()) for fighter in fighters]


@RULES.check
def _is_active(fighter: Fighter, event: TechUsed | DayBegan) -> Violations:
    return must_be_active(fighter)


@RULES.check
def _can_use_tech(fighter: Fighter, event: TechUsed | StrikeMade) -> Violations:
    yield from must_be_standing(fighter)
    for tech in event.techs:
        if key_of(tech) not in fighter.values.techs:
            yield acts.not_known(fighter, tech)
    yield from not_enough(fighter.name, "TP", fighter.current("TP"), event.tp)


@RULES.apply
def _use_tech(fighter: Fighter, event: TechUsed | StrikeMade, seq: int) -> None:
    drain(fighter, "TP", event.tp)


@RULES.apply
def _begin_day(fighter: Fighter, event: DayBegan, seq: int) -> None:
    refill(fighter, DAILY_POOLS)


@as_it_went.register
def _as_paid(event: TechUsed, fighter: Fighter) -> TechUsed:
    return evolve(event, tp=taken_from(fighter, "TP", event.tp))


@tell.register
def _used(event: TechUsed) -> str:
    return f"used {event.tech}{acts.on_whom(event.targets)}" + (f" for {event.tp:,} TP" if event.tp else "")


@tell.register
def _day_began(event: DayBegan) -> str:
    return "began a new day"


@step_of.register
def _step(event: TechUsed | DayBegan) -> Step:
    if isinstance(event, TechUsed):
        return Step("use", event.tech, *event.targets, roll=event.roll)
    return Step("fighter new-day")


@working.register
def _roll(event: TechUsed | PowerUsed) -> str | None:
    return None if event.roll is None else f"{event.roll:,} rolled"
