"""Steps and options, spelled as they are typed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ledger.advice import Blank, Option, Scalar, Step, Value, Word
from projections.words.names import quoted


def flag_of(name: str) -> str:
    """A trailing underscore gets a name such as class_ past Python."""
    return f"--{name.rstrip('_').replace('_', '-').lower()}"


def typed(step: Step) -> list[str]:
    """The words of a step as the parser takes them, with no quoting."""
    return [*step.verb.split(), *map(_plain, _words(step))]


def spelled(words: Iterable[Word]) -> str:
    """A message whose steps can be pasted into a shell."""
    return "".join(map(_spelled, words))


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
