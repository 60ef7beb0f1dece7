"""A recap as Markdown for a group's chat."""

import re
from collections.abc import Iterable, Iterator

from cli.terminal.direction import Isolator, isolated
from projections.basics.wording import listed, sentence
from projections.views.recap import Recap
from projections.views.telling.beats import Beat, Voice

ZERO_WIDTH_SPACE = "\u200b"
# Discord's limit.
LONGEST_MESSAGE = 2_000
NESTED = "  - "
BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
NESTED_LIST = re.compile(r"^([0-9]+(?=[.)] )|(?=[-+]))(.)")

# Or 100 characters of one. A backslash stays with what it keeps inert, and stars with the text that they touch.
WORD = re.compile(r" *(?:\**(?:\\.|[^ *])\**){1,100}")
STARS = re.compile(r"\\.|(\*+)")


def inert(text: str) -> str:
    """On one line, with nothing that a chat would read as formatting, a link or a mention."""
    text = re.sub(r"[\\`*_~|\[\]<>#&]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"@|:(?=//)|(?<=\bwww)(?=\.)", rf"\g<0>{ZERO_WIDTH_SPACE}", text)


def recap_markdown(recap: Recap, *, with_turns: bool = False) -> Iterator[str]:
    isolate = Isolator([recap.session.title or "", *recap.typed_texts])
    yield from (f"## {inert(isolate(str(recap.session)))}", f"*{_dateline(recap)}*")
    for title, beats in recap.sections:
        # The story needs no heading when it comes first.
        yield from [""] if beats is recap.beats and not recap.since else ["", f"### {title}"]
        for beat in beats:
            yield from _item(beat, isolate, "- ")
            # A chat has no fold to open, so of a fight's turns it gets those that were remarked on.
            for turn in (each for each in beat.turns if with_turns or each.remarks):
                yield from _item(turn, isolate, NESTED)
    if not recap.sections:
        yield from ("", "Nothing was recorded.")
    if recap.sheets:
        yield from ("", "### Where everyone stands")
    for sheet in recap.sheets.values():
        is_somewhere = getattr(sheet, "site", None) or getattr(sheet, "operation", None)
        standing = (
            sheet.whereabouts * bool(is_somewhere)
            if sheet.status == "active"
            else "dead"
            if sheet.dead
            else sheet.status
        )
        about = f"{', '.join(filter(None, [sheet.description, sheet.tally]))}. {standing and sentence(standing)}"
        yield f"- **{inert(isolated(sheet.name))}**: {inert(isolate(about))}"


def _dateline(recap: Recap) -> str:
    story = " to ".join(inert(isolated(each)) for each in recap.story_dates)
    absent = listed(inert(isolated(each)) for each in recap.absent)
    return " · ".join(filter(None, [str(recap.session.date), story, absent and f"Absent: {absent}"]))


def _item(beat: Beat, isolate: Isolator, bullet: str) -> Iterator[str]:
    """One remark ends its line. Several have a line each, as the paragraphs of a note do."""
    label = f"**{inert(beat.label)}:** " if beat.label else ""
    match beat.voice:
        case Voice.NOTE:
            told = [label + NESTED_LIST.sub(r"\1\\\2", each) for each in _paragraphs(beat.text)]
        case Voice.DATE | Voice.ROUND:
            told = [f"**{inert(isolated(beat.text))}**"]
        case Voice.DEED:
            names = listed(f"**{inert(isolated(name))}**" for name in beat.names)
            told = [f"{label}{names}{names and ' '}{inert(isolate(beat.text))}"]
    remarks = [f"*{label and f'{label}: '}{each}*" for label, text in beat.remarks for each in _paragraphs(text)]
    if len(remarks) == 1 and beat.voice is not Voice.NOTE:
        told[-1] += f" {remarks.pop()}"
    yield from (bullet + each for each in told)
    yield from (NESTED + each for each in remarks)


def _paragraphs(text: str) -> list[str]:
    return [inert(isolated(each.strip())) for each in BLANK_LINE.split(text) if each.strip()]


def in_parts(lines: Iterable[str]) -> list[str]:
    """Messages that each fit, cut between lines. Only a line that is too long by itself is cut inside."""
    parts = [""]
    for piece in (piece for line in lines for piece in _pieces(line)):
        if _length(longer := f"{parts[-1]}\n{piece}" if parts[-1] else piece) <= LONGEST_MESSAGE:
            parts[-1] = longer
            continue
        before, _, last = parts[-1].rpartition("\n")
        # A heading stays with what it heads.
        if last.startswith("### ") and _length(headed := f"{last}\n{piece}") <= LONGEST_MESSAGE:
            parts[-1], piece = before, headed
        parts.append(piece)
    parts = [part for part in parts if part]
    return [*parts[:-2], *_evened(*parts[-2:])] if parts[1:] else parts


def _evened(first: str, last: str) -> tuple[str, str]:
    """The last message starts at a heading if it can, and is never a stray line or two."""
    if last.lstrip().startswith("### "):
        return first, last
    lines = f"{first}\n{last}".split("\n")
    cuts = [("\n".join(lines[:at]), "\n".join(lines[at:])) for at in range(3, first.count("\n") + 2)]
    fitting = [cut for cut in cuts if _length(cut[1]) <= LONGEST_MESSAGE and not cut[1].startswith((NESTED, "\n"))]
    headed = [cut for cut in fitting if cut[1].startswith("### ")]
    even = [cut for cut in fitting if not cut[0].rpartition("\n")[2].startswith("### ")]
    return headed[-1] if headed else min(even, key=lambda cut: max(map(len, cut)), default=(first, last))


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
