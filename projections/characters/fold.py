"""From entries to a character. A fold never refuses, so a campaign always opens."""

from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Any, NamedTuple, cast

from ledger.advice import Step
from ledger.entry import AnyEntry, Entry, Position
from ledger.errors import DamagedEntry
from ledger.events import Debut
from projections.campaign.setting import Setting, SettingHistory
from projections.characters.character import Character, Role, Sheet
from projections.games import system_of
from projections.rules.findings import Breach, Finding
from projections.rules.rules import Rules


def _no_sheet(character: Character) -> Sheet:
    raise LookupError(f"{character.stream} never joins the campaign")


# Of a game that the campaign no longer plays, because the entry that took it up was voided.
NOBODY = Role(noun="character", blank=Character, rules=Rules(), sheet=_no_sheet, fields=lambda character: {})


def blank(stream: str, setting_history: SettingHistory) -> Character:
    setting, system = setting_history.latest, system_of(stream) or ""
    role: Role[Any] = setting.game(system).role_of(stream) if setting.version("game", system) else NOBODY
    return cast(Character, role.blank(stream, system, role, setting))


def fold(
    character: Character,
    entries: Sequence[AnyEntry],
    setting_history: SettingHistory,
    findings: list[Finding] | None = None,
) -> Character:
    """Apply entries in order. Given a list, check each one first and add what it breaks."""
    handlers = character.role.rules.handlers
    for setting, stretch in setting_history.stretches(entries):
        for entry in stretch:
            event = entry.event
            if character.hollows:
                pass_time(character, setting_history, setting, entry.date)
            character.date, character.setting, character.seq = entry.date, setting, entry.seq
            if not character.status and not (
                isinstance(event, Debut) and character.system in character.setting.systems
            ):
                if findings is not None:
                    findings.append(Finding(entry, not_enrolled(character.name, entry.date)))
                continue
            checks, applies = handlers(type(event))
            if findings is not None:
                for check in checks:
                    for breach in check(character, event):
                        findings.append(Finding(entry, breach))
            if not applies:
                # A game that lacks an apply fails when it is loaded, so this row is in the wrong stream.
                raise DamagedEntry(entry.seq)
            for apply in applies:
                apply(character, event, entry.seq)
            if character.hollows:
                character.settle()
    return character


def findings_in(stream: str, entries: Sequence[AnyEntry], setting_history: SettingHistory) -> list[Finding]:
    findings = list[Finding]()
    fold(blank(stream, setting_history), entries, setting_history, findings)
    return findings


def bring_to(character: Character, setting_history: SettingHistory, position: Position) -> Character:
    return pass_time(character, setting_history, setting_history.at(position), position[0])


def pass_time(character: Character, setting_history: SettingHistory, setting: Setting, day: date) -> Character:
    """Effects expire, and house rules and the catalog move on. Only a hollow needs that in order."""
    if character.hollows:
        deque(passing(character, setting_history, setting, day), maxlen=0)
    character.date, character.setting = day, setting
    return character


class WoreOff(NamedTuple):
    """The end of some effects, which no entry records."""

    date: date
    names: list[str]


def passing(
    character: Character, setting_history: SettingHistory, setting: Setting, day: date
) -> Iterator[Entry | WoreOff]:
    """Lets time pass, and stops after each thing that it does to the character."""
    for entry in setting_history.entries[character.setting.step : setting.step] if character.status else ():
        yield from _wearing_off(character, entry.date)
        character.date, character.setting = entry.date, setting_history.after(entry)
        character.settle()
        yield entry
    yield from _wearing_off(character, day)
    character.date, character.setting = day, setting


def _wearing_off(character: Character, through: date) -> Iterator[WoreOff]:
    ending = defaultdict(list)
    for effect in character.effects:
        if effect.until and character.date <= effect.until < through:
            ending[effect.until + timedelta(days=1)].append(effect.name)
    for character.date, names in sorted(ending.items()):
        character.settle()
        yield WoreOff(character.date, names)


def not_enrolled(name: str, day: date) -> Breach:
    return Breach(
        "not-enrolled",
        f"{name or 'The character'} is not yet in the campaign on {day}.",
        ("Check the date, or move the enrollment with ", Step("redate"), "."),
    )
