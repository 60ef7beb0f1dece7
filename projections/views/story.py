"""The journal and the operations, as the GM or the players may read them."""

import datetime as dt
from collections.abc import Iterable
from typing import NamedTuple

from ledger.entry import Entry
from ledger.events.story import Noted, Topic
from projections.basics.names import key_of
from projections.engine.streams import system_of
from projections.story.journal import OPERATION
from projections.story.operations import Operation, Operations, deployed_on, deployments
from projections.views.gm import GmView
from projections.views.view import View


class Note(NamedTuple):
    seq: int
    date: dt.date
    session: int | None
    story_date: str | None
    text: str
    # A character goes by the name that they have by now.
    about: list[Topic]
    secret: bool

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.about]

    def is_about(self, subject: Topic) -> bool:
        if system_of(subject.of):
            return any(each.of == subject.of for each in self.about)
        return any(key_of(each.name) == key_of(subject.name) and not system_of(each.of) for each in self.about)


def notes_in(view: View, session: int | None = None) -> list[Note]:
    names = {stream: view.name_of(stream) for stream in view.streams()}
    return [
        Note(
            seq=entry.seq,
            date=entry.date,
            session=entry.session,
            story_date=view.story_date(entry.position),
            text=note.text,
            about=[Topic(names.get(each.of, each.name), each.of) for each in note.about],
            secret=note.secret,
        )
        for entry in view.story(session)
        if isinstance(note := entry.event, Noted)
    ]


class Dossier(NamedTuple):
    operation: Operation
    # The story's dates.
    began: str | None
    ended: str | None
    # The streams of all who have been deployed on it.
    party: list[str]
    # Those about its name.
    notes: list[Note]


def gm_dossiers(view: GmView) -> list[Dossier]:
    return dossiers(view, view.moment.of(entry for _, entry in deployments(view.campaign)))


def dossiers(view: View, entries: Iterable[Entry]) -> list[Dossier]:
    """Given at least the deployments among the characters' entries."""
    operations, notes = list(Operations(view.story())), [each for each in notes_in(view) if each.about]
    parties: list[dict[str, None]] = [{} for _ in operations]
    by_name: dict[str, list[int]] = {}
    for index, operation in enumerate(operations):
        by_name.setdefault(key_of(operation.name), []).append(index)
    for entry in entries:
        # A deployment may come before the opening, so it belongs to the first of its name that is not closed yet.
        for index in by_name.get(key_of(deployed_on(entry) or ""), ()):
            if not (closing := operations[index].closing) or entry.position < closing.position:
                parties[index][entry.stream] = None
                break
    return [
        Dossier(
            each,
            view.story_date(each.opening.position),
            each.closing and view.story_date(each.closing.position),
            [*party],
            [note for note in notes if note.is_about(Topic(each.name, OPERATION))],
        )
        for each, party in zip(operations, parties, strict=True)
    ]
