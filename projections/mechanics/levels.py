"""Levels, classes and training, as far as every game has them alike."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from attrs import evolve

from ledger.errors import Hint
from ledger.events import Arrival
from ledger.events.careers import LevelReached, Trained
from projections.basics import limits
from projections.basics.advice import Command, Look, Page, unfilled
from projections.basics.layout import Fact, Facts
from projections.basics.violations import Objection, Refused, Violation, Violations
from projections.basics.wording import counted, listed
from projections.engine.character import Character
from projections.engine.circumstances import Instruction
from projections.engine.commands import Redate
from projections.engine.deeds import Decision
from projections.engine.game import Task
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.mechanics.amounts import Amounts
from projections.mechanics.counters import must_afford
from projections.mechanics.paying import pay
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import LevelUp, Train, in_own_game


class Levelling(NamedTuple):
    """A game's part in levels. Each takes a character, and the first two the level that is to be reached."""

    needs: Callable[[Any, int], Amounts] = lambda character, level: {}
    over_the_cap: Callable[[Any, int], Violations] = lambda character, level: iter(())
    # `bars` is what else stops them for now. `waiting` ends "ready for level 2 ..." in `todo`, and says what to do.
    bars: Callable[[Any], Violations] = lambda character: iter(())
    waiting: Callable[[Any], tuple[str, Hint]] = lambda character: ("later", Look(Page.SHEET, character.name))


def _levelling(character: Character) -> Levelling:
    return character.game.part(Levelling) or Levelling()


def coming_level(character: Character) -> int:
    return limits.checked_number(character.level + 1, "level", 1, limits.LEVEL)


def is_at_level_cap(character: Character) -> bool:
    return any(_levelling(character).over_the_cap(character, character.level + 1))


def level_tasks(character: Character) -> list[Task]:
    levelling, level = _levelling(character), character.level + 1
    if (
        not (needs := levelling.needs(character, level))
        or any(must_afford(character, needs))
        or is_at_level_cap(character)
    ):
        return []
    if not any(levelling.bars(character)):
        return [Task("level-up", f"ready for level {level}", LevelUp(character.name))]
    when, how = levelling.waiting(character)
    return [Task("level-up-waiting", f"ready for level {level} {when}", how)]


def training_tasks(character: Character, kind: str, saved: int, noun: str) -> list[Task]:
    return [
        Task(kind, f"{counted(saved, noun)} to spend", Train(character.name, [unfilled("STAT")]), is_unspent=True)
    ] * bool(saved)


def one_by_one(stats: Iterable[str]) -> list[str]:
    """Each text may name several, as in STR,CON."""
    return [stat.strip() for text in stats for stat in text.strip(", ").split(",")]


def must_have_points(name: str, rule: str, noun: str, saved: int, needed: int) -> Violations:
    if needed > saved:
        yield Violation(rule, f"{name} has {counted(saved, noun)} and needs {needed}.", size=needed - saved)


def over_training_cap(name: str, stat: str, score: int, cap: int | None) -> Violations:
    if cap is not None and score > cap:
        message = f"{name}'s {stat} would be {score} before gear and effects, and the cap is {cap}."
        yield Violation("training-cap", message, size=score - cap)


def not_eligible(character: Character, thing: str, needs: str) -> Violation:
    """For a class or an ability."""
    return Violation("class-eligibility", f"For {thing}, {character.name} needs {needs}.")


def classes_row(classes: Mapping[str, int]) -> Facts:
    return Facts("Classes", [Fact(name, levels, f"classes.{name}") for name, levels in classes.items()], ", ")


def level_up(situation: Situation, command: LevelUp) -> Decision:
    """A level that is dated before an arrival needs another date, and not a second arrival."""
    said = situation.circumstances
    if (said.on or said.session) and not said.ruling and situation.first_seq == situation.batch:
        character: Character = situation.character(command.character)
        standing, now = situation.campaign.timeline(character.stream).standing, situation.position()
        later = next((each for each in standing if each.position > now and isinstance(each.event, Arrival)), None)
        if later and not said.replace and (bars := list(_levelling(character).bars(character))):
            then = Instruction(command, evolve(said, on=later.date, session=None))
            lead = f"{character.name} arrives on {later.date}. Level up then: "
            way_out = lead, then, "\nOr move the arrival: ", Redate([later.seq], on=now[0])
            raise Refused([Objection(each._replace(way_out=way_out)) for each in bars])
    return in_own_game(situation, command)


def _can_level_up(character: Character, event: LevelReached) -> Violations:
    levelling = _levelling(character)
    yield from must_be_active(character)
    if event.level != character.level + 1:
        yield Violation("level-sequence", f"{character.name} cannot go from level {character.level} to {event.level}.")
    yield from must_afford(character, event.price or levelling.needs(character, event.level))
    yield from levelling.bars(character)
    yield from levelling.over_the_cap(character, event.level)


def _pay_for(character: Character, event: LevelReached, seq: int) -> None:
    pay(character, event.price)


def told_training(event: Trained) -> str:
    times = {stat: event.stats.count(stat) for stat in event.stats}
    return "trained " + listed(stat if count == 1 else f"{stat} ×{count}" for stat, count in times.items())


def _command(event: Trained, deed: Recalled) -> Command:
    return Train(deed.name, event.stats)


SUBJECT = Subject(
    events=[Trained],
    handlers=[level_up],
    checks=[_can_level_up],
    applies=[_pay_for],
    sentences=[told_training],
    commands=[_command],
)
