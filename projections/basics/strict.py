"""Reading a TOML table into a typed record, strictly: no value is converted and no key is ignored."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from types import UnionType
from typing import Annotated, Any, TypeVar, get_args, get_origin

import attrs
from cattrs import BaseValidationError, Converter
from cattrs.gen import make_dict_structure_fn

from ledger.errors import InputError
from projections.basics import limits
from projections.basics.names import match, pick
from projections.basics.wording import listed

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

WANTED = {
    int: "a whole number, with no quotes",
    float: "a fraction",
    str: "text in quotes",
    bool: "true or false, with no quotes",
    dict: "a table such as { key = value }",
    list: "a list such as [ ... ]",
}

STRICT = Converter()


# A field says what it accepts with one of these, as in Annotated[str, one_of(...)].
Name = Annotated[str, limits.checked_name]
Count = Annotated[int, lambda number: limits.checked_number(number, least=0)]


def one_of(options: Sequence[str], noun: str) -> Callable[[str], str]:
    return lambda text: pick(text, options, noun)


def between(least: int, most: int) -> Callable[[int], int]:
    return lambda number: limits.checked_number(number, least=least, most=most)


def text_or_number(value: object) -> str:
    """For dice and formulas, either of which may be a bare number."""
    if type(value) not in (str, int):
        raise InputError(f"{value!r:.40} should be a whole number, or text in quotes.")
    return str(value)


def key_in_file(field_name: str) -> str:
    """The key for a field. It is `class` in a file, which Python does not allow as a name."""
    return "class" if field_name in ("class_name", "class_") else field_name


@contextmanager
def mistakes_under(key: str) -> Iterator[None]:
    """Starts the message of any InputError with the key that it is about."""
    try:
        yield
    except InputError as error:
        raise error.at(key) from None


def read_strictly(cls: type[T], table: object) -> T:
    try:
        return STRICT.structure(table, cls)
    except BaseValidationError as mistakes:
        raise InputError(" ".join(_described(mistakes))) from None


def _described(mistake: Exception) -> Iterator[str]:
    """Each mistake's message, after the keys that lead to it."""
    keys = [key_in_file(note.name) for note in getattr(mistake, "__notes__", ()) if hasattr(note, "name")]
    if not isinstance(mistake, BaseValidationError | InputError):
        raise mistake
    inner = [mistake.text] if isinstance(mistake, InputError) else chain(*map(_described, mistake.exceptions))
    return (": ".join([*keys, text]) for text in inner)


def shaped(value: object, *shapes: type) -> Any:
    if type(value) not in shapes:
        raise InputError(f"{value!r:.40} should be {', or '.join(WANTED[shape] for shape in shapes)}.")
    return value


def _is_a(origin: object) -> Callable[[object], bool]:
    return lambda annotation: get_origin(annotation) is origin


STRICT.register_structure_hook(bool, lambda value, _: shaped(value, bool))
STRICT.register_structure_hook(int, lambda value, _: limits.checked_number(shaped(value, int)))
STRICT.register_structure_hook(str, lambda value, _: limits.checked_text(shaped(value, str), noun="text"))


@STRICT.register_structure_hook_factory(_is_a(Annotated))
def _refined(cls: type) -> Hook:
    """Where the type is a union, the refining function alone decides what may be written."""
    base, refine = get_args(cls)
    return lambda value, _: refine(value if get_origin(base) is UnionType else STRICT.structure(value, base))


@STRICT.register_structure_hook_factory(_is_a(tuple))
def _list(cls: type) -> Hook:
    def structure_one(number: int, value: object) -> object:
        try:
            return read_strictly(get_args(cls)[0], value)
        except InputError as error:
            if not isinstance(value, dict):
                raise
            raise error.at(f"{value['name']!r:.60}" if "name" in value else f"number {number}") from None

    def structure(value: object, _: type) -> tuple[object, ...]:
        if isinstance(value, dict) and attrs.has(get_args(cls)[0]):
            raise InputError("it is a list, so start each entry with its heading in double brackets.")
        return tuple(structure_one(number, each) for number, each in enumerate(shaped(value, list), 1))

    return structure


@STRICT.register_structure_hook_factory(_is_a(Mapping))
def _table(cls: type) -> Hook:
    key_type, value_type = get_args(cls)

    def structure_one(key: str, value: object) -> object:
        with mistakes_under(key):
            return read_strictly(value_type, value)

    return lambda table, _: {
        key: structure_one(key, value) for key, value in _keyed(table, partial(read_strictly, key_type)).items()
    }


@STRICT.register_structure_hook_factory(attrs.has)
def _record(cls: type) -> Hook:
    fields = {key_in_file(each.name): each for each in attrs.fields(cls)}
    structure: Hook = make_dict_structure_fn(cls, STRICT)

    def read_key(written: str) -> str:
        key = re.sub("[- ]", "_", written)
        if not match(key, fields) and (homes := [name for name, each in fields.items() if _has_key(each.type, key)]):
            caveat = getattr(cls, "caveats", {}).get(homes[0], "")
            raise InputError(
                f"{written}: it goes under {listed(homes, 'or')}, as in {homes[0]} = {{ {key} = ... }}.{caveat}"
            )
        return pick(key, fields, "key")

    def structure_record(table: object, _: object) -> object:
        if isinstance(table, str) and getattr(cls, "may_be_only_named", False):
            table = {"name": table}
        given = _keyed(table, read_key)
        if missing := [key for key, each in fields.items() if each.default is attrs.NOTHING and key not in given]:
            raise InputError(f"the key {missing[0]} is missing.")
        return structure({fields[key].name: value for key, value in given.items()}, cls)

    return structure_record


def _has_key(cls: Any, key: str) -> bool:
    """Whether the type is a table that has this key. False for a table that takes any key."""
    if attrs.has(cls):
        return bool(match(key, (key_in_file(each.name) for each in attrs.fields(cls))))
    if get_origin(cls) is not Mapping:
        return get_origin(cls) in (Annotated, UnionType) and _has_key(get_args(cls)[0], key)
    if (key_type := get_args(cls)[0]) in (str, Name):
        return False
    try:
        return bool(read_strictly(key_type, key))
    except InputError:
        return False


def _keyed(table: object, read_key: Callable[[str], str]) -> dict[str, object]:
    """The table with its keys in their proper spelling. A key that is given twice is refused."""
    keyed = {}
    for written, value in shaped(table, dict).items():
        if (key := read_key(written)) in keyed:
            raise InputError(f"the key {key} is given twice.")
        keyed[key] = value
    return keyed
