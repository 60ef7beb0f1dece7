"""Changing the rules in force: a house rule, or a game that the campaign takes up."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.advice import Step
from ledger.errors import InputError
from ledger.events.campaign import SETTING_STREAM, GameTakenUp, RuleSet, RuleValue
from projections.basics.house_rules import HouseRule, WholeNumber
from projections.basics.names import pick
from projections.basics.violations import Finding, Violation
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.setting import Setting, SettingHistory
from projections.games import PRINTED, printed_rulebook
from projections.mechanics.effective_dates import date_of_change, setting_and_start


def rule_called(setting: Setting, text: str) -> HouseRule[Any]:
    """The game's name may be left out."""
    rules = {rule.key: rule for game in setting.games for rule in game.house_rules}
    in_full = {key.partition(".")[2]: key for key in rules}
    return rules[pick(in_full.get(text, text), rules, "house rule", ("See ", Step("rules show"), "."))]


def set_rule(draft: Draft, key: str, value: RuleValue) -> list[Deed]:
    setting, start = setting_and_start(draft)
    rule = rule_called(setting, key)
    try:
        value = rule.checked(value)
    except InputError as error:
        raise error.at(rule.key) from None
    for conflict in conflicts_in(setting, {rule.key: value}):
        raise InputError(conflict)
    has_characters = bool(draft.campaign.directory.listings)
    return [deed(SETTING_STREAM, RuleSet(rule.key, value), on=date_of_change(draft) if has_characters else start)]


def take_up(draft: Draft, name: str) -> list[Deed]:
    """A game that this release has, and that the campaign was founded without."""
    setting, start = setting_and_start(draft)
    if (system := pick(name, PRINTED, "game")) in setting.systems:
        draft.notices.append(f"The campaign already plays {setting.game(system).title}.")
        return []
    return [deed(SETTING_STREAM, GameTakenUp(system, printed_rulebook(system)), on=start)]


def conflicts_in(setting: Setting, changed: Mapping[str, RuleValue]) -> Iterator[str]:
    """Between a rule that is given a new value and the one that bounds it, or that it bounds."""
    for system in dict.fromkeys(key.partition(".")[0] for key in changed):
        for lower in setting.game(system).house_rules if system in setting.systems else ():
            if isinstance(lower, WholeNumber) and lower.up_to and changed.keys() & {lower.key, lower.up_to.key}:
                least, most = (int(changed.get(each.key, setting[each])) for each in (lower, lower.up_to))
                if least > most:
                    yield f"{lower.key} ({least}) cannot be above {lower.up_to.key} ({most})."


def conflicting_entries(setting_history: SettingHistory) -> Iterator[Finding]:
    for changes in setting_history.changes["rule"].values():
        for change in changes:
            if isinstance(event := change.entry.event, RuleSet):
                for conflict in conflicts_in(setting_history.after(change.entry), {event.key: event.value}):
                    yield Finding(change.entry, Violation("rule-conflict", conflict))
