"""Things that can be carried."""

from typing import NamedTuple, Protocol

from projections.engine.setting import Definition


class Goods(Definition, Protocol):
    """What any game's catalog says of an item."""

    @property
    def price(self) -> int | None: ...
    @property
    def slots(self) -> tuple[str, ...]: ...


class Holding(NamedTuple):
    name: str
    quantity: int


class Worn(NamedTuple):
    name: str
    entry: int
