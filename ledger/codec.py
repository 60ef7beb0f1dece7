"""Events to JSON text and back."""

import json
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import cache, lru_cache
from operator import attrgetter
from types import MappingProxyType
from typing import Any, get_args, get_origin

from cattrs import Converter

from ledger.entry import UNMARKED, Marks
from ledger.errors import StorageError
from ledger.events import FORMAT, Document, Event, Upcast
from ledger.events.campaign import RuleValue

CONVERTER = Converter(omit_if_default=True, detailed_validation=False)
CONVERTER.register_unstructure_hook(date, date.isoformat)
CONVERTER.register_structure_hook(date, lambda text, _: date.fromisoformat(text))
SCALARS = (RuleValue, str | None, int | None, int | str | None)
# By a predicate, since a converter's copy loses a hook that is registered for a union itself.
CONVERTER.register_structure_hook_func(SCALARS.__contains__, lambda value, _: value)


def read_only(value: Any) -> Any:
    if isinstance(value, dict):
        return MappingProxyType({key: read_only(each) for key, each in value.items()})
    return tuple(map(read_only, value)) if isinstance(value, list) else value


def is_mapping(annotation: Any) -> bool:
    return get_origin(annotation) is Mapping


@CONVERTER.register_structure_hook_factory(is_mapping)
def _read_only_mapping(cls: Any, converter: Converter) -> Callable[[Any, Any], Any]:
    """Decoded events are cached and shared, even between campaigns, so nothing in one can be changed."""
    if cls == Document:
        return lambda value, _: read_only(dict(value))
    structure = converter.get_structure_hook(held := get_args(cls)[1])
    return lambda value, _: MappingProxyType({key: structure(each, held) for key, each in value.items()})


to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_parse = json.JSONDecoder().raw_decode


def encode(event: Event) -> str:
    return to_json(CONVERTER.unstructure(event))


class Codec:
    """Reads the kinds of event that it is given, in any format up to this release's."""

    def __init__(self, events: Iterable[type[Event]], upcasts: Iterable[Upcast]) -> None:
        self.classes: dict[str, type[Event]] = {}
        for cls in events:
            if self.classes.setdefault(cls.kind, cls) is not cls:
                raise TypeError(f"{cls} and {self.classes[cls.kind]} are both stored as {cls.kind}")
        self.upcasts = sorted(upcasts, key=attrgetter("format"))
        # Events are frozen, so equal payloads, such as the shares of one award, can be one object.
        self.decode = lru_cache(maxsize=2**14)(self._decode)
        self._reader = cache(self._make_reader)

    def readable_class(self, kind: str, format: int) -> type[Event]:
        if kind not in self.classes or format > FORMAT:
            raise StorageError(
                f"The campaign holds an entry that this release does not know ({kind!r}, version {format}). "
                "Nothing was changed. Upgrade campaign-ledger to open it."
            )
        return self.classes[kind]

    def _decode(self, kind: str, format: int, payload: str) -> Event:
        cls, structure, upcasts = self._reader(kind, format)
        fields = _parse(payload)[0]
        for upcast in upcasts:
            fields = upcast.step(fields)
        return structure(fields, cls)

    def _make_reader(self, kind: str, format: int) -> tuple[type[Event], Callable[..., Event], list[Upcast]]:
        cls = self.readable_class(kind, format)
        upcasts = [each for each in self.upcasts if kind in each.kinds and format <= each.format]
        return cls, CONVERTER.get_structure_hook(cls), upcasts


def encode_marks(marks: Marks) -> str | None:
    return None if marks is UNMARKED or marks == UNMARKED else to_json(CONVERTER.unstructure(marks))


# Cached, so that the entries of one day share one date object.
read_day = lru_cache(maxsize=2**12)(date.fromisoformat)


@lru_cache(maxsize=2**10)
def decode_marks(text: str | None) -> Marks:
    if not text:
        return UNMARKED
    # Each deed of several entries has its own, so a long stream holds thousands.
    if (number := text.removeprefix('{"bundle":').removesuffix("}")).isdecimal():
        return Marks(bundle=int(number))
    return CONVERTER.structure(_parse(text)[0], Marks)
