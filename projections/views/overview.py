"""Views across characters: what changed between two moments, and what waits for the GM."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ledger.events.campaign import OPERATION_STREAM
from projections.engine.character import Character
from projections.engine.fights import open_fight
from projections.engine.game import Task
from projections.fights.commands import EndFight
from projections.story.operations import CloseOperation, Operations
from projections.views.gm import GmView
from projections.views.lines import Changes, changes_between
from projections.views.requests import request_tasks, requests_from


class Difference(NamedTuple):
    stream: str
    name: str
    changes: Changes
    is_new: bool
    tasks: list[Task]


def difference(before: Character, after: Character) -> Difference:
    changes = changes_between(before.fields(), after.fields())
    name = after.name if after.status else before.name
    return Difference(after.stream, name, changes, not before.status, after.tasks())


def diff(start: GmView, end: GmView, names: Sequence[str]) -> list[Difference]:
    later = max(end, start, key=lambda each: len(each.listings))
    differences = [difference(start.character(stream), end.character(stream)) for stream in later.streams(names)]
    return [each for each in differences if each.changes]


def todo(view: GmView, characters: Iterable[Character]) -> Iterator[tuple[str, Task]]:
    for character in characters:
        reminders = (each for remind in view.registry.reminders for each in remind(view, character.stream))
        for task in [*character.tasks(), *reminders]:
            yield character.name, task
    yield from request_tasks(requests_from(view.entries_in))
    if (fight := open_fight(view.campaign)) and view.moment.of([fight.start]):
        title = getattr(fight.start.event, "title", None) or "A fight"
        yield title, Task("fight", "still being fought", EndFight())
    for each in Operations(view.entries_in(OPERATION_STREAM)).open:
        yield each.name, Task("operation", "an open operation", CloseOperation(each.name))
