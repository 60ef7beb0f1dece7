"""The house rules and the catalog, for listing."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ledger.codec import CONVERTER
from ledger.entry import Entry
from ledger.events.campaign import RuleValue
from projections.campaign.catalog import key_in_file
from projections.campaign.setting import Setting
from projections.games.game import all_games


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
    details: dict[str, Any]
    defined_by: Entry


def house_rules(setting: Setting) -> Iterator[RuleInForce]:
    versions = setting.versions("rule")
    for game in all_games():
        defaults = setting.rulebooks[game.system]["rules"]
        for key, kind in game.house_rules.items():
            yield RuleInForce(
                key, kind.about, versions[key].value, defaults[key.partition(".")[2]], versions[key].entry
            )


def catalog(setting: Setting) -> Iterator[CatalogListing]:
    for game in all_games():
        for cls in game.tables:
            for _, definition, entry in setting.versions(cls.table).values():
                details = {
                    key_in_file(key): value for key, value in CONVERTER.unstructure(definition).items() if key != "name"
                }
                yield CatalogListing(cls.table, definition["name"], details, entry)
