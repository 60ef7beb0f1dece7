"""Adding and revising a fighter."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from attrs import evolve

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.advice import Command, Help, Input, given_in, joined, see
from projections.basics.dice import D4
from projections.basics.names import match, pick
from projections.basics.violations import Violation, Violations
from projections.basics.wording import counted, listed
from projections.engine.character import Status
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.setting import Setting
from projections.engine.situation import Situation
from projections.games.battle_values.commands import AddFighter, FighterRevision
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
from projections.games.battle_values.fighter import Fighter, battle_values, fighter_called
from projections.games.battle_values.values import Build, Level
from projections.mechanics.status import is_pending, must_be_active, rewrite, told_changes, told_revision
from projections.mechanics.verbs import Revise, own_choices


def add(situation: Situation, command: AddFighter) -> Decision:
    if missing := [(Input(AddFighter, key),) for key in ATTRIBUTES if key not in command.attributes]:
        raise InputError("A new fighter needs ", *joined(missing, ", "), ".")
    game, replaced = battle_values(situation), situation.previous(FighterAdded)
    level = limits.checked_number(command.level, "level", 1, limits.LEVEL)
    event = FighterAdded(
        name=limits.checked_name(command.name),
        attributes=_checked(command.attributes, ATTRIBUTES, -limits.AMOUNT),
        hp_rolls=_rolls("HP", level, command.hp_rolls, replaced.hp_rolls if replaced else ()),
        tp_rolls=_rolls("TP", level, command.tp_rolls, replaced.tp_rolls if replaced else ()),
        pools=_checked(command.pools, OPTIONAL_POOLS, 0),
        race=_origin(Race, command.race, situation.setting) or None,
        job=_origin(Job, command.job, situation.setting) or None,
        player=limits.checked_name(command.player) if command.player else None,
        npc=command.npc,
        bio=_biography(command.bio) or None,
    )
    stream = situation.debut_stream(game, event.name)
    return [deed(stream, evolve(event, pending=is_pending(situation, stream, command.pending)))]


def _checked(scores: Mapping[str, int], keys: Sequence[str], least: int) -> dict[str, int]:
    return {pick(key, keys, "score"): limits.checked_number(score, key, least) for key, score in scores.items()}


def _biography(text: str | None) -> str | None:
    return text and limits.checked_text(text, limits.BIOGRAPHY, "biography")


def _rolls(pool: str, level: int, given: Sequence[int], kept: Sequence[int]) -> tuple[int, ...]:
    if len(given) > level:
        raise InputError(f"That is {counted(len(given), f'{pool} roll')} at level {level}. Give one for each level.")
    return tuple(D4.roll(face, old) for _, face, old in zip_longest(range(level), given, kept[:level]))


def _origin(cls: type[Origin], name: str | None, setting: Setting) -> str | None:
    """Looks up a race or a job. "None" gives empty text, and so does "human" unless the catalog defines it."""
    if name and not setting.find(cls, name) and match(name, ["none", "human"] if cls is Race else ["none"]):
        return ""
    return name and setting.require(cls, name).name


def revise(situation: Situation, command: Revise) -> Decision:
    fighter, wanted = fighter_called(situation, command.character), own_choices(command.choices, FighterRevision)
    profile = limits.checked_profile(command.profile)
    if not (command.name is not None or profile or given_in(wanted)):
        raise InputError("Say what to change.", *see(Help(Revise)))
    event = FighterRevised(
        name=command.name and limits.checked_name(command.name),
        attributes=_checked(wanted.attributes, ATTRIBUTES, -limits.AMOUNT),
        pools=_checked(wanted.pools, OPTIONAL_POOLS, 0),
        race=_origin(Race, wanted.race, fighter.setting),
        job=_origin(Job, wanted.job, fighter.setting),
        player=(player := profile.get("player")) and limits.checked_name(player),
        bio=_biography(profile.get("bio")),
    )
    return [deed(fighter.stream, event)]


def _is_active(fighter: Fighter, event: FighterRevised) -> Violations:
    return must_be_active(fighter, Status.PENDING, Status.REJECTED)


def _has_legal_scores(fighter: Fighter, event: FighterAdded | FighterRevised) -> Violations:
    if low := [f"{key} {score}" for key, score in event.attributes.items() if score < LOWEST_ATTRIBUTE]:
        name = fighter.name if fighter.status else event.name
        yield Violation(
            "attribute-range", f"{name} has {listed(low)}, and an attribute is at least {LOWEST_ATTRIBUTE}."
        )
    yield from must_be_defined(fighter.setting, {Race: event.race, Job: event.job})


def _profile(event: FighterAdded | FighterRevised) -> dict[str, str]:
    return {key: text for key, text in {"player": event.player, "bio": event.bio}.items() if text is not None}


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


def _added(event: FighterAdded) -> str:
    return f"joined as a level {len(event.hp_rolls)} " + " ".join(filter(None, [event.race, event.job or "fighter"]))


def _added_rolls(event: FighterAdded) -> str:
    return f"HP d4: {', '.join(map(str, event.hp_rolls))}; TP d4: {', '.join(map(str, event.tp_rolls))}"


def _revised(event: FighterRevised) -> str:
    changed = {"race": event.race, "job": event.job, "player": event.player, **event.attributes, **event.pools}
    return told_revision(event.name, told_changes(changed) + ["the biography"] * (event.bio is not None))


def _command(event: FighterAdded | FighterRevised, deed: Recalled) -> Command:
    if isinstance(event, FighterRevised):
        choices = FighterRevision(attributes=event.attributes, pools=event.pools, race=event.race, job=event.job)
        return Revise(deed.name, event.name, _profile(event), choices=[choices])
    return AddFighter(
        name=event.name,
        attributes=event.attributes,
        level=len(event.hp_rolls),
        hp_rolls=event.hp_rolls,
        tp_rolls=event.tp_rolls,
        pools=event.pools,
        race=event.race,
        job=event.job,
        player=event.player,
        npc=event.npc,
        bio=event.bio,
        pending=event.pending,
    )


SUBJECT = Subject(
    events=[FighterAdded, FighterRevised],
    handlers=[add],
    checks=[_is_active, _has_legal_scores],
    applies=[_add, _revise],
    sentences=[_added, _revised],
    workings=[_added_rolls],
    commands=[_command],
)
