"""Copying a game's file into the log, for the first time or again."""

import re

from ledger.codec import CONVERTER, to_json
from ledger.entry import BEGINNING
from ledger.errors import InputError
from ledger.events import Document
from ledger.events.campaign import SETTING_STREAM, GameTakenUp
from projections.basics.names import key_of
from projections.basics.wording import listed
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.games import PRINTED, system_of
from projections.games.own.proofreading import OtherOptions, read_rulebook
from projections.games.own.rulebook import Rulebook, items_of
from projections.mechanics.effective_dates import date_of_change, setting_and_start


def load(draft: Draft, document: Document, other_options: OtherOptions) -> list[Deed]:
    book = read_rulebook(document, other_options)
    system, (setting, start) = _system_for(book.name), setting_and_start(draft)
    event = GameTakenUp(system, _as_stored(book))
    if (edition := setting.last_change("game", system)) is None:
        return [deed(SETTING_STREAM, event, on=start)]
    if to_json(CONVERTER.unstructure(edition.value)) == to_json(event.rulebook):
        draft.notices.append(f"{book.name} had not changed.")
        return []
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
