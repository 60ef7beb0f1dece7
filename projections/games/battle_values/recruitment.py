"""Adding, revising and retiring a fighter."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from attrs import evolve, field, frozen

from ledger.errors import InputError
from ledger.events.character import Approved, Retired
from projections.campaign.setting import Setting
from projections.characters import status
from projections.games.battle_values.definitions import LOWEST_ATTRIBUTE, Job, Race, must_be_defined
from projections.games.battle_values.events import FighterAdded, FighterRevised
from projections.games.battle_values.fighter import RULES, Fighter
from projections.games.battle_values.values import Build, Level
from projections.rules.dice import D4
from projections.rules.findings import Breach, Breaches
from projections.words.names import match
from projections.words.sentences import tell, working
from projections.words.wording import counted, listed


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


@RULES.check
def _is_active(fighter: Fighter, event: FighterRevised) -> Breaches:
    return status.must_be_active(fighter)


@RULES.check
def _is_sound(fighter: Fighter, event: FighterAdded | FighterRevised) -> Breaches:
    if low := [f"{key} {score}" for key, score in event.attributes.items() if score < LOWEST_ATTRIBUTE]:
        name = fighter.name if fighter.status else event.name
        yield Breach("attribute-range", f"{name} has {listed(low)}, and an attribute is at least {LOWEST_ATTRIBUTE}.")
    yield from must_be_defined(fighter.setting, {Race: event.race, Job: event.job})


RULES.check(status.can_approve)
RULES.check(status.can_retire)


@RULES.apply
def _add(fighter: Fighter, event: FighterAdded, seq: int) -> None:
    fighter.name, fighter.status, fighter.npc, fighter.player = event.name, status.ACTIVE, event.npc, event.player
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
