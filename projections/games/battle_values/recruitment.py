"""Adding and revising a fighter."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from attrs import field, frozen

from ledger.advice import Option, Step, joined, see
from ledger.errors import InputError
from projections.basics import limits
from projections.basics.dice import D4
from projections.basics.names import match, pick
from projections.basics.violations import Violation, Violations
from projections.basics.wording import counted, listed
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell, working
from projections.engine.setting import Setting
from projections.games.battle_values.definitions import (
    ATTRIBUTES,
    LOWEST_ATTRIBUTE,
    OPTIONAL_POOLS,
    Job,
    Origin,
    Race,
    must_be_defined,
)
from projections.games.battle_values.events import FighterAdded, FighterRevised
from projections.games.battle_values.fighter import RULES, Fighter, battle_values, fighter_called
from projections.games.battle_values.values import Build, Level
from projections.mechanics.amounts import as_options
from projections.mechanics.status import must_be_active, rewrite, told_revision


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
    bio: str | None = None


def add(draft: Draft, recruit: Recruit) -> list[Deed]:
    if missing := [(Option(key),) for key in ATTRIBUTES if key not in recruit.attributes]:
        raise InputError("A new fighter needs ", *joined(missing, ", "), ".")
    game, replaced = battle_values(draft), draft.previous(FighterAdded)
    level = limits.checked_number(recruit.level, "level", 1, limits.LEVEL)
    event = FighterAdded(
        name=limits.checked_name(recruit.name),
        attributes=_checked(recruit.attributes, ATTRIBUTES, -limits.AMOUNT),
        hp_rolls=_rolls("HP", level, recruit.hp_rolls, replaced.hp_rolls if replaced else ()),
        tp_rolls=_rolls("TP", level, recruit.tp_rolls, replaced.tp_rolls if replaced else ()),
        pools=_checked(recruit.pools, OPTIONAL_POOLS, 0),
        race=_origin(Race, recruit.race, draft.setting) or None,
        job=_origin(Job, recruit.job, draft.setting) or None,
        player=limits.checked_name(recruit.player) if recruit.player else None,
        npc=recruit.npc,
        bio=_biography(recruit.bio) or None,
    )
    return [deed(draft.debut_stream(game, event.name), event)]


def _checked(scores: Mapping[str, int], keys: Sequence[str], least: int) -> dict[str, int]:
    return {pick(key, keys, "score"): limits.checked_number(score, key, least) for key, score in scores.items()}


def _biography(text: str | None) -> str | None:
    return text and limits.checked_text(text, limits.BIOGRAPHY, "biography")


def _rolls(pool: str, level: int, given: Sequence[int], kept: Sequence[int]) -> tuple[int, ...]:
    if len(given) > level:
        raise InputError(f"That is {counted(len(given), f'{pool} roll')} at level {level}. Give one for each level.")
    return tuple(D4.roll(face, old) for _, face, old in zip_longest(range(level), given, kept[:level]))


def _origin(cls: type[Origin], name: str | None, setting: Setting) -> str | None:
    """The tables are written for humans, so that race needs no definition."""
    if name and not setting.find(cls, name) and match(name, ["none", "human"] if cls is Race else ["none"]):
        return ""
    return name and setting.require(cls, name).name


@frozen(kw_only=True)
class Particulars:
    """What is left out stays as it is. Empty text removes a race, a job, a player or a biography."""

    name: str | None = None
    attributes: Mapping[str, int] = field(factory=dict)
    pools: Mapping[str, int] = field(factory=dict)
    race: str | None = None
    job: str | None = None
    player: str | None = None
    bio: str | None = None


def revise(draft: Draft, name: str, wanted: Particulars) -> list[Deed]:
    fighter = fighter_called(draft, name)
    if wanted == Particulars():
        raise InputError("Say what to change.", *see("fighter revise", help=True))
    event = FighterRevised(
        name=wanted.name and limits.checked_name(wanted.name),
        attributes=_checked(wanted.attributes, ATTRIBUTES, -limits.AMOUNT),
        pools=_checked(wanted.pools, OPTIONAL_POOLS, 0),
        race=_origin(Race, wanted.race, fighter.setting),
        job=_origin(Job, wanted.job, fighter.setting),
        player=wanted.player and limits.checked_name(wanted.player),
        bio=_biography(wanted.bio),
    )
    return [deed(fighter.stream, event)]


@RULES.check
def _is_active(fighter: Fighter, event: FighterRevised) -> Violations:
    return must_be_active(fighter)


@RULES.check
def _is_sound(fighter: Fighter, event: FighterAdded | FighterRevised) -> Violations:
    if low := [f"{key} {score}" for key, score in event.attributes.items() if score < LOWEST_ATTRIBUTE]:
        name = fighter.name if fighter.status else event.name
        yield Violation(
            "attribute-range", f"{name} has {listed(low)}, and an attribute is at least {LOWEST_ATTRIBUTE}."
        )
    yield from must_be_defined(fighter.setting, {Race: event.race, Job: event.job})


def _profile(event: FighterAdded | FighterRevised) -> dict[str, str]:
    return {key: text for key, text in {"player": event.player, "bio": event.bio}.items() if text is not None}


@RULES.apply
def _add(fighter: Fighter, event: FighterAdded, seq: int) -> None:
    rewrite(fighter, None, _profile(event))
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
    rewrite(fighter, event.name, _profile(event))
    fighter.build = build._replace(
        attributes={**build.attributes, **event.attributes},
        pools={**build.pools, **event.pools},
        race=build.race if event.race is None else event.race or None,
        job=build.job if event.job is None else event.job or None,
        set_by={**build.set_by, **dict.fromkeys([*event.attributes, *event.pools], seq)},
    )


@tell.register
def _added(event: FighterAdded) -> str:
    return f"joined as a level {len(event.hp_rolls)} " + " ".join(filter(None, [event.race, event.job or "fighter"]))


@working.register
def _added_rolls(event: FighterAdded) -> str:
    return f"HP d4: {', '.join(map(str, event.hp_rolls))}; TP d4: {', '.join(map(str, event.tp_rolls))}"


@tell.register
def _revised(event: FighterRevised) -> str:
    texts = {"race": event.race, "job": event.job, "player": event.player}
    changed = {**texts, **event.attributes, **event.pools}
    told = [f"{key} (now {'none' if new == '' else new})" for key, new in changed.items() if new is not None]
    return told_revision(event.name, told + ["the biography"] * (event.bio is not None))


@step_of.register
def _step(event: FighterAdded | FighterRevised) -> Step:
    choices: dict[str, Any] = {**as_options({**event.attributes, **event.pools}), **_profile(event)}
    if isinstance(event, FighterRevised):
        return Step("revise", name=event.name, **choices, race=event.race, job=event.job)
    level = len(event.hp_rolls)
    choices |= {"level": level if level > 1 else None, "hp_roll": event.hp_rolls, "tp_roll": event.tp_rolls}
    return Step("fighter add", event.name, **choices, race=event.race, job=event.job, npc=event.npc)
