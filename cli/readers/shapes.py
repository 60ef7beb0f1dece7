"""The kinds of table, and the headers that their columns go by."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache

from attrs import field, frozen

from ledger.advice import Words
from projections.words.names import key_of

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


@lru_cache(maxsize=4096)
def plain(header: str) -> str:
    """Without case, punctuation, a unit in brackets, or the word in "XP earned"."""
    words = re.sub(r"\(.*\)|\[.*\]|\b(gained|earned|awarded)\b", "", key_of(header).replace("_", " "))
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

    def stand_ins_for(self, name: str) -> list[str]:
        return _listed(name, STAND_INS, self.stand_ins)

    def is_text(self, name: str) -> bool:
        return name in ("name", "note", "gm-note", *self.texts)

    def amount_named_in(self, header: str) -> str | None:
        """Such as xp, for "additional_xp" or "BonusXP"."""
        words = re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200]))
        runs = [plain("".join(words[start : start + size])) for size in (2, 1) for start in range(len(words))]
        return next((self.field_of[run] for run in runs if self.field_of.get(run) in self.amounts), None)


def _listed(name: str, *sources: Mapping[str, str]) -> list[str]:
    return [plain(other) for source in sources for other in source.get(name, "").split(",") if other]
