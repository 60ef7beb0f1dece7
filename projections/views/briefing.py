"""What a GM needs in mind before a game."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from projections.basics.wording import listed
from projections.engine.character import Character, Status
from projections.engine.game import Task
from projections.mechanics import effects
from projections.mechanics.secret_things import secretly_modifying
from projections.story.operations import Objective, Operations, Outcome
from projections.views.gm import GmView
from projections.views.overview import todo
from projections.views.recap import Recap, story_so_far
from projections.views.story import notes_in
from projections.views.telling.beats import Beat


class Secret(NamedTuple):
    # "character", "effect", "thing" or "note".
    kind: str
    text: str
    entry: int | None = None


class Briefing(NamedTuple):
    recap: Recap | None
    # What was recorded after it, in no session.
    since: list[Beat]
    # Those in play, and the stashes.
    party: list[Character]
    # For each open operation.
    objectives: dict[str, list[Objective]]
    secrets: list[Secret]
    # With whom each is about.
    tasks: list[tuple[str, Task]]


def briefing(view: GmView) -> Briefing:
    last, since, characters = story_so_far(view)
    in_play = [each for each in characters if each.status is Status.ACTIVE]
    return Briefing(
        recap=last,
        since=since,
        party=[each for each in in_play if not each.hidden],
        objectives={
            operation.name: [each for each in operation.objectives if each.status is Outcome.OPEN]
            for operation in Operations(view.story())
            if not operation.closing
        },
        secrets=list(_secrets(view, in_play)),
        tasks=[(name, task) for name, task in todo(view, characters) if task.kind != "operation"],
    )


def _secrets(view: GmView, in_play: list[Character]) -> Iterator[Secret]:
    """What is at work first, then the newest notes."""
    for character in in_play:
        for effect in effects.on_sheet(character):
            if effect.secret:
                details = effect.details.removesuffix("secret").removesuffix(", ")
                yield Secret("effect", f"{character.name} is under {effect.name}" + (details and f" ({details})"))
        for name in () if character.hidden else secretly_modifying(character):
            yield Secret("thing", f"Players do not know what {name} does for {character.name}")
    for note in filter(attrgetter("secret"), reversed(notes_in(view))):
        yield Secret("note", f"{listed(note.names)}: " * bool(note.about) + note.text, note.seq)
    for character in filter(attrgetter("hidden"), in_play):
        where = character.sheet().whereabouts
        yield Secret("character", f"{character.name} is hidden" + (where and f". {where}"))
