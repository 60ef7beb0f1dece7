"""Tab completion of what a campaign calls things."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from cli.invocation.menu import part_of
from cli.invocation.workspace import Workspace
from ledger.errors import InputError, StorageError
from projections.basics.names import key_of
from projections.engine.campaign import Campaign
from projections.engine.game import Game
from projections.engine.moments import moment_of
from projections.engine.setting import Setting
from projections.mechanics.definitions import rests_of
from projections.mechanics.sites import SITE_KINDS
from projections.story.operations import operations_in
from projections.views.board import open_board
from projections.views.gm import GmView

CHARACTERS = ("NAME", "TARGET", "FROM", "TO", "ALLY")
# The catalog's tables for each word of the help that is not itself a table's name.
TABLES = {"THING": ("ability", "tech", "power", "item"), "KIND[=COUNT": ("foe",)}


def name_words(location: str | None, start: str) -> list[str]:
    """For bash, zsh and fish: words that find one character and need no quoting in any of them."""
    try:
        with Workspace(location).campaign() as campaign:
            directory = campaign.directory
    except (InputError, StorageError):
        return []
    words = [
        word for listing in directory.listings.values() for word in listing.name.split() if re.fullmatch(r"\w+", word)
    ]
    return [word for word in words if key_of(word).startswith(key_of(start)) and len(directory.fitting(word)) == 1]


def values_for(workspace: Workspace, metavar: str, typed: list[str], *, is_turn: bool = False) -> list[str]:
    """What can stand where the help says ITEM, SITE and so on, after the words typed so far."""
    kind = metavar.strip("[].")
    try:
        with workspace.campaign() as campaign:
            if kind in CHARACTERS and (board := open_board(campaign)):
                combatants = [each.name for each in board.combatants]
                return (
                    combatants if is_turn else list(dict.fromkeys([*combatants, *_in_campaign(campaign, kind, typed)]))
                )
            return list(dict.fromkeys(_in_campaign(campaign, kind, typed)))
    except (InputError, StorageError):
        return []


def _in_campaign(campaign: Campaign, kind: str, typed: list[str]) -> Iterable[str]:
    setting = campaign.setting_history.latest
    if kind in CHARACTERS:
        return [listing.name for listing in campaign.directory.listings.values()]
    if kind == "SITE":
        return [site.name for site in setting.sites()]
    if kind in ("KIND", "GAME"):
        return SITE_KINDS if kind == "KIND" else setting.systems
    if kind == "OPERATION":
        return [
            *(each.name for each in operations_in(campaign) if not each.closing),
            *_on_sheets(campaign, kind, typed),
        ]
    if kind == "KEY":
        return [rule.key for game in setting.games for rule in game.house_rules]
    own = [value for game in setting.games for value in _in_game(game, kind, setting)]
    return [*own, *_on_sheets(campaign, kind, typed)]


def _in_game(game: Game[Any], kind: str, setting: Setting) -> Iterator[str]:
    yield from {"STAT": game.stats, "REST": rests_of(game)}.get(kind, ())
    if values_for := part_of(game.ruleset, "completion", "values_for"):
        yield from values_for(kind, setting)
    for cls in game.tables:
        if cls.table.rpartition(".")[2] in TABLES.get(kind, [kind.lower()]):
            yield from (each.name for each in setting.all(cls))


def _on_sheets(campaign: Campaign, kind: str, typed: list[str]) -> Iterator[str]:
    view = GmView(campaign, moment_of(campaign, None))
    named = [listing.stream for word in typed[:1] for listing in campaign.directory.fitting(word)]
    groups = {"ITEM": "inventory", "EFFECT": "effects", "CARD": "cards"}
    for stream in view.streams() if kind == "OPERATION" else named:
        for field, value in view.fields(stream).items():
            if kind == "FIELD":
                yield field
            elif field.group.key == groups.get(kind):
                yield field.name
            elif field == kind.lower() == "operation" and value:
                yield str(value)
