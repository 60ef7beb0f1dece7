"""Notes files: one command a line, typed in an editor or a word processor."""

import re
from collections.abc import Iterator

from cli.invocation.menu import GROUPS
from cli.readers.files import TOO_LONG
from ledger.errors import InputError
from projections.recording.notes_lines import Line
from projections.rules import limits

# Only double quotes group words. Each kind is closed by its own kind if it can be, so the other stays text.
QUOTED = r""""(?:\\"|[^"])*+"|“[^“”]*+(?:“[^“”]*+”[^“”]*+)*+”|„[^“”]*+[“”]|["“”][^"“”]*+["“”]"""
# A no-break space divides words, except inside a number such as 1 200.
BARE = r"""[^\s"“”„]|(?<=[0-9])[\u00a0\u202f\u2009](?=[0-9]{3}\b)"""
TOKEN = re.compile(rf"\s*+(?:(?P<comment>#.*)|(?P<word>(?:{QUOTED}|{BARE})++)|(?P<stray>\S))")
# Word processors turn the two hyphens of an option into a dash.
DASHED_OPTION = re.compile(r"^(?:[–—]-?|-[–—])(?=[A-Za-z])")
DATING = ("--on", "--session", "--before")


def words_in(line: str) -> list[str]:
    words = []
    for token in TOKEN.finditer(line.rstrip()):
        if token["stray"]:
            raise InputError("A quote is opened and never closed. Close it on the same line.")
        if token["word"]:
            word = DASHED_OPTION.sub("--", token["word"])
            words.append(re.sub(QUOTED, lambda quoted: quoted[0][1:-1].replace('\\"', '"'), word))
    if words and words[0].lower() == "registrar":
        del words[0]
    command_words = 2 if words and words[0].lower() in GROUPS else 1
    return [word.lower() for word in words[:command_words]] + words[command_words:]


def lines_in(text: str) -> Iterator[Line]:
    lines = text.removesuffix("\n").split("\n")
    if len(lines) > limits.FILE_ROWS:
        raise InputError(f"The file {TOO_LONG}")
    for number, line in enumerate(lines, start=1):
        try:
            if words := words_in(limits.checked_text(line, 2 * limits.BIOGRAPHY, "line")):
                verb = " ".join(words[: 2 if words[0] in GROUPS else 1])
                yield Line(number, tuple(words), verb, any(word.partition("=")[0] in DATING for word in words))
        except InputError as error:
            raise error.at(f"Line {number}") from None
