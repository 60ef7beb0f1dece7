"""The house rules and the catalog, for listing."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.codec import CONVERTER
from ledger.entry import Entry
from ledger.events import Document
from ledger.events.campaign import RuleValue
from projections.basics.names import key_of
from projections.basics.strict import key_in_file
from projections.engine.setting import Setting


class RuleInForce(NamedTuple):
    key: str
    about: str
    value: RuleValue
    default: RuleValue
    set_by: Entry

    @property
    def differs(self) -> bool:
        return self.value != self.default


class CatalogListing(NamedTuple):
    table: str
    name: str
    # As a catalog file would write it.
    details: dict[str, object]
    defined_by: Entry


def house_rules(setting: Setting) -> Iterator[RuleInForce]:
    for game in setting.games:
        for rule in game.house_rules:
            change = setting.last_change("rule", rule.key) or setting.last_changes("game")[game.system]
            yield RuleInForce(rule.key, rule.about, setting.stored(rule), setting.default(rule), change.entry)


def catalog(setting: Setting) -> Iterator[CatalogListing]:
    for game in setting.games:
        for cls in game.tables:
            for change in setting.last_changes(cls.table).values():
                definition, entry = change.value, change.entry
                details = {
                    key_in_file(key): value for key, value in CONVERTER.unstructure(definition).items() if key != "name"
                }
                if game.money and isinstance(price := details.get("price"), int):
                    details["price"] = game.shown(game.money, price)
                yield CatalogListing(cls.table, definition["name"], details, entry)


def catalog_as_written(setting: Setting) -> Iterator[tuple[str, Document]]:
    """Each definition with its table, written so that loading it again changes nothing."""
    for game in setting.games:
        for cls in game.tables:
            printed = setting.rulebook(game.system).get("catalog", {}).get(cls.table.partition(".")[2], ())
            keys = {key_of(each["name"]): each.keys() for each in printed}
            for definition in setting.all(cls):
                # A key that is left out takes the rulebook's value, so a key that the rulebook has is always written.
                kept = {
                    key: getattr(definition, key)
                    for key in keys.get(key_of(definition.name), ())
                    if hasattr(definition, key)
                }
                fields = CONVERTER.unstructure(kept) | CONVERTER.unstructure(definition)
                yield cls.table, {key_in_file(key): value for key, value in fields.items()}
