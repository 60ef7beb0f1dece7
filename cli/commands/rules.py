"""House rules."""

import re
from typing import Annotated, Any

from cli.invocation.options import name, whole
from cli.invocation.reading import Form, Reading
from cli.invocation.recording import Recording
from cli.terminal.tables import answer
from ledger.errors import InputError
from ledger.events.campaign import RuleValue
from projections.campaign import changes
from projections.campaign.house_rules import Choice, Factor, RuleKind, Switch, WholeNumber
from projections.games.game import all_games
from projections.views import in_force
from projections.views.lines import date_text
from projections.words.names import match, pick
from projections.words.sentences import rule_text

YES, NO = ("yes", "true", "on"), ("no", "false", "off")


def rules_show(vantage: Reading, form: Form) -> None:
    """List the house rules, marking those that differ from the rulebook.

    registrar rules show
    """
    rows: list[dict[str, Any]] = []
    for rule in in_force.house_rules(vantage.setting_history.latest):
        since = date_text(rule.set_by.date) if rule.differs else None
        row = {"key": rule.key, "value": rule.value, "default": rule.default, "since": since, "about": rule.about}
        if form == "text":
            mark = f"* changed from {rule_text(rule.default)}, since {since or 'the beginning'}"
            row |= {"value": rule_text(rule.value), "about": mark if rule.differs else rule.about}
        rows.append(row | {"differs": rule.differs, "entry": rule.set_by.seq})
    more = {} if form == "text" else {"default": "", "since": ""}
    answer(form, "rules", {"key": "Rule", "value": "Value", **more, "about": ""}, rows, "")


def rules_set(
    draft: Recording,
    key: Annotated[str, name("KEY", "As registrar rules show lists it.")],
    value: Annotated[str, name("VALUE", "Its new value.")],
) -> None:
    """Change a house rule from a date on. What was paid or rolled stays.

    registrar rules set academy.xp_per_level 500 --on 2026-03-01
    """
    kinds = {key: kind for game in all_games() for key, kind in game.house_rules.items()}
    in_full = {key.partition(".")[2]: key for key in kinds}
    key = pick(in_full.get(key, key), kinds, "house rule", "See registrar rules show.")
    try:
        read = _read_value(kinds[key], value)
    except InputError as error:
        raise error.at(key) from None
    changes.set_rule(draft, key, read)


def _read_value(kind: RuleKind, text: str) -> RuleValue:
    match kind:
        case WholeNumber(or_none=True) if match(text, ["none"]):
            return "none"
        case WholeNumber():
            return whole(kind.least, kind.most)(text)
        case Choice():
            return pick(text, kind.options, "value")
        case Switch():
            return pick(text, YES + NO, "value", "Write yes or no.") in YES
        case Factor():
            if not re.fullmatch(r"[0-9]{1,3}|[0-9]{0,3}\.[0-9]{1,6}", text) or float(text) > kind.most:
                raise InputError(f'"{text}" is not a factor from 0 to {kind.most}. Write it as in 0.5.')
            return int(float(text)) if float(text).is_integer() else float(text)
