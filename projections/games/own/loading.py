"""Copying a game's file into the log, for the first time or again."""

import re
from collections.abc import Iterator
from typing import cast

from ledger.codec import CONVERTER, to_json
from ledger.entry import BEGINNING
from ledger.errors import InputError
from ledger.events import Document
from ledger.events.campaign import SETTING_STREAM, GameTakenUp
from projections.campaign.changes import date_of_change, setting_and_start
from projections.games import PRINTED, system_of
from projections.games.own.character import OwnCharacter, OwnGame
from projections.games.own.proofreading import OtherOptions, read_rulebook
from projections.games.own.rulebook import Rulebook, items_of
from projections.recording.deeds import Deed, deed
from projections.recording.draft import Draft
from projections.rules.findings import Breach, Objection, Refused
from projections.story import is_stash
from projections.words.names import key_of
from projections.words.wording import listed


def load(draft: Draft, document: Document, other_options: OtherOptions) -> list[Deed]:
    book = read_rulebook(document, other_options)
    system, (setting, start) = _system_for(book.name), setting_and_start(draft)
    event = GameTakenUp(system, _as_stored(book))
    if (edition := setting.version("game", system)) is None:
        return [deed(SETTING_STREAM, event, on=start)]
    if to_json(CONVERTER.unstructure(edition.value)) == to_json(event.rulebook):
        draft.notices.append(f"{book.name} had not changed.")
        return []
    if not draft.circumstances.ruling and (losses := list(_still_in_use(draft, system, book))):
        raise Refused(losses)
    kept = {key_of(item.name) for item in book.item}
    if left := [item.name for item in setting.all(items_of(system)) if key_of(item.name) not in kept]:
        draft.notices.append(f"Not in the file, and still in the catalog: {listed(left)}.")
    is_played = edition.entry.date != BEGINNING or system in map(system_of, draft.campaign.directory.listings)
    return [deed(SETTING_STREAM, event, on=date_of_change(draft) if is_played else start)]


def _system_for(name: str) -> str:
    system = "-".join(re.findall(r"[^\W_]+", key_of(name).replace("'", "")))
    if not system or system in PRINTED:
        raise InputError(f'name: "{name}" {"is a built-in game" if system else "has no letters"}. Choose another.')
    return system


def _as_stored(book: Rulebook) -> Document:
    stored = CONVERTER.unstructure(book)
    catalog = {"item": stored.pop("item", [])}
    return {"engine": "own", **stored, "catalog": catalog}


def _still_in_use(draft: Draft, system: str, book: Rulebook) -> Iterator[Objection]:
    """On the day of the change. An entry after it that names what is gone breaks the same rule."""
    if not draft.setting.version("game", system):
        return
    game = cast(OwnGame, draft.setting.game(system))
    characters: list[OwnCharacter] = [each for each in draft.everyone(game) if each.role is game.member]
    listings = draft.campaign.directory.listings.values()
    stashes = [each.stream for each in listings if is_stash(each.stream) and system_of(each.stream) == system]
    purses = [*characters, *(draft.cursors.character_at(draft.campaign, each, draft.position()) for each in stashes)]
    holders = {
        **{
            f"the stat {stat}": [each.name for each in characters if stat in each.build.stats]
            for stat in game.book.stats
            if stat not in book.stats
        },
        **{
            f"the counter {counter}": [each.name for each in purses if each.total(counter)]
            for counter in game.book.counters
            if counter not in book.counters
        },
    }
    for what, names in holders.items():
        if names:
            message = f"The file lacks {what}, which {listed(names)} {'has' if len(names) == 1 else 'have'}."
            yield Objection(Breach("not-in-game", message, "Put it back, spelled as it was."))
