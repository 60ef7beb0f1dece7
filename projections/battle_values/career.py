"""A fighter's making: attributes, battle levels, techs and mastery."""

from collections.abc import Mapping, Sequence
from copy import copy
from itertools import zip_longest

from attrs import evolve, field, frozen

from ledger.errors import InputError
from ledger.events.battle_values import BattleLevelGained, FighterAdded, FighterRevised, MasterySet, TechLearned
from ledger.events.character import Approved, Retired
from projections import limits, status
from projections.battle_values.definitions import LOWEST_ATTRIBUTE, Job, Race, Tech, Weapon
from projections.battle_values.fighter import RULES, Fighter
from projections.battle_values.values import Build, Level, Mastery
from projections.dice import D4
from projections.findings import Breach, Breaches
from projections.names import key_of, match, suggestion
from projections.setting import Definition, Setting
from projections.telling import tell, working
from projections.terms import total
from projections.wording import counted, listed


@frozen(kw_only=True)
class Recruit:
    name: str
    attributes: Mapping[str, int]
    level: int = 1
    hp_rolls: Sequence[int] = ()
    tp_rolls: Sequence[int] = ()
    pools: Mapping[str, int] = field(factory=dict)
    race: str | None = None
    job: str | None = None
    player: str | None = None
    npc: bool = False


def add(recruit: Recruit, setting: Setting, replaced: FighterAdded | None) -> FighterAdded:
    return FighterAdded(
        name=recruit.name,
        attributes=dict(recruit.attributes),
        hp_rolls=_rolls("HP", recruit.level, recruit.hp_rolls, replaced.hp_rolls if replaced else ()),
        tp_rolls=_rolls("TP", recruit.level, recruit.tp_rolls, replaced.tp_rolls if replaced else ()),
        pools=dict(recruit.pools),
        race=_origin(Race, recruit.race, setting) or None,
        job=_origin(Job, recruit.job, setting) or None,
        player=recruit.player or None,
        npc=recruit.npc,
    )


def _rolls(pool: str, level: int, given: Sequence[int], kept: Sequence[int]) -> tuple[int, ...]:
    if len(given) > level:
        raise InputError(f"That is {counted(len(given), f'{pool} roll')} at level {level}. Give one for each level.")
    return tuple(D4.roll(face, old) for _, face, old in zip_longest(range(level), given, kept[:level]))


def _origin(cls: type[Race], name: str | None, setting: Setting) -> str | None:
    """The tables are written for humans, so that race needs no definition."""
    if name and not setting.find(cls, name) and match(name, ["none", "human"] if cls is Race else ["none"]):
        return ""
    return name and setting.require(cls, name).name


def revise(fighter: Fighter, name: str | None, wanted: FighterRevised) -> FighterRevised:
    if (wanted := evolve(wanted, name=name)) == FighterRevised():
        raise InputError("Say what to change. See registrar fighter revise --help.")
    return evolve(
        wanted, race=_origin(Race, wanted.race, fighter.setting), job=_origin(Job, wanted.job, fighter.setting)
    )


def level_up(
    fighter: Fighter,
    hp_roll: int | None,
    tp_roll: int | None,
    extra_tp: int,
    tech: str | None,
    replaced: BattleLevelGained | None,
) -> BattleLevelGained:
    return BattleLevelGained(
        level=limits.checked_number(fighter.level + 1, "level", 1, limits.LEVEL),
        hp_roll=D4.roll(hp_roll, replaced.hp_roll if replaced else None),
        tp_roll=D4.roll(tp_roll, replaced.tp_roll if replaced else None),
        extra_tp=extra_tp,
        tech=tech and learn(fighter, tech).tech,
    )


def learn(fighter: Fighter, tech: str) -> TechLearned:
    return TechLearned(fighter.setting.require(Tech, tech).name)


def set_mastery(fighter: Fighter, weapon_type: str, attack: int | None, damage: int | None) -> MasterySet:
    """A bonus that is not given stays as it was."""
    if attack is None and damage is None:
        raise InputError("Give the mastery's --attack N, --damage N, or both.")
    old = fighter.build.masteries.get(key_of(weapon_type), Mastery(weapon_type, 0, 0, 0))
    return MasterySet(
        match(weapon_type, _weapon_types(fighter)) or old.weapon_type,
        old.attack if attack is None else attack,
        old.damage if damage is None else damage,
    )


def doubts_about(fighter: Fighter, event: MasterySet) -> list[str]:
    types = _weapon_types(fighter)
    if event.weapon_type in types:
        return []
    return [f'No weapon in the catalog has the type "{event.weapon_type}".{suggestion(event.weapon_type, types)}']


def _weapon_types(fighter: Fighter) -> list[str]:
    return [weapon.type for weapon in fighter.setting.all(Weapon)]


def must_be_defined(setting: Setting, named: Mapping[type[Definition], str | None]) -> Breaches:
    for cls, name in named.items():
        if name and not setting.find(cls, name):
            yield Breach("not-in-catalog", f"{name} is not in the catalog on that date.")


@RULES.check
def _is_active(fighter: Fighter, event: FighterRevised | BattleLevelGained | TechLearned | MasterySet) -> Breaches:
    return status.must_be_active(fighter)


