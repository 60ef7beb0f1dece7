"""The kinds of table, and the headers that their columns go by."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache

from attrs import field, frozen

from ledger.errors import Words
from projections.application.tables.loot import COINS
from projections.basics.names import key_of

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
# Their plurals are counts.
NO_PLURAL = ("day", "time", "when", "for")

OUTGOING = re.compile(
    r"spen[dt](ing)?|costs?|expenses?|paid|debits?|los[ts]|losses|out|used|fees?|fines?|penalt(y|ies)"
)
TOTALS = re.compile(r"totals?|balance|cumulative")
# A header that says only this is about money.
PAYMENTS = re.compile(r"(amount)?(spen[dt](ing)?|costs?|expenses?|paid|debits?)")


def says(header: str, words: re.Pattern[str]) -> bool:
    return any(map(words.fullmatch, _words_of(header)))


def _words_of(header: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200]).lower())


@lru_cache(maxsize=4096)
def plain(header: str) -> str:
    """Without case, punctuation, a unit in brackets, or the word in "XP earned". "XP (spent)" is not XP."""
    words = re.sub(
        r"\(.*\)|\[.*\]|\b(gained|earned|awarded)\b",
        lambda aside: aside[0] if says(aside[0], OUTGOING) or says(aside[0], TOTALS) else "",
        key_of(header).replace("_", " "),
    )
    return re.sub(r"[\W_]+", "", words)


@frozen(kw_only=True, slots=False)
class Shape:
    contents: str
    required: Sequence[str] = ()
    optional: Sequence[str] = ()
    # One of these fields tells that a header is of this kind, or two for a roster.
    telling: Sequence[str] = ()
    is_roster: bool = False
    # The fields that are running totals. Several columns may add up to one.
    amounts: Sequence[str] = ()
    # The one of them that a header such as Cash most likely means.
    money: str | None = None
    # Fields of free text, where a dash or N/A is what the GM wrote and no blank.
    texts: Sequence[str] = ()
    # Other headers for a field, with commas between them.
    synonyms: Mapping[str, str] = field(factory=dict)
    # Headers that mean a field only when no column is plainly it, the likeliest first.
    stand_ins: Mapping[str, str] = field(factory=dict)
    # What to say of a file with no such header, if the table is not for an import.
    needs: Words = ()
    plain_header: Callable[[str], str] = plain

    @cached_property
    def fields(self) -> list[str]:
        return list(dict.fromkeys([*self.required, *self.telling, *self.amounts, *self.optional, *ANY_TABLE]))

    @cached_property
    def field_of(self) -> dict[str, str]:
        """By plain header. A field's own name wins over another's synonym."""
        others = {name: each for each in self.fields for name in _listed(each, SYNONYMS, self.synonyms)}
        return others | {plain(each): each for each in self.fields}

    @cached_property
    def stand_ins_for(self) -> dict[str, list[str]]:
        """By field. The plural of any of its headers is one too, as is the singular."""
        found = {each: _listed(each, STAND_INS, self.stand_ins) for each in self.fields}
        for header, name in [*self.field_of.items(), *((each, key) for key in found for each in found[key])]:
            if (other := _in_other_number(header)) and other not in self.field_of:
                found[name].append(other)
        return found

    def is_text(self, name: str) -> bool:
        return name in ("name", "note", "gm-note", *self.texts)

    def amount_named_in(self, header: str) -> str | None:
        """Such as xp, for "additional_xp" or "BonusXP"."""
        words = _words_of(header)
        runs = [plain("".join(words[start : start + size])) for size in (2, 1) for start in range(len(words))]
        fields = (self.field_of.get(each) for run in runs for each in (run, _in_other_number(run) or run))
        is_money = says(header, COINS) or (not self.is_roster and PAYMENTS.fullmatch(plain(header)))
        return next((each for each in fields if each in self.amounts), self.money if is_money else None)


def _in_other_number(header: str) -> str | None:
    if len(header) < 3 or header in NO_PLURAL:
        return None
    if header.endswith("s"):
        return re.sub("ies$", "y", header).removesuffix("s") if len(header) > 3 else None
    return re.sub("(?<=[^aeiou])y$", "ie", header) + "s"


def _listed(name: str, *sources: Mapping[str, str]) -> list[str]:
    return [plain(other) for source in sources for other in source.get(name, "").split(",") if other]
