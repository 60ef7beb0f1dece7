"""Typed records as the plain data of a JSON answer."""

from collections.abc import Mapping
from typing import Any

import attrs


def document(value: Any) -> Any:
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: document(each) for key, each in value.items()}
    return [document(each) for each in value] if isinstance(value, list | tuple) else value
