"""Copying a game's file into the log, for the first time or again."""

import re

from ledger.codec import CONVERTER, to_json
from ledger.entry import BEGINNING
from ledger.errors import InputError
from ledger.events import Document
from ledger.events.campaign import SETTING_STREAM, GameTakenUp
from projections.basics.names import key_of
from projections.basics.strict import key_in_file
from projections.basics.wording import listed
from projections.engine.commands import LoadGame
from projections.engine.deeds import Decision, Notice, deed
from projections.engine.registry import Games, Ruleset, Subject
from projections.engine.situation import Situation
from projections.engine.streams import system_of
from projections.games.own import blows, conditions, fights, foes, joining, levels
from projections.games.own.definitions import Tables
from projections.games.own.game import game_of
from projections.games.own.news import notices_of_loading
from projections.games.own.proofreading import (
    not_in_the_file,
    proofread,
    read_rulebook,
    warnings_about_traits,
    warnings_about_turns,
)
from projections.games.own.rulebook import ENGINE, Rulebook


def load(situation: Situation, command: LoadGame) -> Decision:
    book = read_rulebook(command.document, command.reserved)
    system, (setting, start) = _system_for(book.name, situation.campaign.registry.games), situation.setting_and_start
    book = proofread(game_of(system, book), setting)
    event = GameTakenUp(system, _as_stored(book))
    yield from map(Notice, [*warnings_about_turns(book), *warnings_about_traits(book)])
    if (edition := setting.last_change("game", system)) is None:
        yield deed(SETTING_STREAM, event, on=start)
        return
    if to_json(_as_stored(_as_written(edition.value))) == to_json(event.rulebook):
        yield Notice(f"{book.name} had not changed.")
        return
    if left := [each.name for each in not_in_the_file(system, book, setting)]:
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
    catalog = {key_in_file(key): stored.pop(key) for key in Tables._fields if key in stored}
    return {"engine": ENGINE, **stored, "catalog": catalog}


def _as_written(stored: Document) -> Rulebook:
    catalog = {key: stored["catalog"].get(key_in_file(key), ()) for key in Tables._fields}
    return CONVERTER.structure({**stored, **catalog}, Rulebook)


RULESET = Ruleset(
    name=ENGINE,
    build=lambda system, stored: game_of(system, CONVERTER.structure(stored, Rulebook), stored["catalog"]),
    subjects=[
        Subject(handlers=[load], aftermaths=[notices_of_loading]),
        blows.SUBJECT,
        conditions.SUBJECT,
        fights.SUBJECT,
        foes.SUBJECT,
        joining.SUBJECT,
        levels.SUBJECT,
    ],
)