@RULES.check
def _is_sound(fighter: Fighter, event: FighterAdded | FighterRevised) -> Breaches:
    if low := [f"{key} {score}" for key, score in event.attributes.items() if score < LOWEST_ATTRIBUTE]:
        name = fighter.name if fighter.status else event.name
        yield Breach("attribute-range", f"{name} has {listed(low)}, and an attribute is at least {LOWEST_ATTRIBUTE}.")
    yield from must_be_defined(fighter.setting, {Race: event.race, Job: event.job})


@RULES.check
def _is_next_level(fighter: Fighter, event: BattleLevelGained) -> Breaches:
    if event.level != fighter.level + 1:
        yield Breach("level-sequence", f"{fighter.name} cannot go from level {fighter.level} to {event.level}.")


@RULES.check
def _can_learn(fighter: Fighter, event: BattleLevelGained | TechLearned) -> Breaches:
    yield from must_be_defined(fighter.setting, {Tech: event.tech})
    if event.tech and key_of(event.tech) in fighter.values.techs:
        yield Breach("already-known", f"{fighter.name} already knows {event.tech}.")


@RULES.check
def _can_sustain_techs(
    fighter: Fighter, event: FighterAdded | FighterRevised | BattleLevelGained | TechLearned
) -> Breaches:
    after = copy(fighter)
    RULES.applies[type(event)](after, event, 0)
    before = total(fighter.values.pool_terms("TP")) if fighter.status else 0
    if (maximum := total(after.values.pool_terms("TP"))) < min(0, before):
        yield Breach("not-enough-tp", f"{after.name}'s maximum TP would be {maximum:,}, and it cannot go below 0.")


RULES.check(status.can_approve)
RULES.check(status.can_retire)


@RULES.apply
def _add(fighter: Fighter, event: FighterAdded, seq: int) -> None:
    fighter.name, fighter.status, fighter.npc, fighter.player = (event.name, status.ACTIVE, event.npc, event.player)
    fighter.build = Build(
        attributes=event.attributes,
        pools=event.pools,
        levels=tuple(Level(hp, tp, 0, seq) for hp, tp in zip(event.hp_rolls, event.tp_rolls, strict=True)),
        race=event.race,
        job=event.job,
        set_by=dict.fromkeys([*event.attributes, *event.pools], seq),
    )


@RULES.apply
def _revise(fighter: Fighter, event: FighterRevised, seq: int) -> None:
    build = fighter.build
    fighter.name = event.name or fighter.name
    fighter.player = fighter.player if event.player is None else event.player or None
    fighter.build = build._replace(
        attributes={**build.attributes, **event.attributes},
        pools={**build.pools, **event.pools},
        race=build.race if event.race is None else event.race or None,
        job=build.job if event.job is None else event.job or None,
        set_by={**build.set_by, **dict.fromkeys([*event.attributes, *event.pools], seq)},
    )


@RULES.apply
def _grow(fighter: Fighter, event: BattleLevelGained | TechLearned, seq: int) -> None:
    build = fighter.build
    if isinstance(event, BattleLevelGained):
        build = build._replace(levels=(*build.levels, Level(event.hp_roll, event.tp_roll, event.extra_tp, seq)))
    fighter.build = build._replace(learned={**build.learned, event.tech: seq}) if event.tech else build


@RULES.apply
def _set_mastery(fighter: Fighter, event: MasterySet, seq: int) -> None:
    mastery = {key_of(event.weapon_type): Mastery(event.weapon_type, event.attack, event.damage, seq)}
    fighter.build = fighter.build._replace(masteries={**fighter.build.masteries, **mastery})


@RULES.apply
def _come_or_go(fighter: Fighter, event: Approved | Retired, seq: int) -> None:
    fighter.status = status.RETIRED if isinstance(event, Retired) else status.ACTIVE
    fighter.dead = isinstance(event, Retired) and event.dead


@tell.register
def _added(event: FighterAdded) -> str:
    return f"joined as a level {len(event.hp_rolls)} " + " ".join(filter(None, [event.race, event.job or "fighter"]))


@working.register
def _added_rolls(event: FighterAdded) -> str:
    return f"HP d4: {', '.join(map(str, event.hp_rolls))}; TP d4: {', '.join(map(str, event.tp_rolls))}"


@tell.register
def _revised(event: FighterRevised) -> str:
    texts = {"name": event.name, "race": event.race, "job": event.job, "player": event.player}
    changed = {**texts, **event.attributes, **event.pools}
    return "revised " + listed(
        f"{key} (now {'none' if new == '' else new})" for key, new in changed.items() if new is not None
    )


@tell.register
def _level_gained(event: BattleLevelGained) -> str:
    extras = [event.extra_tp and f"took {event.extra_tp:,} extra TP", event.tech and f"learned {event.tech}"]
    return ", ".join([f"reached battle level {event.level}", *(extra for extra in extras if extra)])


@working.register
def _level_rolls(event: BattleLevelGained) -> str:
    return f"HP 1 + d4 ({event.hp_roll}), TP 1 + d4 ({event.tp_roll})"


@tell.register
def _learned(event: TechLearned) -> str:
    return f"learned {event.tech}"


@tell.register
def _mastery_set(event: MasterySet) -> str:
    return f"set {event.weapon_type} mastery to attack {event.attack:+}, damage {event.damage:+}"
