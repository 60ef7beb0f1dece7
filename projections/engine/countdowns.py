"""Effects that last some days of the story. Only one of these makes a fold read the clock."""

from ledger.entry import Entry, Position
from ledger.events.character import EffectEnded
from projections.engine.character import Character
from projections.engine.setting import SettingHistory
from projections.engine.values import Effect


def start_countdowns(character: Character, setting_history: SettingHistory, position: Position) -> None:
    """Of the effects that the entry at this position has just given."""
    for effect in character.effects:
        if effect.days and not effect.since:
            clock = setting_history.clock
            due = clock and clock.due(position, effect.days)
            started = effect._replace(since=position, ends=clock.reading(due).text if clock and due else None)
            character.effects = tuple(started if each is effect else each for each in character.effects)


def endings(character: Character, setting_history: SettingHistory) -> dict[str, Entry]:
    """The move that ends each effect, by its name, for those that the clock comes to end."""
    return {
        effect.name: ending
        for effect in character.effects
        if effect.days and effect.since and (clock := setting_history.clock)
        if (ending := clock.ending(effect.since, effect.days))
    }


def first_ending(character: Character, setting_history: SettingHistory) -> Position | None:
    return min([move.position for move in endings(character, setting_history).values()], default=None)


def run_out(character: Character, name: str, move: Entry, setting_history: SettingHistory) -> None:
    """As an entry would end it. Its number tells a game's own rules what was put in after they had judged."""
    seq = clock.last_recorded_through(move) if (clock := setting_history.clock) else move.seq
    character.role.rules.enact(character, EffectEnded(name), seq).settle()


def days_left(effect: Effect, setting_history: SettingHistory, position: Position) -> int | None:
    if not (effect.days and effect.since and (clock := setting_history.clock)):
        return effect.days
    due, today = clock.due(effect.since, effect.days), clock.day_at(position)
    return due - today if due and today else effect.days
