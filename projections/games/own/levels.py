"""Gaining a level."""

from projections.basics import limits, wording
from projections.basics.advice import Command
from projections.basics.violations import Violation, Violations
from projections.engine.deeds import Decision, deed
from projections.engine.game import Task
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.own.character import OwnCharacter
from projections.games.own.events import CharacterAdded, CharacterLevelled
from projections.mechanics.counters import gain, must_afford, negated
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import LevelUp


def level_up(situation: Situation, command: LevelUp) -> Decision:
    character: OwnCharacter = situation.character(command.character)
    book, level = character.book, limits.checked_number(character.build.level + 1, "level", 1, limits.LEVEL)
    return [
        deed(
            character.stream, CharacterLevelled(level, book.needs(level) if book.levels and book.levels.spends else {})
        )
    ]


def level_tasks(character: OwnCharacter) -> list[Task]:
    level = character.build.level + 1
    needs = character.book.needs(level)
    is_ready = needs and not any(must_afford(character, needs))
    return [Task("level-up", f"ready for level {level}", LevelUp(character.name))] if is_ready else []


def _is_under_the_cap(character: OwnCharacter, event: CharacterAdded | CharacterLevelled) -> Violations:
    book = character.book
    if event.level > book.highest_level:
        why = f"ends at level {book.highest_level:,}" if book.levels else "has no levels"
        message = f"{event.name_given() or character.name} cannot be level {event.level:,}: {book.name} {why}."
        yield Violation("level-cap", message, size=event.level - book.highest_level)


def _can_level_up(character: OwnCharacter, event: CharacterLevelled) -> Violations:
    yield from must_be_active(character)
    if event.level != (level := character.build.level) + 1:
        yield Violation("level-sequence", f"{character.name} cannot go from level {level} to {event.level}.")
    yield from must_afford(character, event.paid or character.book.needs(event.level))


def _level_up(character: OwnCharacter, event: CharacterLevelled, seq: int) -> None:
    gain(character, negated(event.paid))
    character.build = character.build._replace(level=event.level)


def _as_paid(event: CharacterLevelled, character: OwnCharacter) -> CharacterLevelled:
    return CharacterLevelled(event.level, {unit: min(cost, character.total(unit)) for unit, cost in event.paid.items()})


def _levelled(event: CharacterLevelled) -> str:
    paid = wording.amounts(event.paid)
    return f"reached level {event.level:,}" + (f" for {paid}" if paid else "")


def _command(event: CharacterLevelled, deed: Recalled) -> Command:
    return LevelUp(deed.name)


SUBJECT = Subject(
    events=[CharacterLevelled],
    checks=[_is_under_the_cap, _can_level_up],
    applies=[_level_up],
    sentences=[_levelled],
    as_it_went=[_as_paid],
    commands=[_command],
)
