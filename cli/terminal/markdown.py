"""A recap as Markdown for a group's chat."""

import re
from collections.abc import Iterator

from cli.terminal.direction import Isolator, isolated
from projections.views.recap import Beat, Recap
from projections.words.wording import listed, sentence

ZERO_WIDTH_SPACE = "\u200b"


def inert(text: str) -> str:
    """On one line, with nothing that a chat would read as formatting, a link or a mention."""
    text = re.sub(r"[\\`*_~|\[\]<>#&]", r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"@|:(?=//)|(?<=\bwww)(?=\.)", rf"\g<0>{ZERO_WIDTH_SPACE}", text)


def recap_markdown(recap: Recap) -> Iterator[str]:
    isolate = Isolator([recap.session.title or "", *(sheet.name for sheet in recap.sheets.values())])
    yield from (f"## {inert(isolate(str(recap.session)))}", f"*{recap.session.date}*", "")
    yield from [f"- {_beat(beat, isolate)}" for beat in recap.beats] or ["Nothing was recorded."]
    if recap.sheets:
        yield from ("", "### Where everyone stands")
    for sheet in recap.sheets.values():
        standing = sheet.whereabouts if sheet.status == "active" else "dead" if sheet.dead else sheet.status
        about = f"{sheet.description}, {sheet.tally}. {sentence(standing)}"
        yield f"- **{inert(isolated(sheet.name))}**: {inert(isolate(about))}"


def _beat(beat: Beat, isolate: Isolator) -> str:
    names = listed(f"**{inert(isolated(name))}**" for name in beat.names) or "The GM"
    remarks = {"": beat.note, "Ruling: ": beat.ruling, "GM note: ": beat.gm_note}
    asides = [f" *{label}{inert(isolated(text))}*" for label, text in remarks.items() if text and text.strip()]
    return sentence(f"{names} {inert(isolate(beat.phrase))}") + "".join(asides)
