"""One game session as a story."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ledger.advice import Step
from ledger.entry import Entry
from ledger.errors import InputError
from ledger.events.campaign import Defined
from projections.campaign.sessions import Session
from projections.characters.character import Sheet
from projections.views.lines import Line, plain_line
from projections.views.vantage import Moment, Vantage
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


def recap(vantage: Vantage, number: int | None) -> Recap:
    played = {session.number: session for session in vantage.sessions}
    if not played:
        raise InputError("There is no session to recap. Start one with ", Step("session start"), ".")
    session = played[list(played)[-1]] if number is None else vantage.campaign.sessions.require(number)
    if session.number not in played:
        raise InputError(f"Session {number} is on {session.date}, after {vantage.moment}.")
    present = {entry.stream for entry in vantage.campaign.log.session(session.number)}
    lines, sheets = [line for line in setting_lines(vantage) if line.session == session.number], {}
    for stream in filter(present.__contains__, vantage.listings):
        entries = vantage.entries(stream)
        (character,) = vantage.through(stream, entries, [Moment(session.date, session.number)])
        if character.status and (own := [entry for entry in entries if entry.session == session.number]):
            lines += [plain_line(entry, character.name, for_players=vantage.for_players) for entry in own]
            sheets[stream] = character.sheet()
    return Recap(session, beats(lines), sheets)


def setting_lines(vantage: Vantage) -> list[Line]:
    """House rules and sites are news. The catalog is not, and may hold what the party has yet to meet."""
    return [
        plain_line(entry, None) for entry in vantage.setting_history.entries if not isinstance(entry.event, Defined)
    ]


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
                alike += [line.character] if line.character else []
            bundles.add(entry.marks.bundle)
        for (phrase, *remarks), alike in names.items():
            yield Beat(alike, re.sub(r"^was\b", "were", phrase) if len(alike) > 1 else phrase, *remarks)
