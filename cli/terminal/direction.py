"""Text that runs from right to left, kept from reordering the words around it."""

import re
from collections.abc import Iterable

# Hebrew, Arabic and the other scripts of that direction, and the invisible mark that acts as one of their letters.
LETTERS = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
RIGHT_TO_LEFT = re.compile(f"[{LETTERS}]")
RUN = f"[{LETTERS}](?:[{LETTERS} \u200c\u200d]*[{LETTERS}])?"
# These would reach past the end of an isolate, or end it early.
OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
BEGIN, END = "\u2068", "\u2069"


def without_overrides(text: str) -> str:
    return OVERRIDES.sub("", text)


def isolated(text: str) -> str:
    """For what one person typed as a whole, such as a name or a note."""
    text = without_overrides(text)
    return f"{BEGIN}{text}{END}" if RIGHT_TO_LEFT.search(text) else text


class Isolator:
    """For a sentence of ours. A text that it knows stays whole, even one with a Latin word in the middle."""

    def __init__(self, typed_texts: Iterable[str] = ()) -> None:
        known = sorted(filter(RIGHT_TO_LEFT.search, map(without_overrides, typed_texts)), key=len, reverse=True)
        self._typed = re.compile("|".join([*(rf"(?<!\w){re.escape(text)}(?!\w)" for text in known), RUN]))

    def __call__(self, sentence: str) -> str:
        if sentence.isascii():
            return sentence
        sentence = without_overrides(sentence)
        return self._typed.sub(rf"{BEGIN}\g<0>{END}", sentence) if RIGHT_TO_LEFT.search(sentence) else sentence
