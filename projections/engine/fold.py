"""From entries to a character. A fold never refuses, so a campaign always opens."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple, cast

from ledger.entry import Entry, Foldable, Position
from ledger.errors import DamagedEntry
from ledger.events import Debut, Movement
from ledger.events.character import EffectEnded
from ledger.timeline import POSITION
from projections.basics.violations import Finding, Violation
from projections.engine.character import Character
from projections.engine.commands import Redate
from projections.engine.game import Role, Sheet
from projections.engine.setting import Setting, SettingHistory
from projections.engine.streams import foe_name, system_of
from projections.engine.values import Effect


def _no_sheet(character: Character) -> Sheet:
    raise LookupError(f"{character.stream} never joins the campaign")


# The role of a character whose game is no longer played, because the entry that added it was voided.
NOBODY = Role(noun="character", blank=Character, sheet=_no_sheet, fields=lambda character: {})


def blank(stream: str, setting_history: SettingHistory) -> Character:
    setting, system = setting_history.latest, system_of(stream) or ""
    role: Role[Any] = setting.game(system).role_of(stream) if setting.last_change("game", system) else NOBODY
    return cast(Character, role.blank(stream, system, role, setting, secret_now=setting_history.secret_now))


def fold(
    character: Character,
    entries: Sequence[Foldable],
    setting_history: SettingHistory,
    findings: list[Finding] | None = None,
) -> Character:
    """Apply entries in order. Given a list, check each one first and add what it breaks."""
    rules, cls, effects = setting_history.registry.rules, type(character), character.effects
    deadline = first_ending(character, setting_history) if effects else None
    for setting, stretch in setting_history.stretches(entries):
        for entry in stretch:
            if isinstance(event := entry.event, Movement):
                event = setting_history.event_of(entry)
            if character.deferred_losses or (deadline and deadline < entry.position):
                pass_time(character, setting_history, setting, entry.position)
            character.date, character.setting, character.seq = entry.date, setting, entry.seq
            if not character.status and not (
                isinstance(event, Debut) and character.system in character.setting.systems
            ):
                if findings is not None:
                    findings.append(Finding(entry, _absence(character, entry.date)))
                continue
            checks, applies = rules(cls, type(event))
            if findings is not None:
                for check in checks:
                    for violation in check(character, event):
                        findings.append(Finding(entry, violation))
            if not applies:
                # A game that lacks an apply fails when it is assembled, so this row is in the wrong stream.
                raise DamagedEntry(entry.seq)
            for apply in applies:
                apply(character, event, entry.seq)
            if character.deferred_losses or character.effects_acted:
                character.settle()
            if character.effects is not effects:
                start_countdowns(character, setting_history, entry.position)
                effects, deadline = character.effects, first_ending(character, setting_history)
    return character


def findings_in(stream: str, entries: Sequence[Foldable], setting_history: SettingHistory) -> list[Finding]:
    findings = list[Finding]()
    fold(blank(stream, setting_history), entries, setting_history, findings)
    return findings


def bring_to(character: Character, setting_history: SettingHistory, position: Position) -> Character:
    return pass_time(character, setting_history, setting_history.at(position), position)


def pass_time(character: Character, setting_history: SettingHistory, setting: Setting, to: Position) -> Character:
    """Brings the character to a later position. It goes step by step only for a deferred loss or a timed effect."""
    if character.deferred_losses or (character.effects and endings(character, setting_history)):
        deque(passing(character, setting_history, setting, to), maxlen=0)
    character.date, character.setting = to[0], setting
    return character


class WoreOff(NamedTuple):
    """The end of some effects, which no entry records."""

    date: date
    names: list[str]
    # The move of the story's clock that ended them, if it was not their last day.
    move: Entry | None = None


def passing(
    character: Character, setting_history: SettingHistory, setting: Setting, to: Position
) -> Iterator[Entry | WoreOff]:
    """Lets time pass, and stops after each thing that it does to the character."""
    changes = setting_history.entries[character.setting.step : setting.step] if character.status else []
    ends = endings(character, setting_history) if character.effects else {}
    if moves := {move.seq: move for move in ends.values() if move.position < to}:
        changes = sorted([*changes, *moves.values()], key=POSITION)
    for entry in changes:
        yield from _wearing_off(character, entry.date)
        character.date = entry.date
        if entry.seq not in moves:
            character.setting = setting_history.after(entry)
            character.settle()
            yield entry
        elif names := [name for name, move in ends.items() if move is entry and character.effect_called(name)]:
            for name in names:
                run_out(character, name, entry, setting_history)
            yield WoreOff(entry.date, names, entry)
    yield from _wearing_off(character, to[0])
    character.date, character.setting = to[0], setting


def _wearing_off(character: Character, through: date) -> Iterator[WoreOff]:
    ending = defaultdict(list)
    for effect in character.effects:
        if effect.until and character.date <= effect.until < through:
            ending[effect.until + timedelta(days=1)].append(effect.name)
    for character.date, names in sorted(ending.items()):
        character.settle()
        yield WoreOff(character.date, names)


def _absence(character: Character, day: date) -> Violation:
    if name := foe_name(character.stream):
        return Violation("not-enrolled", f"{name} is not in the fight by then. It has only the foes that were named.")
    return not_enrolled(character.name, day)


def not_enrolled(name: str, day: date) -> Violation:
    return Violation(
        "not-enrolled",
        f"{name or 'The character'} is not yet in the campaign on {day}.",
        ("Check the date, or move the enrollment with ", Redate, "."),
    )


# Effects that last some days of the story. Only these make a fold read the clock.


def start_countdowns(character: Character, setting_history: SettingHistory, position: Position) -> None:
    """Starts the count of days for the effects that the entry at this position has just added."""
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
    """Ends an effect because the clock has moved.

    It takes the move's number, which a game's own rules use to tell what was recorded later.
    """
    seq = clock.last_recorded_through(move) if (clock := setting_history.clock) else move.seq
    character.enact(EffectEnded(name), seq).settle()


def days_left(effect: Effect, setting_history: SettingHistory, position: Position) -> int | None:
    if not (effect.days and effect.since and (clock := setting_history.clock)):
        return effect.days
    due, today = clock.due(effect.since, effect.days), clock.day_at(position)
    return due - today if due and today else effect.days
