"""Changing the rules in force: a house rule, or a game that the campaign takes up."""

from typing import Any

from ledger.advice import Step
from ledger.errors import InputError
from ledger.events.campaign import SETTING_STREAM, GameTakenUp, RuleSet, RuleValue
from projections.basics.house_rules import HouseRule
from projections.basics.names import pick
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.setting import Setting
from projections.games import PRINTED, printed_rulebook
from projections.mechanics.effective_dates import date_of_change, setting_and_start
from projections.mechanics.rule_conflicts import conflicts_in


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
