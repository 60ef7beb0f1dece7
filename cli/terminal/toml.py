"""Plain data as TOML, in the shape of a catalog file."""

import json
import re
from collections.abc import Iterator, Mapping


def toml_entry(table: str, entry: Mapping[str, object]) -> Iterator[str]:
    yield f"[[{'.'.join(map(_key, table.split('.')))}]]"
    yield from _pairs(entry)


def _pairs(table: Mapping[str, object]) -> Iterator[str]:
    return (f"{_key(key)} = {_value(value)}" for key, value in table.items() if value is not None)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: object) -> str:
    """JSON writes text, numbers and truth as TOML does."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(_pairs(value))} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value, value))}]"
    return json.dumps(value, ensure_ascii=False)
