"""Techs, powers and items: the damage that they do, and the new day that renews their points."""

from ledger.errors import InputError
from projections.basics.advice import Command, Page, see
from projections.engine.character import Status
from projections.engine.deeds import Decision, Part, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.battle_values.commands import BeginDay
from projections.games.battle_values.definitions import Harming, Power, Tech
from projections.games.battle_values.events import (
    DayBegan,
    FighterDamaged,
    PowerLearned,
    PowerUsed,
    TechLearned,
    TechUsed,
)
from projections.games.battle_values.fighter import Fighter, battle_values
from projections.games.battle_values.strikes import resistance
from projections.mechanics.acts import Acting, Action, Attempt, Landing, Reach
from projections.mechanics.definitions import Rest
from projections.mechanics.status import require_names_or_all


def _strike(attempt: Attempt[Fighter, Harming]) -> Landing:
    """It lands in full unless the target resists it, or their armor absorbs it."""
    thing, target = attempt.thing, attempt.target
    damage = attempt.reckoning.amount("damage", thing.damage or 0, least=0)
    if attempt.die is None or thing.kind is None:
        return Landing(Action([Part(target.stream, FighterDamaged({"HP": damage}))]))
    rolled = resistance(target, thing.kind, damage, attempt.die)
    return Landing(Action([Part(target.stream, rolled)]), Reach.FULL if rolled.result == "failed" else Reach.PARTIAL)


ACTING = Acting([Tech, Power], _strike)
DAY = Rest(name=DayBegan().rest, refills=DayBegan().refills)


def new_day(situation: Situation, command: BeginDay) -> Decision:
    """A new day for everyone includes the NPCs."""
    require_names_or_all(command.names, command.everyone)
    game = battle_values(situation)
    fighters = situation.characters(list(command.names), game) or [
        each for each in situation.everyone(game) if each.status is Status.ACTIVE
    ]
    if not fighters:
        raise InputError("There is no active fighter.", *see(Page.ROSTER))
    return [deed(fighter.stream, DayBegan()) for fighter in fighters]


def _day_began(event: DayBegan) -> str:
    return "began a new day"


def _command(event: DayBegan, deed: Recalled) -> Command:
    return BeginDay([deed.name])


SUBJECT = Subject(
    events=[TechLearned, TechUsed, PowerLearned, PowerUsed, DayBegan],
    handlers=[new_day],
    sentences=[_day_began],
    commands=[_command],
)
