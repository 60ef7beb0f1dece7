"""What a GM needs in mind before a game."""

from collections.abc import Iterator
from operator import attrgetter
from typing import NamedTuple

from projections.basics.wording import listed
from projections.engine.character import Character, Status
from projections.mechanics import effects
from projections.story.operations import Objective, Operations, Outcome
from projections.views.gm import GmView
from projections.views.recap import Recap, recap
from projections.views.story import notes_in


class Secret(NamedTuple):
    # "character", "effect" or "note".
    kind: str
    text: str
    entry: int | None = None


class Briefing(NamedTuple):
    recap: Recap | None
    # Those in play, and the stashes.
    party: list[Character]
    # For each open operation.
    objectives: dict[str, list[Objective]]
    secrets: list[Secret]


def briefing(view: GmView) -> Briefing:
    in_play = [each for each in map(view.character, view.streams()) if each.status is Status.ACTIVE]
    return Briefing(
        recap=_last_recap(view),
        party=[each for each in in_play if not each.hidden],
        objectives={
            operation.name: [each for each in operation.objectives if each.status is Outcome.OPEN]
            for operation in Operations(view.story())
            if not operation.closing
        },
        secrets=list(_secrets(view, in_play)),
    )


def _last_recap(view: GmView) -> Recap | None:
    """A session that has only just been started has nothing to tell, so the one before it is wanted."""
    recaps = (recap(view, each, view.took_part(each.number)) for each in reversed(view.sessions))
    if (last := next(recaps, None)) is None or last.beats:
        return last
    earlier = next(recaps, last)
    return earlier if earlier.beats else last


def _secrets(view: GmView, in_play: list[Character]) -> Iterator[Secret]:
    """What is at work first, then the newest notes."""
    for character in in_play:
        for effect in effects.on_sheet(character):
            if effect.secret:
                details = effect.details.removesuffix("secret").removesuffix(", ")
                yield Secret("effect", f"{character.name} is under {effect.name}" + (details and f" ({details})"))
    for note in filter(attrgetter("secret"), reversed(notes_in(view))):
        yield Secret("note", f"{listed(note.names)}: " * bool(note.about) + note.text, note.seq)
    for character in filter(attrgetter("hidden"), in_play):
        where = character.sheet().whereabouts
        yield Secret("character", f"{character.name} is hidden" + (where and f". {where}"))
