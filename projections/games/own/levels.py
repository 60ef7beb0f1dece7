"""Gaining a level."""

from ledger.advice import Step
from projections.basics import limits, wording
from projections.basics.violations import Violation, Violations
from projections.engine.character import Task
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import as_it_went, step_of, tell
from projections.games.own.character import RULES, OwnCharacter
from projections.games.own.events import CharacterAdded, CharacterLevelled
from projections.mechanics.counters import gain, must_afford, negated
from projections.mechanics.status import must_be_active


def level_up(draft: Draft, name: str) -> list[Deed]:
    character: OwnCharacter = draft.character(name)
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
    return [Task("level-up", f"ready for level {level}", Step("level-up", character.name))] if is_ready else []


@RULES.check
def _is_under_the_cap(character: OwnCharacter, event: CharacterAdded | CharacterLevelled) -> Violations:
    book = character.book
    if event.level > book.highest_level:
        why = f"ends at level {book.highest_level:,}" if book.levels else "has no levels"
        message = f"{event.name_given() or character.name} cannot be level {event.level:,}: {book.name} {why}."
        yield Violation("level-cap", message, size=event.level - book.highest_level)


@RULES.check
def _can_level_up(character: OwnCharacter, event: CharacterLevelled) -> Violations:
    yield from must_be_active(character)
    if event.level != (level := character.build.level) + 1:
        yield Violation("level-sequence", f"{character.name} cannot go from level {level} to {event.level}.")
    yield from must_afford(character, event.paid or character.book.needs(event.level))


@RULES.apply
def _level_up(character: OwnCharacter, event: CharacterLevelled, seq: int) -> None:
    gain(character, negated(event.paid))
    character.build = character.build._replace(level=event.level)


@as_it_went.register
def _as_paid(event: CharacterLevelled, character: OwnCharacter) -> CharacterLevelled:
    return CharacterLevelled(event.level, {unit: min(cost, character.total(unit)) for unit, cost in event.paid.items()})


@tell.register
def _levelled(event: CharacterLevelled) -> str:
    paid = wording.amounts(event.paid)
    return f"reached level {event.level:,}" + (f" for {paid}" if paid else "")


@step_of.register
def _step(event: CharacterLevelled) -> Step:
    return Step("level-up")
