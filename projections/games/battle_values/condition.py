"""Using techs, powers and items, and the new day that renews their points."""

from collections.abc import Sequence

from attrs import evolve

from ledger.errors import InputError
from ledger.events import Event
from ledger.events.holdings import ItemUsed
from projections.basics.advice import Command, Input, Page, see
from projections.basics.names import key_of, pick_by_words
from projections.basics.violations import Violations, not_enough
from projections.engine.character import Status
from projections.engine.deeds import Decision, Part, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.fights.commands import UseInFight
from projections.fights.turns import use_without_a_turn
from projections.games.battle_values.commands import BeginDay
from projections.games.battle_values.definitions import DAILY_POOLS, POOL_FOR, Item, Power, Tech, acts_by
from projections.games.battle_values.events import (
    DayBegan,
    FighterDamaged,
    PowerUsed,
    ResistanceRolled,
    StrikeMade,
    TechUsed,
)
from projections.games.battle_values.fighter import Fighter, battle_values, fighter_called
from projections.games.battle_values.strikes import resistance
from projections.mechanics import acts
from projections.mechanics.acts import Action
from projections.mechanics.belongings import known_names
from projections.mechanics.pools import drain, must_be_standing, refill, taken_from
from projections.mechanics.status import must_be_active, require_names_or_all
from projections.mechanics.trade import Drop
from projections.mechanics.verbs import Use


def use(situation: Situation, command: Use) -> Decision:
    fighter = fighter_called(situation, command.character)
    others = situation.characters(list(command.targets), battle_values(situation))
    return use_without_a_turn(situation, fighter, using(situation, fighter, command, others))


def using(situation: Situation, fighter: Fighter, given: Use | UseInFight, targets: Sequence[Fighter]) -> Action:
    """Damage is rolled once. With a kind, each target rolls to resist it."""
    thing, names = _thing_called(fighter, given.thing), tuple(each.name for each in targets)
    if isinstance(thing, Tech) and not acts_by(thing) and (targets or given.roll is not None):
        raise InputError(f"{thing.name} takes no target and no ", Input(Use, "roll"), ".")
    replaced = situation.previous(PowerUsed) or situation.previous(TechUsed) or situation.previous(ItemUsed)
    roll = acts.rolled(thing, given.roll, replaced.roll if replaced else None, thing.damage)
    used: Event = acts.using_up(thing, names, roll, attacks=bool(thing.damage))
    if isinstance(thing, Tech):
        used = TechUsed(thing.name, fighter.values.cost_in("TP", thing.tp or 0), names, roll)
    elif isinstance(thing, Power):
        pool = POOL_FOR[thing.kind]
        used = PowerUsed(thing.name, pool, fighter.values.cost_in(pool, thing.cost), names, roll)
    parts, attacks = [Part(fighter.stream, used)], bool(thing.damage)
    thrown = {
        each.stream: each.event.d20 for each in situation.predecessors() if isinstance(each.event, ResistanceRolled)
    }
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
    name = pick_by_words(text, known + known_names(fighter), "tech, power or item", ("See ", Page.CATALOG, "."))
    if ability := setting.find(Tech, name) or setting.find(Power, name):
        return ability
    if not ((item := setting.find(Item, name)) and acts_by(item)):
        raise InputError(f"{name} neither heals nor gives an effect. To use it up: ", Drop(fighter.name, name))
    return item


def new_day(situation: Situation, command: BeginDay) -> Decision:
    """Everyone means NPCs too, since the same day dawns for all."""
    require_names_or_all(command.names, command.everyone)
    game = battle_values(situation)
    fighters = situation.characters(list(command.names), game) or [
        each for each in situation.everyone(game) if each.status is Status.ACTIVE
    ]
    if not fighters:
        raise InputError("There is no active fighter.", *see(Page.ROSTER))
    return [deed(fighter.stream, DayBegan()) for fighter in fighters]


def _is_active(fighter: Fighter, event: TechUsed | DayBegan) -> Violations:
    return must_be_active(fighter)


def _can_use_tech(fighter: Fighter, event: TechUsed | StrikeMade) -> Violations:
    yield from must_be_standing(fighter)
    for tech in event.techs:
        if key_of(tech) not in fighter.values.techs:
            yield acts.not_known(fighter, tech)
    yield from not_enough(fighter.name, "TP", fighter.current("TP"), event.tp)


def _use_tech(fighter: Fighter, event: TechUsed | StrikeMade, seq: int) -> None:
    drain(fighter, "TP", event.tp)


def _begin_day(fighter: Fighter, event: DayBegan, seq: int) -> None:
    refill(fighter, DAILY_POOLS)


def _as_paid(event: TechUsed, fighter: Fighter) -> TechUsed:
    return evolve(event, tp=taken_from(fighter, "TP", event.tp))


def _used(event: TechUsed) -> str:
    return f"used {event.tech}{acts.on_whom(event.targets)}" + (f" for {event.tp:,} TP" if event.tp else "")


def _day_began(event: DayBegan) -> str:
    return "began a new day"


def _command(event: TechUsed | DayBegan, deed: Recalled) -> Command:
    return (
        Use(deed.name, event.tech, event.targets, event.roll) if isinstance(event, TechUsed) else BeginDay([deed.name])
    )


def _roll(event: TechUsed | PowerUsed) -> str | None:
    return None if event.roll is None else f"{event.roll:,} rolled"


SUBJECT = Subject(
    events=[TechUsed, DayBegan],
    handlers=[new_day],
    checks=[_is_active, _can_use_tech],
    applies=[_use_tech, _begin_day],
    sentences=[_used, _day_began],
    workings=[_roll],
    as_it_went=[_as_paid],
    commands=[_command],
)
