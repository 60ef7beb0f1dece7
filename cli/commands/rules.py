"""House rules."""

import re
from typing import Annotated, Any

from cli.invocation.options import (
    name,
    whole,
)
from cli.invocation.reading import Form, Reading
from cli.terminal.tables import answer
from ledger.errors import InputError
from ledger.events.campaign import RuleValue
from projections.basics.house_rules import NONE, Cap, Factor, HouseRule, Switch, WholeNumber, rule_text
from projections.basics.names import match
from projections.engine.campaign import Campaign
from projections.mechanics import rule_changes
from projections.mechanics.rule_changes import SetRule
from projections.views import in_force
from projections.views.lines import date_text

YES, NO = ("yes", "true", "on"), ("no", "false", "off")


def rules_show(view: Reading, form: Form) -> None:
    """List the house rules, marking those that differ from the rulebook.

    registrar rules show
    """
    rows: list[dict[str, Any]] = []
    for rule in in_force.house_rules(view.setting_history.latest):
        since = date_text(rule.set_by.date) if rule.differs else None
        row = {"key": rule.key, "value": rule.value, "default": rule.default, "since": since, "about": rule.about}
        if form == "text":
            mark = f"* changed from {rule_text(rule.default)}, since {since or 'the beginning'}"
            row |= {"value": rule_text(rule.value), "about": mark if rule.differs else rule.about}
        rows.append(row | {"differs": rule.differs, "entry": rule.set_by.seq})
    more = {} if form == "text" else {"default": "", "since": ""}
    answer(form, "rules", {"key": "Rule", "value": "Value", **more, "about": ""}, rows, "")


def rules_set(
    campaign: Campaign,
    key: Annotated[str, name("KEY", "As registrar rules show lists it.")],
    value: Annotated[str, name("VALUE", "Its new value.")],
) -> SetRule:
    """Change a house rule from a date on. Earlier payments and rolls do not change.

    registrar rules set xp_per_level 500 --on 2026-03-01
    """
    return SetRule(key, _read_value(value, rule_changes.rule_called(campaign.setting_history.latest, key)))


def _read_value(text: str, rule: HouseRule[Any]) -> RuleValue:
    """What cannot be read goes on as text, for the rule to say what it takes."""
    match rule:
        case Cap() if match(text, [NONE]):
            return NONE
        case WholeNumber() | Cap():
            try:
                return whole()(text)
            except InputError as error:
                raise error.at(rule.key) from None
        case Switch() if word := match(text, YES + NO):
            return word in YES
        case Factor() if re.fullmatch(r"[0-9]{1,3}|[0-9]{0,3}\.[0-9]{1,6}", text):
            return float(text)
    return text
