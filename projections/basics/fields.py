"""Fields: the named facts about a character that a history follows and `explain` accounts for."""

from collections.abc import Mapping
from enum import IntEnum, auto
from functools import cache
from typing import NamedTuple, Self


class Manner(IntEnum):
    """How a change of a field is told."""

    # From one value to another.
    FIGURE = auto()
    # The same, and having none is 0.
    COUNT = auto()
    # The same, but it is also worth telling when the character is new.
    HEADLINE = auto()
    # The same, and not worth a word when it goes.
    PASSING = auto()
    # It is there or it is not.
    PRESENCE = auto()
    # Its value comes and goes, as being at a site does.
    PLACE = auto()
    # One of several that come and go together.
    PART = auto()


class Group(NamedTuple):
    """Fields of one sort. In its phrases, braces stand for a field's name or, for a place, its value."""

    key: str = ""
    manner: Manner = Manner.FIGURE
    label: str = "{}"
    comes: str = ""
    goes: str = ""
    # Every character of the game has the same fields of it.
    is_fixed: bool = False
    # A list of characters gives all of its fields in one cell.
    is_summed_up: bool = False
    # The part that has a value for as long as the whole is there.
    always: str = ""

    def field(self, name: str, part: str = "") -> "Field":
        return _field(self, name, part)


PLAIN = Group(is_fixed=True)
HEADLINE = Group(manner=Manner.HEADLINE, is_fixed=True)


class Field(str):
    """As text it is the dotted key that GMs type and JSON shows."""

    group: Group
    name: str
    # For one of several about the same thing, such as a card's attack.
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
# Whoever shows a character's progress looks for this, which a game need not have.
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
