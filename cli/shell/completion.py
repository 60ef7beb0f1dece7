"""Tab completion of what a campaign calls things."""

import re
from collections.abc import Iterable, Iterator

from cli.invocation.workspace import Workspace
from ledger.errors import InputError, StorageError
from projections.campaign.campaign import Campaign
from projections.campaign.changes import SITE_KINDS
from projections.games.academy.vocabulary import ELEMENTS, SPECIES, STATS, rulebook
from projections.games.game import all_games
from projections.views.vantage import Vantage, moment_of
from projections.words.names import key_of

FIXED = {"STAT": STATS, "SPECIES": SPECIES, "ELEMENT": ELEMENTS, "KIND": SITE_KINDS}
CHARACTERS = ("NAME", "TARGET", "FROM", "TO")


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


def values_for(workspace: Workspace, metavar: str, typed: list[str]) -> list[str]:
    """What can stand where the help says ITEM, SITE and so on, after the words typed so far."""
    kind = metavar.strip("[].")
    try:
        with workspace.campaign() as campaign:
            return list(dict.fromkeys(FIXED.get(kind) or _in_campaign(campaign, kind, typed)))
    except (InputError, StorageError):
        return []


def _in_campaign(campaign: Campaign, kind: str, typed: list[str]) -> Iterable[str]:
    setting = campaign.setting_history.latest
    if kind in CHARACTERS:
        return [listing.name for listing in campaign.directory.listings.values()]
    if kind == "SITE":
        return [site.name for site in setting.sites()]
    if kind == "SQUAD":
        return list(rulebook(setting)["squads"])
    if kind == "KEY":
        return setting.versions("rule")
    tables = [cls for game in all_games() for cls in game.tables if cls.table.endswith(f".{kind.lower()}")]
    return [*(each.name for cls in tables for each in setting.all(cls)), *_on_sheets(campaign, kind, typed)]


def _on_sheets(campaign: Campaign, kind: str, typed: list[str]) -> Iterator[str]:
    vantage = Vantage(campaign, moment_of(campaign, None))
    named = [listing.stream for word in typed[:1] for listing in campaign.directory.fitting(word)]
    group = {"ITEM": "inventory", "EFFECT": "effects", "CARD": "cards"}.get(kind)
    for stream in vantage.streams() if kind == "OPERATION" else named:
        for field, value in vantage.fields(stream).items():
            prefix, _, name = field.partition(".")
            if kind == "FIELD":
                yield field
            elif prefix == group:
                yield name.rpartition(".")[0] if kind == "CARD" else name
            elif field == kind.lower() == "operation" and value:
                yield value
