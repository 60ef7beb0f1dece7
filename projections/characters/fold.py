"""From entries to a character. A fold never refuses, so a campaign always opens."""

from collections.abc import Sequence
from datetime import date

from ledger.entry import Entry, Position
from ledger.errors import DamagedEntry
from ledger.events import Debut
from projections.campaign.setting import SettingHistory
from projections.games.game import Character, game_of
from projections.rules.findings import Breach, Finding


def blank(stream: str, setting_history: SettingHistory) -> Character:
    character: Character = game_of(stream).blank(stream, setting_history.latest)
    return character


def fold(
    character: Character,
    entries: Sequence[Entry],
    setting_history: SettingHistory,
    findings: list[Finding] | None = None,
) -> Character:
    """Apply entries in order. Given a list, check each one first and add what it breaks."""
    rules = game_of(character.stream).rules
    applies = rules.applies
    for character.setting, stretch in setting_history.stretches(entries):
        for entry in stretch:
            event = entry.event
            character.date = entry.date
            if not character.status and not isinstance(event, Debut):
                if findings is not None:
                    findings.append(Finding(entry, not_enrolled(character.name, entry.date)))
                continue
            if findings is not None:
                for check in rules.checks.get(type(event), ()):
                    findings.extend(Finding(entry, breach) for breach in check(character, event))
            if (apply := applies.get(type(event))) is None:
                raise DamagedEntry(entry.seq)
            apply(character, event, entry.seq)
    return character


def findings_in(stream: str, entries: Sequence[Entry], setting_history: SettingHistory) -> list[Finding]:
    findings = list[Finding]()
    fold(blank(stream, setting_history), entries, setting_history, findings)
    return findings


def bring_to(character: Character, setting_history: SettingHistory, position: Position) -> Character:
    """Let time pass: effects expire, and house rules and the catalog move on."""
    character.date = position[0]
    character.setting = setting_history.at(position)
    return character


def not_enrolled(name: str, day: date) -> Breach:
    return Breach(
        "not-enrolled",
        f"{name or 'The character'} is not yet in the campaign on {day}.",
        "Check the date, or move the enrollment with registrar redate.",
    )
