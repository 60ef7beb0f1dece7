"""One game session as a story."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ledger.advice import Step
from ledger.entry import Entry
from ledger.errors import InputError
from projections.campaign.sessions import Session
from projections.characters.character import Sheet
from projections.characters.fields import NAME
from projections.views.lines import Line, plain_line
from projections.views.vantage import Vantage
from projections.views.view import Moment, View
from projections.views.walk import Walk
from projections.words.wording import counted

# A fight with more exchanges than this is told as one line.
LONGEST_TOLD_FIGHT = 6


class Beat(NamedTuple):
    """One thing that happened, to one character or to several alike."""

    names: list[str]
    phrase: str
    note: str | None = None
    gm_note: str | None = None
    ruling: str | None = None


class Recap(NamedTuple):
    session: Session
    beats: list[Beat]
    # Of those who took part, by stream, as the session ended.
    sheets: dict[str, Sheet]


def session_to_recap(vantage: Vantage, number: int | None) -> Session:
    """The last one played, if no number is given."""
    played = {session.number: session for session in vantage.sessions}
    if not played:
        raise InputError("There is no session to recap. Start one with ", Step("session start"), ".")
    if number is not None and number not in played:
        raise InputError(
            f"Session {number} is on {vantage.campaign.sessions.require(number).date}, after {vantage.moment}."
        )
    return played[number or list(played)[-1]]


def recap(view: View, session: Session, streams: Iterable[str]) -> Recap:
    """Only these characters are looked for in it."""
    lines, sheets = [line for line in news_lines(view) if line.session == session.number], {}
    for stream in filter(set(streams).__contains__, view.streams()):
        entries = view.entries(stream)
        own = [index for index, entry in enumerate(entries) if entry.session == session.number and entry.seq]
        (character,) = view.through(stream, entries, [Moment(session.date, session.number)])
        if character.status and own:
            told = Walk(view, stream).skip(entries[: own[0]]).lines(entries[own[0] : own[-1] + 1], to_the_end=False)
            in_session = [
                line for line in told if line.entry and line.entry.stream == stream and line.session == session.number
            ]
            lines += [line._replace(character=character.name) for line in in_session]
            sheets[stream] = character.sheet()
    return Recap(session, beats(lines), sheets)


def news_lines(view: View) -> list[Line]:
    return [plain_line(entry, None) for entry in view.news]


def beats(lines: Iterable[Line]) -> list[Beat]:
    told = []
    for is_fight, group in groupby(sorted(lines, key=attrgetter("position")), attrgetter("is_routine_combat")):
        run = list(group)
        own = list(_beats(run))
        if is_fight and len(own) > LONGEST_TOLD_FIGHT:
            names = dict.fromkeys(line.character for line in run if line.character)
            own = [Beat(list(names), f"fought through {counted(len(own), 'exchange')}")]
        told += own
    return told


def _beats(lines: list[Line]) -> Iterator[Beat]:
    """The shares of one command come together, and a gift or a blow is told from one side only."""
    entries: list[tuple[Entry, Line]] = [(line.entry, line) for line in lines if line.entry]
    for _, command in groupby(entries, lambda pair: pair[0].command):
        names: dict[tuple[str, str | None, str | None, str | None], list[str]] = {}
        bundles = set()
        for entry, line in command:
            if entry.marks.bundle is None or entry.marks.bundle not in bundles:
                phrase = f"{line.phrase}: {line.working}" if line.working else line.phrase
                alike = names.setdefault((phrase, entry.note, entry.gm_note, entry.ruling), [])
                alike += filter(None, [_subject(line)])
            bundles.add(entry.marks.bundle)
        for (phrase, *remarks), alike in names.items():
            yield Beat(alike, re.sub(r"^was\b", "were", phrase) if len(alike) > 1 else phrase, *remarks)


def _subject(line: Line) -> str | None:
    """A rename is told of the old name, so that it gives both."""
    renamed = (line.changes or {}).get(NAME)
    return (renamed and renamed.before) or line.character
