"""The kinds of table, and the headers that their columns go by."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from attrs import field, frozen

from cli.readers.header_words import (
    DATE_FORMAT,
    FOR_THE_GM,
    PAYMENTS,
    QUALIFIER,
    coins_in,
    plain,
    says,
    without_sign,
    words_in,
)
from ledger.errors import Words
from projections.application.tables.loot import MONEY

AWARDS, LOOT, GRID = "awards", "loot", "grid"
ANY_TABLE = ("date", "time", "note", "gm-note")

SYNONYMS = {
    "name": "character, pc, who, character name, full name",
    "date": "day, when, on, enrolled, enrolled on, enrollment date, joined, session date, award date",
    "time": "time of day",
    "note": "notes, reason, comment, comments, description, why, for, memo",
    "gm-note": "gm notes, secret, secret note, secret notes",
    "xp": "exp, experience, experience points",
    "player": "played by, player name",
    "level": "lvl, lv",
}
STAND_INS = {"date": "date played, played on, play date, game date, date time, timestamp"}
# The plurals of these headers mean something else, as Days and Times do.
NO_PLURAL = ("day", "time", "when", "for")

# A header means the same with one of these after it in brackets.
HARMLESS = ("", "optional", "required", "points", "pts", "public")


class Heading(NamedTuple):
    """One header, as a kind of table reads it."""

    # The `plain` form of the header, or of the known header inside it.
    name: str
    # False if it says more than the known header, such as "Gold (party)".
    is_whole: bool


@frozen(kw_only=True, slots=False)
class Shape:
    contents: str
    required: Sequence[str] = ()
    optional: Sequence[str] = ()
    # The fields that identify this kind of table. A roster needs two of them, and any other table one.
    telling: Sequence[str] = ()
    is_roster: bool = False
    # The fields that are running totals. Several columns may add up to one.
    amounts: Sequence[str] = ()
    # The amount that a header such as Cash most likely means.
    money: str | None = None
    # What each amount that is a coin is worth.
    coins: Mapping[str, int] = field(factory=dict)
    # The amounts that belong only to games with no characters yet.
    unplayed: Sequence[str] = ()
    # Fields of free text, where a dash or N/A is kept and not read as an empty cell.
    texts: Sequence[str] = ()
    # Other headers for a field, with commas between them.
    synonyms: Mapping[str, str] = field(factory=dict)
    # Weaker synonyms, the likeliest first. They count only if no other column is that field.
    stand_ins: Mapping[str, str] = field(factory=dict)
    # Tells the GM which columns are needed, if no header is recognised. An import has its own message.
    needs: Words = ()
    reworded: Callable[[str], str] = str

    @cached_property
    def fields(self) -> list[str]:
        return list(dict.fromkeys([*self.required, *self.telling, *self.amounts, *self.optional, *ANY_TABLE]))

    @cached_property
    def field_of(self) -> dict[str, str]:
        """The field of each `plain` header. A field's own name wins over another field's synonym."""
        others = {name: each for each in self.fields for name in _listed(each, SYNONYMS, self.synonyms)}
        return others | {plain(each): each for each in self.fields}

    @cached_property
    def stand_ins_for(self) -> dict[str, list[str]]:
        """Each field's stand-ins, which include the plural or singular of any of its headers."""
        found = {each: _listed(each, STAND_INS, self.stand_ins) for each in self.fields}
        for header, name in [*self.field_of.items(), *((each, key) for key in found for each in found[key])]:
            if (other := _plural_or_singular(header)) and other not in self.field_of:
                found[name].append(other)
        return found

    @cached_property
    def meaning_of(self) -> dict[str, str]:
        """The field of every plain header that is known, stand-ins included."""
        return {each: name for name, headers in self.stand_ins_for.items() for each in headers} | self.field_of

    def heading(self, header: str) -> Heading:
        text, sign = without_sign(self.reworded(header))
        name, is_whole = self._known_in(text)
        return Heading(name, is_whole and (sign is None or self.meaning_of.get(name) in self.amounts))

    def _known_in(self, text: str) -> tuple[str, bool]:
        own, qualifiers = plain(QUALIFIER.sub(" ", text).strip(" -")), QUALIFIER.findall(text)
        # "HP (max)" is "max HP".
        for name in (plain(text), plain("".join(qualifiers)) + own if "-" not in text else ""):
            if name in self.meaning_of:
                return name, True
        words = words_in(text)
        others = [word for word in words if self.meaning_of.get(word) != "note"]
        if len(others) < len(words) and FOR_THE_GM.fullmatch(" ".join(others)):
            return plain("gm-note"), True
        if field := self.meaning_of.get(own):
            is_bracketed = qualifiers and "-" not in QUALIFIER.sub("", text)
            return own, bool(is_bracketed) and all(self._changes_nothing(each, field) for each in qualifiers)
        is_note = words and words[0].removesuffix("s") in ("note", "comment")
        return ("note", False) if is_note else (plain(text), False)

    def _changes_nothing(self, qualifier: str, field: str) -> bool:
        if field == "date" and DATE_FORMAT.fullmatch(qualifier):
            return True
        return qualifier[0] in "([" and (plain(qualifier) in HARMLESS or self.meaning_of.get(plain(qualifier)) == field)

    def is_text(self, name: str) -> bool:
        return name in ("name", "note", "gm-note", *self.texts)

    def is_public_text(self, name: str) -> bool:
        return name in ("note", *self.texts)

    def units_in(self, header: str) -> set[str]:
        """The amounts that a header mentions, such as xp in "BonusXP". A coin that no game has is returned by name."""
        words = words_in(header)
        runs = [plain("".join(words[start : start + size])) for size in (2, 1) for start in range(len(words))]
        fields = (self.field_of.get(each) for run in runs for each in (run, _plural_or_singular(run) or run))
        units = {each for each in fields if each and each in self.amounts}
        if not self.money:
            return units
        for coin in coins_in(header):
            if not any(coin in coins_in(each) for each in units):
                units.add(next((each for each in self.amounts if coin in coins_in(each)), coin))
        is_money = says(header, MONEY) or (not self.is_roster and PAYMENTS.fullmatch(plain(header)))
        return units or ({self.money} if is_money else set())


def _plural_or_singular(header: str) -> str | None:
    if len(header) < 3 or header in NO_PLURAL:
        return None
    if header.endswith("s"):
        return re.sub("ies$", "y", header).removesuffix("s") if len(header) > 3 else None
    return re.sub("(?<=[^aeiou])y$", "ie", header) + "s"


def _listed(name: str, *sources: Mapping[str, str]) -> list[str]:
    return [plain(other) for source in sources for other in source.get(name, "").split(",") if other]
