"""The journal and the operations, as the GM or the players may read them."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from attrs import evolve

from ledger.entry import Entry, Position
from ledger.events import Departure
from ledger.events.corrections import Correction
from ledger.events.story import SITE, Noted, Topic
from ledger.timeline import POSITION
from projections.basics.names import key_of
from projections.basics.search import Search
from projections.basics.wording import sentence
from projections.engine.streams import system_of
from projections.story.operations import Operation, Operations
from projections.views.gm import GmView
from projections.views.lines import Line, plain_line
from projections.views.log import Filter, log
from projections.views.view import View


class Note(NamedTuple):
    seq: int | None
    date: dt.date
    session: int | None
    story_date: str | None
    text: str
    # A character goes by the name that they have by now.
    about: list[Topic]
    secret: bool
    position: Position
    # For a note on another entry, what that entry says.
    on: str | None = None
    # The player who wrote it, if a GM did not.
    by: str | None = None

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.about]

    def is_found_by(self, search: Search) -> bool:
        return search.finds([self.text, *self.names])

    def is_about(self, subject: Topic) -> bool:
        if system_of(subject.of):
            return any(each.of == subject.of for each in self.about)
        return any(key_of(each.name) == key_of(subject.name) and not system_of(each.of) for each in self.about)


def notes_in(view: View, session: int | None = None) -> list[Note]:
    names = view.names
    return [
        Note(
            seq=entry.seq,
            date=entry.date,
            session=entry.session,
            story_date=view.story_date(entry.position),
            text=note.text,
            about=[_as_called(each, names.get(each.of, each.name)) for each in note.about],
            secret=note.secret,
            position=entry.position,
            by=entry.marks.sender.player if entry.marks.sender else None,
        )
        for entry in view.story(session)
        if isinstance(note := entry.event, Noted)
    ]


def _as_called(topic: Topic, name: str) -> Topic:
    return topic if topic.name == name else evolve(topic, name=name)


def notes_on(view: View, lines: Iterable[Line]) -> list[Note]:
    """The notes and GM notes on other entries. One that a command put on several is told once, about them all."""
    names = view.names
    alike: dict[tuple[int, str, bool], list[tuple[Entry, Line]]] = defaultdict(list)
    for line in sorted(lines, key=attrgetter("position")):
        if (entry := line.entry) and not line.voided_by and not isinstance(entry.event, Correction):
            for text, is_for_the_gm in ((entry.note, False), (entry.gm_note, True)):
                if text:
                    alike[entry.command, text, is_for_the_gm].append((entry, line))
    notes = []
    for (_, text, is_for_the_gm), noted in alike.items():
        entry, line = noted[0]
        about = [Topic(names[each], each) for each in dict.fromkeys(one.stream for one, _ in noted) if each in names]
        is_secret = is_for_the_gm or all(each.is_secret for _, each in noted)
        when = entry.date, entry.session, view.story_date(entry.position)
        notes.append(Note(entry.seq, *when, text, about, is_secret, entry.position, sentence(line.phrase)))
    return notes


def journal(view: View, session: int | None, search: Search | None) -> list[Note]:
    """A search also finds the notes on other entries. Players get no numbers, whose gaps would count the secrets."""
    notes = notes_in(view, session)
    if search:
        others = notes_on(view, _lines_with_notes(view, session))
        notes = sorted((each for each in (*notes, *others) if each.is_found_by(search)), key=attrgetter("position"))
    return [each._replace(seq=None) for each in notes] if view.for_players else notes


def _lines_with_notes(view: View, session: int | None) -> list[Line]:
    if isinstance(view, GmView):
        return log(view.campaign, Filter(as_of=view.moment, session=session, has_note=True))
    entries = chain(view.news, view.story(), *map(view.entries, view.streams()))
    noted = (entry for entry in entries if entry.note and session in (None, entry.session))
    return [plain_line(view.setting_history, entry, None, for_players=True) for entry in noted]


class Dossier(NamedTuple):
    # Operations are numbered from 1, in the order opened.
    number: int
    operation: Operation
    reward: Mapping[str, int]
    # The story's dates.
    began: str | None
    ended: str | None
    # The streams of all who have been deployed on it.
    party: list[str]
    # The notes about the operation, or about a site of the same name.
    notes: list[Note]


def gm_dossiers(view: GmView) -> list[Dossier]:
    return dossiers(view, view.moment.of(entry for _, entry in view.campaign.deployments), notes_in(view))


def dossiers(view: View, entries: Iterable[Entry], journal: list[Note]) -> list[Dossier]:
    """`entries` must include every deployment, and may include any other entry."""
    operations, notes = list(Operations(view.story())), defaultdict[int | str, list[Note]](list)
    for note in journal:
        for topic in note.about:
            if topic.opening or topic.of == SITE:
                notes[topic.opening or key_of(topic.name)].append(note)
    parties: list[dict[str, None]] = [{} for _ in operations]
    by_name: dict[str, list[int]] = {}
    for index, operation in enumerate(operations):
        by_name.setdefault(key_of(operation.name), []).append(index)
    for entry in entries:
        # A deployment may come before the opening, so it belongs to the first of its name that is not closed yet.
        for index in by_name.get(key_of(entry.event.operation), ()) if isinstance(entry.event, Departure) else ():
            if not (closing := operations[index].closing) or entry.position < closing.position:
                parties[index][entry.stream] = None
                break
    return [
        Dossier(
            number,
            each,
            each.reward,
            view.story_date(each.opening.position),
            each.closing and view.story_date(each.closing.position),
            [*party],
            sorted(
                {one.seq: one for key in (each.identity, key_of(each.name)) for one in notes[key]}.values(),
                key=POSITION,
            ),
        )
        for number, (each, party) in enumerate(zip(operations, parties, strict=True), start=1)
    ]
