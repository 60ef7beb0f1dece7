"""Checking a catalog that a person wrote, and turning it into definitions for the log."""

from collections.abc import Iterator, Mapping
from typing import Any

from ledger.codec import CONVERTER
from ledger.errors import InputError
from ledger.events import Document
from ledger.events.campaign import SETTING_STREAM, Defined
from projections.basics import limits
from projections.basics.advice import Command, unfilled
from projections.basics.names import key_of, pick
from projections.basics.strict import key_in_file, read_strictly
from projections.basics.wording import counted, listed
from projections.engine.commands import LoadCatalog
from projections.engine.deeds import Decision, Deed, Notice, deed
from projections.engine.game import Definition, Game
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.setting import Setting
from projections.engine.situation import Situation
from projections.mechanics.definitions import Listed
from projections.mechanics.proofreading import Catalog, require_sound


def load(situation: Situation, command: LoadCatalog) -> Decision:
    setting, start = situation.setting_and_start
    definitions, deeds = _definitions_in(command.document, setting), list[Deed]()
    for definition in definitions:
        if (old := setting.find(type(definition), definition.name)) != definition:
            yield from _keys_lost(old, definition)
            current = setting.last_change(definition.table, key_of(definition.name))
            is_new = current is None or not isinstance(current.entry.event, Defined)
            deeds.append(deed(SETTING_STREAM, _event(definition), on=start if is_new else situation.date_of_change))
    if unchanged := len(definitions) - len(deeds):
        yield Notice(f"{counted(unchanged, 'definition')} had not changed.")
    if not definitions:
        yield Notice("The file defines nothing.")
    yield from deeds


def _keys_lost(old: Definition | None, new: Definition) -> Iterator[Notice]:
    """A GM who wants a new price may write only that, and expect the rest to stay."""
    kept = CONVERTER.unstructure(new)
    if lost := [key_in_file(key) for key in (CONVERTER.unstructure(old) if old else ()) if key not in kept]:
        yield Notice(f"{new.name} no longer has {listed(lost)}, since a definition replaces the whole of the old one.")


def _definitions_in(document: Document, setting: Setting) -> list[Definition]:
    """Every mistake is reported at once, each with its table, entry and key."""
    read: dict[tuple[str, str], tuple[Game[Any], Definition]] = {}
    problems = []
    for game, cls, number, raw in _entries(document, setting):
        try:
            definition = read_strictly(cls, _over_rulebook(raw, cls, setting))
            definition = definition.as_stored_in(game) if isinstance(definition, Listed) else definition
            if (cls.table, key_of(definition.name)) in read:
                raise InputError("it is defined twice. Keep one.")
            read[cls.table, key_of(definition.name)] = game, definition
        except InputError as error:
            name = raw.get("name") if isinstance(raw, dict) else None
            problems.append(f"{cls.table} {f'{name!r:.60}' if name else f'number {number}'}: {error.text}")
    if not problems:
        problems = list(_missing_references(list(read.values()), setting))
    if problems:
        raise InputError("\n".join(problems))
    return [definition for _, definition in read.values()]


def checked_definition(raw: object, cls: type[Definition], game: Game[Any], setting: Setting) -> Definition:
    """Checks a definition that is used once and does not join the catalog."""
    definition = read_strictly(cls, raw)
    require_sound(definition, game, _names_in(setting))
    return definition


def _event(definition: Definition) -> Defined:
    fields = CONVERTER.unstructure(definition)
    return Defined(definition.table, fields.pop("name"), fields)


def _entries(document: Document, setting: Setting) -> Iterator[tuple[Game[Any], type[Definition], int, object]]:
    tables = {cls.table: (game, cls) for game in setting.games for cls in game.tables}
    for system, section in document.items():
        for name, entries in section.items() if isinstance(section, dict) else [("", None)]:
            table = pick(f"{system}.{name}".rstrip("."), tables, "catalog table")
            if not isinstance(entries, list):
                raise InputError(f"{table}: start each entry with [[{table}]], in double brackets.")
            limits.checked_number(len(entries), f"number of entries under {table}", 0, limits.CATALOG_ENTRIES)
            for number, raw in enumerate(entries, start=1):
                yield *tables[table], number, raw


def _over_rulebook(raw: object, cls: type[Definition], setting: Setting) -> object:
    """A definition that replaces one from the rulebook keeps the keys that it leaves out, such as permissions."""
    system, _, table = cls.table.partition(".")
    for own in setting.rulebook(system).get("catalog", {}).get(table, []):
        if isinstance(raw, dict) and key_of(str(raw.get("name"))) == key_of(own["name"]):
            merged = {
                key: {**own[key], **raw[key]}
                for key in own
                if isinstance(own[key], Mapping) and isinstance(raw.get(key), dict)
            }
            return CONVERTER.unstructure(own) | raw | merged | {"name": own["name"]}
    return raw


def _names_in(setting: Setting) -> Catalog:
    return {cls.table: [each.name for each in setting.all(cls)] for game in setting.games for cls in game.tables}


def _missing_references(read: list[tuple[Game[Any], Definition]], setting: Setting) -> Iterator[str]:
    names = _names_in(setting)
    for _, definition in read:
        names[definition.table].append(definition.name)
    for game, definition in read:
        try:
            require_sound(definition, game, names)
        except InputError as error:
            yield f"{definition.table} {definition.name!r}: {error.text}"


def _defined(event: Defined) -> str:
    return f"defined the {event.table.partition('.')[2]} {event.name}"


def _command(event: Defined, deed: Recalled) -> Command:
    return LoadCatalog(unfilled("FILE"))


SUBJECT = Subject(events=[Defined], handlers=[load], sentences=[_defined], commands=[_command])
