"""Commands and their inputs, spelled as they are typed. Each command's own signature says how."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from cli.invocation.menu import VERB_OF, form_of
from cli.invocation.option_groups import Parameter, parameters_of, returned_by
from ledger.errors import Remedy, Word
from projections.basics.advice import Amount, Blank, Command, Help, Input, Look, Named, given_in
from projections.engine.circumstances import Instruction
from projections.engine.commands import Amend

REMEDIES = {
    Remedy.CHOOSE_CAMPAIGN: "--db",
    Remedy.FOUND: "registrar init",
    Remedy.READ_LOG: "registrar log",
    Remedy.VERIFY: "registrar verify",
    Remedy.EXPORT: "registrar export",
    Remedy.BACK_UP: "registrar backup",
    Remedy.GO_BACK: "registrar restore BACKUP --over",
}


class Typed(NamedTuple):
    """An option with its value, or an argument."""

    flag: str | None
    value: Any

    def words(self) -> Iterator[str]:
        if isinstance(self.value, Mapping):
            yield from Typed(self.flag, [*self.value.items()]).words()
        elif isinstance(self.value, list | tuple):
            for each in self.value:
                yield from Typed(self.flag, "{}={}".format(*each) if isinstance(each, tuple) else each).words()
        elif self.flag is None:
            yield from [_pasteable(self.value, is_argument=True)] * (self.value is not None)
        elif self.value is not None and self.value is not False:
            yield from [self.flag] if self.value is True else [self.flag, _pasteable(self.value)]


def spelled(words: Iterable[Word]) -> str:
    """A message whose commands can be pasted into a shell."""
    return "".join(map(_spelled, words))


def flag_of(name: str) -> str:
    """A trailing underscore gets a name such as for_ past Python."""
    return f"--{name.rstrip('_').replace('_', '-').lower()}"


def option_text(name: str, value: object = True) -> str:
    """For an option that is no command's field, such as one that says how to read a file."""
    return " ".join(Typed(flag_of(name), value).words())


def line_of_words(verb: str, typed: Iterable[Typed] = ()) -> str:
    arguments_first = sorted(typed, key=lambda each: each.flag is not None)
    return " ".join(["registrar", *verb.split(), *(word for each in arguments_first for word in each.words())])


def as_argument(text: str) -> str:
    """A space keeps a leading dash from being read as an option."""
    return f" {text}" if text.startswith("-") else text


def _pasteable(value: object, *, is_argument: bool = False) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Blank) or not isinstance(value, str):
        return str(value)
    return quoted(as_argument(value) if is_argument else value)


def _spelled(word: Word) -> str:
    match word:
        case str():
            return word
        case Remedy():
            return REMEDIES[word]
        case Amount(unit, value):
            return option_text(unit, value)
        case Input():
            return _input(word)
        case Named(command):
            return VERB_OF[command]
        case Help(command):
            return line_of_words(VERB_OF[command] if command else "", [Typed("--help", True)])
        case Look(page, about, as_of):
            return line_of_words(VERB_OF[page], [Typed(None, about), Typed("--as-of", as_of)])
        case Amend(entry, names, changes, of) if of:
            return line_of_words(VERB_OF[Amend], [Typed(None, [entry, *names]), *_typed(form_of(of), changes)])
        case Command():
            return _spelled(Instruction(word))
        case Instruction(command, circumstances):
            return line_of_words(VERB_OF[type(command)], [*typed_in(command), *typed_in(circumstances)])
    return line_of_words(VERB_OF[word])


def typed_in(value: object) -> Iterator[Typed]:
    """The arguments and options of a command, or of its circumstances."""
    return _typed(form_of(type(value)), value)


def _typed(form: Callable[..., object], record: object) -> Iterator[Typed]:
    """What a command, or a group of its fields, says. A key that has no parameter is a unit, as in --pearls 4."""
    given = dict(record) if isinstance(record, Mapping) else given_in(record)
    for each in parameters_of(form):
        if each.name in given:
            yield from _typed_by(each, given.pop(each.name))
    if isinstance(record, Mapping):
        yield from (Typed(flag_of(unit), amount) for unit, amount in given.items())


def _typed_by(parameter: Parameter, value: Any) -> Iterator[Typed]:
    if not parameter.builder or isinstance(value, Blank):
        yield Typed(parameter.flag, value)
    elif isinstance(value, list | tuple):
        games = {returned_by(each.builder): each.builder for each in parameters_of(parameter.builder) if each.builder}
        yield from (each for choices in value for each in _typed(games[type(choices)], choices))
    else:
        yield from _typed(parameter.builder, value)


def _input(word: Input) -> str:
    parameter = next(each for each in _within(form_of(word.owner)) if each.name == word.name)
    if not (parameter.builder or parameter.flag) and word.value is True:
        return parameter.metavar
    return ", ".join(" ".join(each.words()) for each in _typed_by(parameter, word.value))


def _within(form: Callable[..., object]) -> Iterator[Parameter]:
    for each in parameters_of(form):
        yield each
        yield from _within(each.builder) if each.builder else ()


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
