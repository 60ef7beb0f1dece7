"""A recap as Markdown for a group's chat."""

import re
from collections.abc import Iterable, Iterator

from cli.terminal.direction import Isolator, isolated
from projections.basics.wording import listed, sentence
from projections.views.recap import Beat, Recap, Voice

ZERO_WIDTH_SPACE = "\u200b"
# Discord's limit.
LONGEST_MESSAGE = 2_000
NESTED_LIST = re.compile(r"^([0-9]+(?=[.)] )|(?=[-+]))(.)")

# Or 100 characters of one. A backslash stays with what it keeps inert, and stars with the text that they touch.
WORD = re.compile(r" *(?:\**(?:\\.|[^ *])\**){1,100}")
STARS = re.compile(r"\\.|(\*+)")


def inert(text: str) -> str:
    """On one line, with nothing that a chat would read as formatting, a link or a mention."""
    text = re.sub(r"[\\`*_~|\[\]<>#&]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"@|:(?=//)|(?<=\bwww)(?=\.)", rf"\g<0>{ZERO_WIDTH_SPACE}", text)


def recap_markdown(recap: Recap) -> Iterator[str]:
    isolate = Isolator(
        [recap.session.title or "", *recap.typed_texts, *(sheet.name for sheet in recap.sheets.values())]
    )
    yield from (f"## {inert(isolate(str(recap.session)))}", f"*{_dates(recap)}*", "")
    yield from [f"- {_beat(beat, isolate)}" for beat in _told(recap)] or ["Nothing was recorded."]
    if recap.sheets:
        yield from ("", "### Where everyone stands")
    for sheet in recap.sheets.values():
        standing = sheet.whereabouts if sheet.status == "active" else "dead" if sheet.dead else sheet.status
        about = f"{sheet.description}, {sheet.tally}. {standing and sentence(standing)}"
        yield f"- **{inert(isolated(sheet.name))}**: {inert(isolate(about))}"


def _told(recap: Recap) -> Iterator[Beat]:
    """A chat has no fold to open, so of a fight's turns it gets those that were remarked on."""
    for beat in recap.beats:
        yield beat
        yield from (turn for turn in beat.turns if turn.note or turn.ruling or turn.gm_note)


def _dates(recap: Recap) -> str:
    story = " to ".join(inert(isolated(each)) for each in recap.story_dates)
    return f"{recap.session.date} · {story}" if story else str(recap.session.date)


def _beat(beat: Beat, isolate: Isolator) -> str:
    names = listed(f"**{inert(isolated(name))}**" for name in beat.names) or "The GM"
    remarks = {"": beat.note, "Ruling: ": beat.ruling, "GM note: ": beat.gm_note}
    asides = [f" *{label}{inert(isolated(text))}*" for label, text in remarks.items() if text and text.strip()]
    match beat.voice:
        case Voice.NOTE:
            told = "**Secret:** " * beat.is_secret + NESTED_LIST.sub(r"\1\\\2", inert(isolated(beat.phrase)))
        case Voice.DATE:
            told = f"**{inert(isolated(beat.phrase))}**"
        case _:
            told = sentence(f"{names} {inert(isolate(beat.phrase))}")
    return told + "".join(asides)


def in_parts(lines: Iterable[str]) -> list[str]:
    """Messages that each fit, cut between lines. Only a line that is too long by itself is cut inside."""
    parts = [""]
    for piece in (piece for line in lines for piece in _pieces(line)):
        if _length(longer := f"{parts[-1]}\n{piece}" if parts[-1] else piece) <= LONGEST_MESSAGE:
            parts[-1] = longer
        else:
            parts.append(piece)
    return [part for part in parts if part]


def _pieces(line: str) -> Iterator[str]:
    """Bold or italic text that is cut is closed before the cut, and opened again after it."""
    if _length(line) <= LONGEST_MESSAGE:
        yield line
        return
    piece, length, stars = "", 0, ""
    for word in WORD.findall(line):
        if length + _length(word) > LONGEST_MESSAGE - len("**"):
            yield piece + stars
            piece, length, word = stars, len(stars), word.lstrip(" ")
        piece, length = piece + word, length + _length(word)
        for mark in filter(None, STARS.findall(word)):
            stars = "" if stars else mark
    yield piece


def _length(text: str) -> int:
    """An emoji may count as two."""
    return len(text.encode("utf-16-le")) // 2
