"""Fields: the named facts about a character that a history follows and `explain` accounts for."""

from collections.abc import Mapping
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple, Self


class Manner(IntEnum):
    """How a change of a field is told."""

    # As the old value and the new.
    FIGURE = auto()
    # Like FIGURE, and a missing value is 0.
    COUNT = auto()
    # Like FIGURE, and it is also told when the character is new.
    HEADLINE = auto()
    # Like FIGURE, but nothing is said when it goes.
    PASSING = auto()
    # Only its coming and going are told.
    PRESENCE = auto()
    # Each value is told as it comes and goes, as in "at Keep" and "left Keep".
    PLACE = auto()
    # One of several fields that come and go together, such as the numbers on a card.
    PART = auto()


class Group(NamedTuple):
    """Fields of one sort. In its phrases, braces stand for a field's name or, for a place, its value."""

    key: str = ""
    manner: Manner = Manner.FIGURE
    label: str = "{}"
    comes: str = ""
    goes: str = ""
    # Every character of the game has the same fields in this group.
    is_fixed: bool = False
    # A roster shows all the group's fields in one cell.
    is_summed_up: bool = False
    # For PART: the part that always has a value, and so shows whether the whole is there.
    always: str = ""

    def field(self, name: str, part: str = "") -> "Field":
        return _field(self, name, part)


PLAIN = Group(is_fixed=True)
HEADLINE = Group(manner=Manner.HEADLINE, is_fixed=True)


class Field(str):
    """A field's key, in the dotted form that GMs type and JSON shows."""

    group: Group
    name: str
    # Tells apart the fields of one thing, such as a card's attack and its damage.
    part: str
    label: str

    def __new__(cls, name: str, group: Group = PLAIN, *, label: str = "", part: str = "") -> Self:
        field = super().__new__(cls, ".".join(filter(None, [group.key, name, part])))
        field.group, field.name, field.part = group, name, part
        words = group.label.format(name) if group.key else name.replace("_", " ")
        field.label = label or f"{words} {part.replace('_', ' ')}".rstrip()
        return field


@cache
def _field(group: Group, name: str, part: str) -> Field:
    return Field(name, group, part=part)


@cache
def counter_field(counter: str, label: str = "") -> Field:
    return Field(counter.lower(), HEADLINE, label=label or counter)


Value = int | str | None
Fields = Mapping[Field, Value]

NAME, STATUS, PLAYER = map(PLAIN.field, ("name", "status", "player"))
LEVEL = HEADLINE.field("level")
# Views look for this field to show a character's progress. A game need not have it.
XP = counter_field("XP")
OPERATION = Field("operation", Group(manner=Manner.PLACE, comes="on {}", goes="back from {}", is_fixed=True))
SITE = Field("site", Group(manner=Manner.PLACE, comes="at {}", goes="left {}", is_fixed=True))

CURRENT = Group("current", label="current {}", is_fixed=True)
INVENTORY = Group("inventory", Manner.COUNT)
CHARGES = Group("charges", Manner.PASSING, "{} charges")
ABILITIES = Group("abilities", Manner.PRESENCE, comes="knows {}", goes="no longer knows {}")
CLASSES = Group("classes", Manner.COUNT, is_summed_up=True)
EQUIPPED = Group("equipped", Manner.PRESENCE, comes="{} equipped", goes="{} unequipped")
EFFECTS = Group("effects", Manner.PRESENCE, comes="under {}", goes="no longer under {}")
