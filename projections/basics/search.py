"""Finding words in a text. The site's script follows the same rules, and one table of cases tests both."""

import re
from collections.abc import Iterable

from projections.basics import limits
from projections.basics.names import unaccented

# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese, which put no spaces between words.
UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
# A letter or a digit of any other script. In Indian scripts, a vowel sign is part of the word too.
IN_A_WORD = f"(?:[^\\W_{UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"
# These marks turn a kana into another letter.
VOICING = "\u3099\u309a"


class Search:
    """Finds texts that have all the words, each at the start of a word. Case and accents are ignored."""

    def __init__(self, words: str) -> None:
        limits.checked_text(words, limits.SEARCH, "search")
        self._patterns = [re.compile(_pattern(word)) for word in re.findall(r'[^\s"“”]+', unaccented(words))]

    def finds(self, texts: Iterable[str | None]) -> bool:
        text = unaccented("\n".join(filter(None, texts)))
        return all(pattern.search(text) for pattern in self._patterns)

    def hits(self, text: str) -> set[int]:
        """The index of each character that is part of a hit."""
        letters = [unaccented(character) for character in text]
        origins = [*(index for index, each in enumerate(letters) for _ in each), len(text)]
        spans = (found.span() for pattern in self._patterns for found in pattern.finditer("".join(letters)))
        return {
            index for start, end in spans for index in range(origins[start], max(origins[end], origins[end - 1] + 1))
        }


def _pattern(word: str) -> str:
    """The pattern for one word. 1600 finds 1,600, and 600 does not."""
    start = f"(?<!{IN_A_WORD})" if re.match(IN_A_WORD, word) else ""
    whole_number = "(?<![0-9],)" if word[0].isdecimal() else ""
    letters = re.sub("(?<=[0-9]),?(?=[0-9])", ",?", re.escape(word))
    return f"{start}{whole_number}{letters}(?![{VOICING}])"
