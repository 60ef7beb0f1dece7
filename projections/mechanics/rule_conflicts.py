"""House rules that contradict each other, such as a lowest stat above the highest."""

from collections.abc import Iterator, Mapping

from ledger.events.campaign import RuleSet, RuleValue
from projections.basics.house_rules import WholeNumber
from projections.basics.violations import Violation, Finding
from projections.engine.setting import Setting, SettingHistory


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
