"""One game session as a story."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ledger.entry import Entry, Position
from ledger.errors import InputError
from ledger.events.campaign import CLOCK_STREAM, JOURNAL_STREAM, OPERATION_STREAM
from ledger.events.story import ClockPassed, ClockSet, Noted
from projections.basics.fields import NAME
from projections.basics.wording import counted
from projections.engine.commands import StartSession
from projections.engine.game import Sheet
from projections.engine.moments import Moment
from projections.engine.sessions import Session
from projections.views import narration
from projections.views.gm import GmView
from projections.views.lines import Line, dated, plain_line
from projections.views.tale import Fall, fights_in
from projections.views.typed_texts import texts_of_lines
from projections.views.view import View
from projections.views.walk import Walk

# Outside a fight, a longer run of blows is told as one line.
MOST_TOLD_BLOWS = 6


class Voice(StrEnum):
    # Told of its names, or of the GM.
    DEED = "deed"
    # As the GM wrote it.
    NOTE = "note"
    # A move of the story's clock.
    DATE = "date"


class Beat(NamedTuple):
    """One thing that happened, to one character or to several alike."""

    names: list[str]
    phrase: str
    note: str | None = None
    gm_note: str | None = None
    ruling: str | None = None
    voice: Voice = Voice.DEED
    is_secret: bool = False
    # Of a fight.
    turns: Sequence["Beat"] = ()


class Recap(NamedTuple):
    session: Session
    beats: list[Beat]
    # Of those who took part, by stream, as the session ended.
    sheets: dict[str, Sheet]
    # The story's first and last dates in it: none, one or two.
    story_dates: tuple[str, ...] = ()
    # Of a recap that is read alone. A chronicle has those of all its recaps.
    typed_texts: frozenset[str] = frozenset()


def session_to_recap(view: GmView, number: int | None) -> Session:
    """The last one played, if no number is given."""
    played = {session.number: session for session in view.sessions}
    if not played:
        raise InputError("There is no session to recap. Start one with ", StartSession, ".")
    if number is not None and number not in played:
        raise InputError(f"Session {number} is on {view.campaign.sessions.require(number).date}, after {view.moment}.")
    return played[number or list(played)[-1]]


def recap(view: View, session: Session, streams: Iterable[str]) -> Recap:
    """Only these characters are looked for in it."""
    lines, sheets = news_lines(view, session.number), {}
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
    return recap_of(view, session, lines, sheets)._replace(typed_texts=frozenset(texts_of_lines(view, lines)))


def recap_of(view: View, session: Session, lines: list[Line], sheets: dict[str, Sheet]) -> Recap:
    lines = dated(sorted(lines, key=attrgetter("position")), view.setting_history)
    dates = [line.story_date for line in lines if line.story_date]
    clock, first = view.setting_history.clock, next((line.entry for line in lines if line.story_date), None)
    if clock and first and isinstance(first.event, ClockPassed) and (day := clock.day_at(first.position)):
        dates.insert(0, clock.reading(day - first.event.days).text)
    return Recap(session, beats(view, lines), sheets, tuple(dict.fromkeys(dates[:1] + dates[-1:])))


def news_lines(view: View, session: int | None = None) -> list[Line]:
    news = [entry for entry in view.news if session in (None, entry.session)]
    return [plain_line(view.registry, entry, None) for entry in [*news, *view.story(session)]]


def beats(view: View, lines: list[Line]) -> list[Beat]:
    """Of lines in order. A fight is told where it starts, and whatever else happened meanwhile comes after it."""
    fights: dict[int | None, Beat] = {}
    for tale in filter(None, map(view.tale, fights_in(line.entry for line in lines))):
        if own := [line for line in lines if line.entry and narration.is_part_of(tale, line.entry)]:
            turns = list(narration.turns(own))
            party, phrase = narration.paragraph(tale, own)
            fights[own[0].seq] = _fight_beat(Beat(party, phrase), own, turns, narration.falls(tale, own))
            untold = {line.seq for line in own[1:]}
            lines = [line for line in lines if line.seq not in untold]
    told = []
    users = {
        line.entry.version: line.entry.stream for line in lines if line.entry and hasattr(line.entry.event, "targets")
    }
    for (is_combat, fight), group in groupby(lines, lambda line: (line.is_routine_combat, fights.get(line.seq))):
        run = list(group)
        # A blow has an opponent. Healing has none, however much of it there is.
        blows = list(_beats([line for line in run if line.entry and hasattr(line.entry.event, "opponent")], users))
        if fight:
            told.append(fight)
        elif is_combat and len(blows) > MOST_TOLD_BLOWS:
            names = dict.fromkeys(line.character for line in run if line.character)
            told.append(Beat(list(names), f"fought through {counted(len(blows), 'exchange')}"))
        else:
            told += _beats(run, users)
    return told


def _remarks(line: Line) -> tuple[str | None, str | None, str | None]:
    return (line.entry.note, line.entry.gm_note, line.entry.ruling) if line.entry else (None, None, None)


def _fight_beat(beat: Beat, lines: list[Line], turns: list[Line], falls: Iterable[Fall]) -> Beat:
    """What was noted of its start and its end is noted of the whole."""
    deeds = {line.entry.version for line in turns if line.entry}
    remarks = [_remarks(line) for line in lines if line.entry and line.entry.version not in deeds]
    note, gm_note, ruling = (
        " ".join(dict.fromkeys(each[n] or "" for each in remarks)).strip() or None for n in range(3)
    )
    told = [*_turn_beats(turns), *((fall.position, Beat([fall.name], "went down")) for fall in falls)]
    in_order = [each for _, each in sorted(told, key=itemgetter(0))]
    return beat._replace(note=note, gm_note=gm_note, ruling=ruling, turns=in_order)


def _turn_beats(turns: list[Line]) -> Iterator[tuple[Position, Beat]]:
    """What was noted of a deed is told once, with its first line."""
    for _, (first, *rest) in groupby(turns, lambda line: line.entry and line.entry.version):
        yield first.position, Beat([str(first.character)], _phrase(first), *_remarks(first))
        yield from ((line.position, Beat([str(line.character)], _phrase(line))) for line in rest)


def _phrase(line: Line) -> str:
    return f"{line.phrase}: {line.working}" if line.working else line.phrase


def _beats(lines: list[Line], users: Mapping[int, str]) -> Iterator[Beat]:
    """The shares of one command come together, and a gift or a blow is told from one side only.

    `users` has who used a thing, by the version of that deed. What it did to each target is told too."""
    entries: list[tuple[Entry, Line]] = [(line.entry, line) for line in lines if line.entry]
    for _, command in groupby(entries, lambda pair: pair[0].command):
        names: dict[tuple[str, str | None, str | None, str | None], list[str]] = {}
        # The kind of each deed's first entry. Another of that kind is a further target, and not the other side.
        kinds, told_once = dict[int | None, str](), False
        for entry, line in command:
            if entry.stream in (JOURNAL_STREAM, OPERATION_STREAM, CLOCK_STREAM):
                # What closing an operation does to each is worth telling too, and its notes only once.
                yield _story_beat(entry, line)
                told_once = True
            elif entry.version in users and not hasattr(entry.event, "targets"):
                if entry.stream == users[entry.version] or not hasattr(entry.event, "opponent"):
                    names.setdefault((_phrase(line), None, None, None), []).extend(filter(None, [_subject(line)]))
            elif (
                told_once or entry.marks.bundle is None or kinds.setdefault(entry.marks.bundle, line.kind) == line.kind
            ):
                phrase = _phrase(line)
                remarks = (None, None, None) if told_once else (entry.note, entry.gm_note, entry.ruling)
                alike = names.setdefault((phrase, *remarks), [])
                alike += filter(None, [_subject(line)])
        for (phrase, note, gm_note, ruling), alike in names.items():
            yield Beat(alike, re.sub(r"^was\b", "were", phrase) if len(alike) > 1 else phrase, note, gm_note, ruling)


def _story_beat(entry: Entry, line: Line) -> Beat:
    beat = Beat([], line.phrase, entry.note, entry.gm_note, entry.ruling)
    match entry.event:
        case Noted(text, _, secret):
            return beat._replace(phrase=text, voice=Voice.NOTE, is_secret=secret)
        case ClockPassed(days):
            return beat._replace(phrase=f"{counted(days, 'day')} later: {line.story_date}", voice=Voice.DATE)
        case ClockSet():
            return beat._replace(phrase=str(line.story_date), voice=Voice.DATE)
    return beat


def _subject(line: Line) -> str | None:
    """A rename is told of the old name, so that it gives both."""
    renamed = (line.changes or {}).get(NAME)
    return (renamed and renamed.before) or line.character
