"""What a GM is told on loading a game: that it is a new one, or what changed and who now breaks a rule."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from ledger.codec import CONVERTER, to_json
from ledger.entry import Entry, end_of
from ledger.events.campaign import SETTING_STREAM, GameTakenUp
from projections.basics.wording import first_few, listed
from projections.engine.campaign import Campaign
from projections.engine.character import Status
from projections.engine.cursors import Cursors
from projections.engine.game import Definition
from projections.engine.setting import Setting
from projections.engine.streams import system_of
from projections.games.own.character import OwnCharacter, OwnGame
from projections.games.own.conditions import false_rules
from projections.games.own.definitions import tables_of, why_false

MOST_NAMED = 8


def notices_of_loading(before: Campaign, after: Campaign) -> Iterator[str]:
    for entry in after.added_since(before, SETTING_STREAM):
        event, printed = entry.event, after.registry.games.printed
        if isinstance(event, GameTakenUp) and event.system not in printed and after.stands(entry):
            yield from _of_loading(before, after, after.entry(entry.seq), event.system)


def _of_loading(earlier: Campaign, campaign: Campaign, entry: Entry, system: str) -> Iterator[str]:
    before, after = earlier.setting_history.at(entry.position), campaign.setting_history.after(entry)
    if not before.last_change("game", system):
        others = [game.title for game in before.games if not game.is_printed]
        if others and entry.target is None:
            yield (
                f"This is a new game, beside {listed(others)}, whose characters stay where they are. "
                "If you meant to change a game, undo this and put its name back in the file."
            )
        return
    yield from _changes(_parts(before, system), _parts(after, system))
    for stream in filter(lambda each: system_of(each) == system, campaign.directory.listings):
        character = Cursors().character_at(campaign, stream, end_of(max(entry.date, campaign.reading_date)))
        if isinstance(character, OwnCharacter) and character.status is Status.ACTIVE:
            for rule, _ in false_rules(character):
                yield f"{character.name} now breaks {rule.name}. The rule is {why_false(rule.holds, character)}."


def _parts(setting: Setting, system: str) -> dict[str, object]:
    book = cast(OwnGame, setting.game(system)).book
    tables: Sequence[type[Definition]] = tables_of(system)
    named: dict[str, Mapping[str, object]] = {
        "stat": book.stats,
        "counter": book.counters,
        "table": book.tables,
        "value": book.values,
        "rule": {rule.name: rule for rule in book.rule},
        "rest": {rest.name: rest for rest in book.rest},
        **{cls.table.partition(".")[2]: {each.name: each for each in setting.all(cls)} for cls in tables},
    }
    singles = "name", "noun", "money", "coins", "pools", "levels", "fight"
    parts = {key: value for key in singles if (value := getattr(book, key))}
    parts |= {f"{kind} {name}": part for kind, own in named.items() for name, part in own.items()}
    # Parts are compared as JSON, where a list and a tuple are the same.
    return {name: to_json(CONVERTER.unstructure(part)) for name, part in parts.items()}


def _changes(old: Mapping[str, object], new: Mapping[str, object]) -> Iterator[str]:
    changes = {
        "Added": [part for part in new if part not in old],
        "Changed": [part for part in new if part in old and old[part] != new[part]],
        "Removed": [part for part in old if part not in new],
    }
    for heading, parts in changes.items():
        if parts:
            yield f"{heading}: {first_few(parts, MOST_NAMED)}."
