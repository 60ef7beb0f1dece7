"""Checking a catalog that a person wrote, and turning it into definitions for the log."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import attrs

from ledger.codec import CONVERTER
from ledger.errors import InputError
from ledger.events.campaign import Defined
from projections.campaign.setting import Definition, Setting
from projections.games.game import Game, all_games
from projections.rules import limits
from projections.words.names import key_of, pick

# A definition's fields say what they accept by annotation: Annotated[str, one_of(...)].
Name = Annotated[str, limits.checked_name]
Count = Annotated[int, lambda number: limits.checked_number(number, least=0)]

WANTED = {
    int: "a whole number, with no quotes",
    str: "text in quotes",
    bool: "true or false, with no quotes",
    dict: "a table such as { key = value }",
    list: "a list such as [ ... ]",
}


def one_of(options: Sequence[str], noun: str) -> Callable[[str], str]:
    return lambda text: pick(text, options, noun)


def between(least: int, most: int) -> Callable[[int], int]:
    return lambda number: limits.checked_number(number, least=least, most=most)


def key_in_file(field_name: str) -> str:
    """Python does not allow a field to be called `class`."""
    return "class" if field_name == "class_name" else field_name


def definitions_in(document: Mapping[str, Any], setting: Setting) -> list[Defined]:
    """Every mistake is reported at once, each with its table, entry and key."""
    read: dict[tuple[str, str], tuple[Game[Any], Definition]] = {}
    problems = []
    for game, cls, number, raw in _entries(document):
        try:
            definition = _read(cls, _over_rulebook(raw, cls, setting))
            if (cls.table, key_of(definition.name)) in read:
                raise InputError("it is defined twice. Keep one.")
            read[cls.table, key_of(definition.name)] = game, definition
        except InputError as error:
            name = raw.get("name") if isinstance(raw, dict) else None
            problems.append(f"{cls.table} {f'{name!r:.60}' if name else f'number {number}'}: {error}")
    if not problems:
        problems = list(_missing_references(list(read.values()), setting))
    if problems:
        raise InputError("\n".join(problems))
    return [_event(definition) for _, definition in read.values()]


def is_unchanged(event: Defined, setting: Setting) -> bool:
    cls = next(cls for game in all_games() for cls in game.tables if cls.table == event.table)
    current = setting.find(cls, event.name)
    return current is not None and _event(current) == event


def _event(definition: Definition) -> Defined:
    fields = CONVERTER.unstructure(definition)
    return Defined(definition.table, fields.pop("name"), fields)


def _entries(document: Mapping[str, Any]) -> Iterator[tuple[Game[Any], type[Definition], int, Any]]:
    tables = {cls.table: (game, cls) for game in all_games() for cls in game.tables}
    for system, section in document.items():
        for name, entries in section.items() if isinstance(section, dict) else [("", None)]:
            table = pick(f"{system}.{name}".rstrip("."), tables, "catalog table")
            if not isinstance(entries, list):
                raise InputError(f"{table}: start each entry with [[{table}]], in double brackets.")
            for number, raw in enumerate(entries, start=1):
                yield *tables[table], number, raw


def _over_rulebook(raw: Any, cls: type[Definition], setting: Setting) -> Any:
    """Redefining one of the rulebook's own keeps what the file does not mention, such as a squad's permissions."""
    system, _, table = cls.table.partition(".")
    for own in setting.rulebooks[system].get("catalog", {}).get(table, []):
        if isinstance(raw, dict) and key_of(str(raw.get("name"))) == key_of(own["name"]):
            merged = {
                key: {**own[key], **raw[key]}
                for key in own
                if isinstance(own[key], Mapping) and isinstance(raw.get(key), dict)
            }
            return CONVERTER.unstructure(own) | raw | merged | {"name": own["name"]}
    return raw


def _missing_references(read: list[tuple[Game[Any], Definition]], setting: Setting) -> Iterator[str]:
    names = {cls.table: [each.name for each in setting.all(cls)] for game in all_games() for cls in game.tables}
    for _, definition in read:
        names[definition.table].append(definition.name)
    for game, definition in read:
        try:
            game.check_references(definition, names)
        except InputError as error:
            yield f"{definition.table} {definition.name!r}: {error}"


def _read(annotation: Any, value: Any) -> Any:
    """Strictly: 2.9 is not a whole number, "false" is not false, and no key is ignored."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return arguments[1](_read(arguments[0], value))
    if origin in (Union, UnionType):
        return _read(next(each for each in arguments if each is not NoneType), value)
    shape = list if origin is tuple else dict if origin or attrs.has(annotation) else annotation
    is_right_shape = type(value) is shape
    if not is_right_shape:
        raise InputError(f"{value!r:.40} should be {WANTED[shape]}.")
    if origin is tuple:
        return tuple(_read(arguments[0], each) for each in value)
    if origin:
        return dict(_keyed(value, lambda key: _read(arguments[0], key), lambda _: arguments[1]))
    if attrs.has(annotation):
        return _read_record(annotation, value)
    if shape is str:
        return limits.checked_text(value, noun="text")
    return limits.checked_number(value) if shape is int else value


def _read_record(cls: Any, table: dict[str, Any]) -> Any:
    fields = {key_in_file(field.name): field for field in attrs.fields(cls)}
    given = dict(_keyed(table, lambda key: pick(re.sub("[- ]", "_", key), fields, "key"), lambda key: fields[key].type))
    for key, field in fields.items():
        if field.default is attrs.NOTHING and key not in given:
            raise InputError(f"the key {key} is missing.")
    return cls(**{fields[key].name: value for key, value in given.items()})


def _keyed(
    table: dict[str, Any], read_key: Callable[[str], str], type_of: Callable[[str], Any]
) -> Iterator[tuple[str, Any]]:
    seen = set()
    for written, value in table.items():
        key = read_key(written)
        if key in seen:
            raise InputError(f"the key {key} is given twice.")
        seen.add(key)
        try:
            yield key, _read(type_of(key), value)
        except InputError as error:
            raise InputError(f"{key}: {error}") from None
