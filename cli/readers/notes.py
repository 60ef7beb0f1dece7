"""Notes files: one command a line, typed in an editor or a word processor."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import takewhile

from cli.invocation.menu import GROUPS
from cli.readers.files import TOO_LONG
from ledger.advice import Words
from ledger.errors import InputError
from projections.recording.notes_lines import Line
from projections.rules import limits

# Only double quotes group words. Each kind is closed by its own kind if it can be, so the other stays text.
QUOTED = r""""(?:\\"|[^"])*+"|“[^“”]*+(?:“[^“”]*+”[^“”]*+)*+”|„[^“”]*+[“”]|["“”][^"“”]*+["“”]"""
# A no-break space divides words, except inside a number such as 1 200.
BARE = r"""[^\s"“”„]|(?<=[0-9])[\u00a0\u202f\u2009](?=[0-9]{3}\b)"""
TOKEN = re.compile(rf"\s*+(?:(?P<comment>#(?![0-9]).*)|(?P<word>(?:{QUOTED}|{BARE})++)|(?P<stray>\S))")
# Word processors turn the two hyphens of an option into a dash.
DASHED_OPTION = re.compile(r"^(?:[–—]-?|-[–—])(?=[A-Za-z])")
DATING = ("--on", "--session", "--before")


def words_in(line: str) -> list[str]:
    return _note_in(line) if line.lstrip().startswith(">") else _words(TOKEN.finditer(line.rstrip()))


def _note_in(line: str) -> list[str]:
    """The command for a line that starts with > or >!, whose text is taken as typed."""
    text = line.lstrip()[1:]
    options, text = ["--secret"] * text.startswith("!"), text.removeprefix("!").strip()
    return ["note", *options, "--", text] if text else []


def _words(tokens: Iterable[re.Match[str]]) -> list[str]:
    words: list[str] = []
    for token in tokens:
        if token["stray"]:
            raise InputError("A quote is opened and never closed. Close it on the same line.")
        if _is_numbered(token) and not (words and words[-1].startswith("--")):
            raise InputError(
                f'"{token["word"][:40]}" does not start a comment. Put words that belong together in quotes, '
                "or a space after the # of a comment."
            )
        if token["word"]:
            word = DASHED_OPTION.sub("--", token["word"])
            words.append(re.sub(QUOTED, lambda quoted: quoted[0][1:-1].replace('\\"', '"'), word))
    if words and words[0].lower() == "registrar":
        del words[0]
    command_words = 2 if words and words[0].lower() in GROUPS else 1
    return [word.lower() for word in words[:command_words]] + words[command_words:]


def lines_in(text: str, *, is_markdown: bool = False) -> Iterator[Line]:
    lines = text.removesuffix("\n").split("\n")
    if len(lines) > limits.FILE_ROWS:
        raise InputError(f"The file {TOO_LONG}")
    fenced = _fenced(text) if is_markdown else None
    for number, each in enumerate(lines, start=1) if fenced is None else fenced:
        if (line := _line(number, each)).words:
            yield line


def _fenced(text: str) -> list[tuple[int, str]] | None:
    """The numbered lines of the `registrar` blocks, if there is such a block."""
    if "registrar" not in text.lower():
        return None
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().disable("inline").parse(text)
    blocks = [each for each in tokens if each.type == "fence" and each.info.lower().split()[:1] == ["registrar"]]
    lines = [pair for each in blocks if each.map for pair in enumerate(each.content.split("\n"), each.map[0] + 2)]
    return lines if blocks else None


def _line(number: int, text: str) -> Line:
    try:
        tokens = list(TOKEN.finditer(limits.checked_text(text, 2 * limits.BIOGRAPHY, "line").rstrip()))
    except InputError as error:
        return Line(number, (ascii(text[:100]),), "", problem=error.words)
    if text.lstrip().startswith(">"):
        return Line(number, tuple(_note_in(text)), "note")
    as_first_read = None
    if any(map(_is_numbered, tokens)):
        with suppress(InputError):
            as_first_read = tuple(_words(takewhile(lambda token: not _is_numbered(token), tokens)))
    try:
        words, problem = _words(tokens), Words()
    except InputError as error:
        words, problem = text.split(), error.words
    verb = " ".join(words[: 2 if words and words[0] in GROUPS else 1])
    return Line(
        number, tuple(words), verb, any(word.partition("=")[0] in DATING for word in words), problem, as_first_read
    )


def _is_numbered(token: re.Match[str]) -> bool:
    return (token["word"] or "").startswith("#")
