"""Copying a game's file into the log, for the first time or again."""

import re

from ledger.codec import CONVERTER, to_json
from ledger.entry import BEGINNING
from ledger.errors import InputError
from ledger.events import Document
from ledger.events.campaign import SETTING_STREAM, GameTakenUp
from projections.basics.names import key_of
from projections.basics.wording import listed
from projections.engine.commands import LoadGame
from projections.engine.deeds import Decision, Notice, deed
from projections.engine.registry import Games, Subject
from projections.engine.situation import Situation
from projections.engine.streams import system_of
from projections.games.own.news import news_of
from projections.games.own.proofreading import read_rulebook
from projections.games.own.rulebook import Rulebook, items_of


def load(situation: Situation, command: LoadGame) -> Decision:
    book = read_rulebook(command.document, command.reserved)
    system, (setting, start) = _system_for(book.name, situation.campaign.registry.games), situation.setting_and_start
    event = GameTakenUp(system, _as_stored(book))
    if (edition := setting.last_change("game", system)) is None:
        yield deed(SETTING_STREAM, event, on=start)
        return
    if to_json(CONVERTER.unstructure(edition.value)) == to_json(event.rulebook):
        yield Notice(f"{book.name} had not changed.")
        return
    kept = {key_of(item.name) for item in book.item}
    if left := [item.name for item in setting.all(items_of(system)) if key_of(item.name) not in kept]:
        yield Notice(f"Not in the file, and still in the catalog: {listed(left)}.")
    is_played = edition.entry.date != BEGINNING or system in map(system_of, situation.campaign.directory.listings)
    yield deed(SETTING_STREAM, event, on=situation.date_of_change if is_played else start)


def _system_for(name: str, games: Games) -> str:
    system = "-".join(re.findall(r"[^\W_]+", key_of(name).replace("'", "")))
    if not system or system in games.printed:
        raise InputError(f'name: "{name}" {"is a built-in game" if system else "has no letters"}. Choose another.')
    return system


def _as_stored(book: Rulebook) -> Document:
    stored = CONVERTER.unstructure(book)
    catalog = {"item": stored.pop("item", [])}
    return {"engine": "own", **stored, "catalog": catalog}


SUBJECT = Subject(handlers=[load], aftermaths=[news_of])
