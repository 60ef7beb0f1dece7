"""What a recap is made of: beats, and the lines that they are told from."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from ledger.entry import Entry
from ledger.events import Event
from projections.basics.fields import CURRENT
from projections.views.lines import Changes

SECRET_NOTE = "Secret"


class Voice(StrEnum):
    # In our words.
    DEED = "deed"
    # As the GM wrote it.
    NOTE = "note"
    # A move of the story's clock.
    DATE = "date"
    # The start of a fight's round.
    ROUND = "round"


class Remark(NamedTuple):
    # "Ruling", "GM note", or nothing for an ordinary note.
    label: str
    text: str

    def __str__(self) -> str:
        return f"{self.label}: {self.text}" if self.label else self.text


class Beat(NamedTuple):
    """One thing that happened. It reads as its label, its names and its phrase, which may run to several sentences."""

    names: Sequence[str]
    phrase: str
    remarks: Sequence[Remark] = ()
    voice: Voice = Voice.DEED
    # Such as "Objective done".
    label: str = ""
    # Of a fight.
    turns: Sequence["Beat"] = ()

    @property
    def text(self) -> str:
        """The phrase, with the full stop that our own words need."""
        return ended(self.phrase) if self.voice is Voice.DEED else self.phrase


class Happening(NamedTuple):
    """An entry in words, told of its character by the name that they had then."""

    entry: Entry
    # Empty for what is no character's.
    name: str
    phrase: str
    working: str | None
    changes: Changes
    # The pool at 0 of which its character is down.
    health: str | None = None
    # Of a note that was still secret when its session ended.
    is_revealed_later: bool = False

    @property
    def event(self) -> Event:
        return self.entry.event

    @property
    def remarks(self) -> tuple[Remark, ...]:
        texts = {"": self.entry.note, "Ruling": self.entry.ruling, "GM note": self.entry.gm_note}
        return tuple(Remark(label, text) for label, text in texts.items() if text and text.strip())

    @property
    def is_blow(self) -> bool:
        """Whether it is an attack that was made or taken."""
        return hasattr(self.event, "opponent")

    @property
    def is_use(self) -> bool:
        """Of an ability or an item. What it did to each target is in the same deed."""
        return hasattr(self.event, "targets")

    @property
    def hit_points(self) -> int | None:
        """The HP that its character has afterwards. None if they did not change."""
        change = self.changes.get(CURRENT.field(self.health or ""))
        return change.after if change else None


def remarks_on(happenings: Iterable[Happening]) -> tuple[Remark, ...]:
    """Each once, although every entry of a command carries it."""
    return tuple(dict.fromkeys(remark for each in happenings for remark in each.remarks))


def ended(phrase: str) -> str:
    return phrase if phrase.endswith((".", "!", "?")) else f"{phrase}."


def in_a_row(clauses: Sequence[str]) -> str:
    """Joins what one subject did. If a clause has commas of its own, semicolons go between them."""
    *first, last = clauses
    if not first:
        return last
    if any(", " in each for each in clauses) and first[1:]:
        return f"{'; '.join(first)}; and {last}"
    is_plain = not first[1:] and not any(" and " in each or ", " in each for each in clauses)
    return f"{', '.join(first)}{'' if is_plain else ','} and {last}"


def repeated(phrase: str, times: int) -> str:
    return phrase if times == 1 else f"{phrase} twice" if times == 2 else f"{phrase} {times:,} times"
