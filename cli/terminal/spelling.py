"""Steps and options, spelled as they are typed."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence

from ledger.advice import Blank, Option, Scalar, Step, Value, Word


def flag_of(name: str) -> str:
    """A trailing underscore gets a name such as class_ past Python."""
    return f"--{name.rstrip('_').replace('_', '-').lower()}"


def typed(step: Step) -> list[str]:
    """The words of a step as the parser takes them, with no quoting."""
    return [*step.verb.split(), *map(_plain, _words(step))]


def spelled(words: Iterable[Word]) -> str:
    """A message whose steps can be pasted into a shell."""
    return "".join(map(_spelled, words))


def quoted(word: str) -> str:
    """As it can be pasted into this system's shell."""
    if re.fullmatch(r"[\w/][\w./-]*", word):
        return word
    if sys.platform == "win32":
        return _quoted_for_windows(word)
    return shlex.quote(word) if re.search(r'["$`\\!]', word) else f'"{word}"'


def _quoted_for_windows(word: str) -> str:
    """Double quotes, which both shells read, unless PowerShell would act on what is in them. Only cmd sets PROMPT."""
    in_cmd = "PROMPT" in os.environ
    if not in_cmd and re.search(r"[$`“”„]", word):
        return "'{}'".format(re.sub("['‘’‚‛]", r"\g<0>\g<0>", word))
    # A program takes backslashes before a quote in pairs.
    word = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""')
    if in_cmd:
        # It fills in %NAME% even between quotes, but knows no name with quotes in it.
        word = re.sub(r"%(\w)(?=.*%)", r'%"\1"', word)
    return f'"{word}"'


def _spelled(word: Word) -> str:
    match word:
        case Step():
            return " ".join(["registrar", *word.verb.split(), *map(_pasteable, _words(word))])
        case Option():
            return " ".join(map(_pasteable, _option_words(word.name, word.value)))
    return word


def _words(step: Step) -> list[Scalar]:
    return [*step.arguments, *(word for name, value in step.options.items() for word in _option_words(name, value))]


def _option_words(name: str, value: Value) -> Iterator[Scalar]:
    flag = Blank(flag_of(name))
    if isinstance(value, Mapping):
        for key, each in value.items():
            yield from (flag, f"{key}={_plain(each)}")
    elif isinstance(value, Sequence) and not isinstance(value, str | Blank):
        for each in value:
            yield from (flag, each)
    elif value is True:
        yield flag
    elif value is not None and value is not False:
        yield from (flag, value)


def _plain(word: Scalar) -> str:
    return word.label if isinstance(word, Blank) else str(word)


def _pasteable(word: Scalar) -> str:
    return quoted(word) if isinstance(word, str) else _plain(word)
