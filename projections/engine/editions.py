"""What a change to the setting may not do: take away what somebody has, or set two house rules at odds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise
from operator import methodcaller
from typing import Any

from ledger.entry import Foldable, Position
from ledger.events.campaign import RuleSet, RuleValue
from projections.basics.house_rules import WholeNumber
from projections.basics.violations import Finding, Violation
from projections.engine.character import Character
from projections.engine.fold import blank, fold
from projections.engine.game import Game
from projections.engine.setting import Setting, SettingHistory
from projections.engine.streams import system_of

# How much of something a character has.
Measure = Callable[[Character], int]


def stranded(
    stream: str, entries: Sequence[Foldable], setting_history: SettingHistory, since: Position | None = None
) -> Iterator[Finding]:
    """A later edition of a game may lack a stat or a counter, but not one that somebody has by then.

    Each finding points at the last entry to have brought the character some of what goes.
    """
    system = system_of(stream) or ""
    for earlier, later in pairwise(each.entry for each in setting_history.changes["game"].get(system, ())):
        if since and later.position < since:
            continue
        old, new = (setting_history.after(each).game(system) for each in (earlier, later))
        for what, measure in _lacking(old, new):
            character, amount, bringer = blank(stream, setting_history), 0, None
            for entry in (each for each in entries if each.position < later.position):
                before, amount = amount, measure(fold(character, [entry], setting_history))
                bringer = entry if amount > before else bringer
            if bringer and amount:
                message = f"{new.title} loses {what} on {later.date}, while {character.name} has it."
                way_out = "Keep it in the game's file, spelled as it was."
                yield Finding(
                    bringer, Violation("not-in-game", message, way_out, amount, stands_alone=True, cause=later.seq)
                )


def _lacking(old: Game[Any], new: Game[Any]) -> Iterator[tuple[str, Measure]]:
    for stat in old.stats:
        if stat not in new.stats:
            yield f"the stat {stat}", methodcaller("has_score", stat)
    for counter in old.counters:
        if counter not in new.counters:
            yield f"the counter {counter.name}", methodcaller("total", counter.name)


def conflicts_in(setting: Setting, changed: Mapping[str, RuleValue]) -> Iterator[str]:
    """Tells where a changed rule would put a lower limit above its upper one."""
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
