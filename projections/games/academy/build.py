"""Everything about a cadet that their values follow from."""

from collections.abc import Mapping
from typing import NamedTuple

from projections.basics.names import key_of


class Training(NamedTuple):
    stat: str
    # The level that gave the Class Credit. None if a ruling waived it.
    credit: int | None
    entry: int


class Build(NamedTuple):
    squad: str = ""
    species: str = "human"
    level: int = 1
    points: Mapping[str, int] = {}
    training: tuple[Training, ...] = ()
    classes: Mapping[str, int] = {}
    points_entry: int | None = None
    species_entry: int | None = None

    def levels_in(self, class_name: str) -> int:
        return sum(levels for name, levels in self.classes.items() if key_of(name) == key_of(class_name))
