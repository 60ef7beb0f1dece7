"""How names are stored, compared, found and quoted."""

import re
import shlex
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import TypeVar

from ledger.errors import InputError, Words
from projections.basics.wording import listed

T = TypeVar("T")
S = TypeVar("S", bound=str)

APOSTROPHES = str.maketrans("’‘ʼ", "'''")
# Accents, the vowel points of Hebrew and Arabic, and characters that have no shape.
IGNORED = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u065f\u0670"
    "\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f]"
)
# Letters whose accent Unicode does not take apart.
PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """A key that is equal for names that differ only in letter case, spacing or kind of apostrophe."""
    return tidy(name.casefold()).translate(APOSTROPHES)


def unaccented(text: str) -> str:
    """In lower case, as it would be typed on a plain keyboard."""
    if text.isascii():
        return text.lower()
    return IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(PLAIN_LETTERS | APOSTROPHES)


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\s,.;:()\[\]\"“”]+", key_of(name))


def match(text: str, names: Iterable[S]) -> S | None:
    return next((name for name in names if key_of(name) == key_of(text)), None)


def nearest(text: str, names: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_key = {key_of(name): name for name in names}
    close = get_close_matches(key_of(text), by_key, n=1, cutoff=cutoff)
    return by_key[close[0]] if close else None


def suggestion(text: str, names: Iterable[str]) -> str:
    """A "Did you mean" sentence, or nothing. The text may be close to a whole name or to one word of it."""
    names = list(names)
    by_word = {word: name for name in names for word in words_of(name)}
    word = nearest(text, by_word)
    near = nearest(text, names) or (word and by_word[word])
    return f" Did you mean {quoted(near)}?" if near else ""


def pick(text: str, names: Iterable[S], noun: str, advice: str | Words | None = None) -> S:
    """The name that was meant. A near miss is suggested, never assumed."""
    names = list(names)
    if (found := match(text, names)) is not None:
        return found
    if advice is None:
        advice = f"Choose from {', '.join(names)}." if names else "There are none."
    raise InputError(
        f'There is no {noun} "{text}".{suggestion(text, names)} ', *([advice] if isinstance(advice, str) else advice)
    )


def by_words(text: str, names: Iterable[S]) -> list[S]:
    """The names that fit: an exact match, or else those with all the text's words. A plural's s may be dropped."""
    unique, words = list({key_of(name): name for name in reversed(list(names))}.values())[::-1], set(words_of(text))
    exact = match(text, unique)
    fits = [exact] if exact else [name for name in unique if words and words <= set(words_of(name))]
    return fits or (by_words(text[:-1], unique) if re.search(r"\w{2}[^\Ws]s$", text, re.IGNORECASE) else [])


def only_one(text: str, fits: Sequence[S], advice: str = "Give more of the name.") -> S:
    if len(fits) > 1:
        some = [*map(quoted, fits[:4]), *["another"] * (len(fits) > 4)]
        raise InputError(f'"{text}" could be {listed(some, "or")}. {advice}')
    return fits[0]


def pick_by_words(text: str, names: Iterable[S], noun: str, advice: str | Words | None = None) -> S:
    """Like `pick`, but one word of a name is enough if only one name fits. So are a word's first three letters."""
    fits = by_words(text, names := list(names)) or _by_starts(text, names)
    return only_one(text, fits) if fits else pick(text, names, noun, advice)


def _by_starts(text: str, names: Iterable[S]) -> list[S]:
    start = key_of(text)
    fits = (name for name in names if len(start) >= 3 and any(word.startswith(start) for word in words_of(name)))
    return list({key_of(name): name for name in fits}.values())


def quoted(name: str) -> str:
    """Quotes a name, if needed, so that it can be pasted into a shell."""
    if re.search(r'["$`\\!]', name):
        return shlex.quote(name)
    return name if re.fullmatch(r"[\w/][\w./-]*", name) else f'"{name}"'


def as_spelled(table: Mapping[str, T], names: Sequence[str]) -> dict[str, T]:
    """The table with its keys spelled as in `names`. Any other key is left out."""
    return {name: value for written, value in table.items() if (name := match(written, names))}
