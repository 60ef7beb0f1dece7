"""Notes files: one command a line, typed in an editor or a word processor."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from cli.invocation.aliases import as_taught, option_meant
from cli.invocation.menu import GROUPS
from cli.readers.comments import private_part_of
from cli.readers.files import TOO_LONG
from cli.terminal.spelling import as_argument
from ledger.errors import InputError, Words
from projections.application.notes.lines import Line
from projections.basics import limits

# Only double quotes group words. A straight or curly quote is closed by its own kind if possible.
QUOTED = r""""(?>(?:\\"|[^"])*)"|“[^“”]*+(?>(?:“[^“”]*+”[^“”]*+)*)”|„[^“”]*+[“”]|["“”][^"“”]*+["“”]"""
# A no-break space divides words, except inside a number such as 1 200.
BARE = r"""[^\s"“”„]|(?<=[0-9])[\u00a0\u202f\u2009](?=[0-9]{3}\b)"""
TOKEN = re.compile(rf"\s*+(?:(?P<comment>#(?![0-9]).*)|(?P<word>(?>(?:{QUOTED}|{BARE})+))|(?P<stray>\S))")
# Word processors turn the two hyphens of an option into a dash.
DASHED_OPTION = re.compile(r"^(?:[–—]-?|-[–—])(?=[A-Za-z])")
# A mistyped >!. A formatter or a phone adds a space after the >, and quoting the line adds another >.
NEARLY_SECRET = re.compile(r"[\s>]+!(?!\[)|\s*！")
DATING = ("--on", "--session", "--before")


def words_in(line: str) -> list[str]:
    return _note_in(line) if line.lstrip().startswith(">") else _words(TOKEN.finditer(line.rstrip()))


def _note_in(line: str) -> list[str]:
    """The command for a line that starts with > or >!, whose text is taken as typed."""
    text = line.lstrip()[1:]
    if NEARLY_SECRET.match(text):
        raise InputError('Is this note secret? Then start it with >! and no space. If not, write it as note "TEXT".')
    options, text = ["--secret"] * text.startswith("!"), text.removeprefix("!").strip()
    return ["note", as_argument(text), *options] if text else []


def _words(tokens: Iterable[re.Match[str]]) -> list[str]:
    words: list[str] = []
    for token in tokens:
        if token["stray"]:
            raise InputError("A quote is opened and never closed. Close it on the same line.")
        if (token["word"] or "").startswith("#") and not (words and words[-1].startswith("--")):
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
    numbered = _of_a_page(text, lines) if is_markdown else enumerate(lines, start=1)
    commands = (line for number, each in numbered if (line := _line(number, each)).words)
    return map(_checked_for_comments, commands) if is_markdown else commands


def _checked_for_comments(line: Line) -> Line:
    """Refuses a public line with a Markdown comment in it. It would be recorded as typed, and players would read it."""
    public = (word for before, word in pairwise(line.words) if "--gm-note" not in (before, word.partition("=")[0]))
    if line.problem or "--secret" in line.words or not (what := private_part_of(" ".join(public))):
        return line
    way_out = "Take it out, or put it on a line that starts with >!"
    return line._replace(problem=(f"Players would read this {what}, as text is taken as typed. {way_out}",))


def _of_a_page(text: str, lines: list[str]) -> Iterable[tuple[int, str]]:
    if "```" in text or "~~~" in text:
        from cli.readers.fences import fenced_lines

        if (fenced := fenced_lines(text)) is not None:
            return fenced
    if {line.lstrip()[:1] for line in lines} - {"", "#"} == {">"} and ">!" not in text:
        raise InputError(
            "This page has only quotations, and players would read them as notes. "
            "Put those that are meant for the journal in a ```registrar block.\nNothing was recorded."
        )
    return enumerate(lines, start=1)


def _line(number: int, text: str) -> Line:
    try:
        tokens = list(TOKEN.finditer(limits.checked_text(text, 2 * limits.BIOGRAPHY, "line").rstrip()))
        if text.lstrip().startswith(">"):
            return Line(number, tuple(_note_in(text)), "note")
    except InputError as error:
        return Line(number, (ascii(text[:100]),), "", problem=error.words)
    try:
        words, problem = as_taught(_words(tokens)), Words()
    except InputError as error:
        words, problem = text.split(), error.words
    verb = " ".join(words[: 2 if words and words[0] in GROUPS else 1])
    is_dated = any(option_meant(word.partition("=")[0].lower(), DATING) in DATING for word in words)
    return Line(number, tuple(words), verb, is_dated, problem)
