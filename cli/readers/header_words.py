"""What the words and marks of one header say."""

import re
from functools import lru_cache

from cli.readers.dates import DASHES
from projections.application.tables.loot import COINS
from projections.basics.names import key_of

# The parts of a header that are ignored: spacing, punctuation, a hyphen between words, and "earned" in "XP earned".
NOISE = re.compile(
    r"""(?<=\w)\ ?-\ ?(?=\w) | (?<![^\W_])(gained|earned|awarded)(?![^\W_])
        | [\s_.,:;?/&'"“”()\[\]\u200b-\u200f\ufeff]""",
    re.VERBOSE,
)
SIGN = r"[(\[]?(\+/?-|±|[+-])[)\]]?"
SIGNED = re.compile(rf"{SIGN} ?(\w.*)|(.*?[\w)\]]) ?{SIGN}:?")
# An addition to a header: text in brackets, text after a dash or a colon, or a symbol.
QUALIFIER = re.compile(r"\(.*?\)|\[.*?\]|%%.*?%%|<!--.*?-->|(?: - |[:,]).+|[^\w\s.'’/&?:-]+")
FOR_THE_GM = re.compile(r"(the )?(gm|dm|secret|private|hidden)( (s|eyes|only|gm|dm|secret|private|hidden))*")
DATE_FORMAT = re.compile(r"[(\[](?:(?P<first>dd?|mm?)[-/. ](?:dd?|mm?)[-/. ]yyyy|yyyy.mm.dd)[)\]]", re.IGNORECASE)

OUTGOING = re.compile(
    r"spen[dt](ing)?|costs?|expenses?|paid|debits?|los[ts]|losses|out|used|fees?|fines?|penalt(y|ies)|minus"
)
# A header that says only this is about money.
PAYMENTS = re.compile(r"(amount)?(spen[dt](ing)?|costs?|expenses?|paid|debits?)")


@lru_cache(maxsize=4096)
def plain(header: str) -> str:
    return NOISE.sub("", key_of(header).translate(DASHES))


@lru_cache(maxsize=4096)
def without_sign(header: str) -> tuple[str, int | None]:
    """Splits "Gold -" into "Gold" and -1. The sign is 1 for "Gold +" and "Gold +/-", and None if there is none."""
    text = " ".join(header.translate(DASHES).split())
    if not (found := SIGNED.fullmatch(text)):
        return text, None
    return found[2] or found[3], -1 if (found[1] or found[4]) == "-" else 1


def words_in(header: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:200]).lower())


def says(header: str, words: re.Pattern[str]) -> bool:
    return any(map(words.fullmatch, words_in(header)))


def coins_in(header: str) -> set[str]:
    return {COINS.get(word, word) for word in words_in(header)} & set(COINS.values())


def date_order_in(header: str) -> str | None:
    """The order that a header such as "Date (dd/mm/yyyy)" states."""
    found = DATE_FORMAT.search(header)
    return {"d": "dmy", "m": "mdy"}[found["first"][0].lower()] if found and found["first"] else None
