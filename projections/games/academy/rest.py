"""Rest, which every cadet knows."""

from ledger.events import Event
from projections.basics.advice import Command
from projections.basics.dice import D4
from projections.basics.violations import Violations
from projections.engine.deeds import Decision, Deed, Part
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.academy.cadet import Cadet, cadet_called
from projections.games.academy.commands import Rest
from projections.games.academy.events import Rested
from projections.games.academy.house_rules import rulebook
from projections.mechanics.acts import Action
from projections.mechanics.pools import must_be_standing, restore, room_for
from projections.mechanics.status import must_be_active


def rest(situation: Situation, command: Rest) -> Decision:
    return [Deed(tuple(resting(situation, cadet_called(situation, command.character), command.d4).parts))]


def resting(situation: Situation, cadet: Cadet, d4: int | None) -> Action:
    replaced, figures = situation.previous(Rested), rulebook(cadet.setting).rest
    rested = Rested(D4.roll(d4, replaced.d4 if replaced else None), figures["ki"])
    return Action([Part(cadet.stream, rested)], figures["ap"])


def _can_rest(cadet: Cadet, event: Rested) -> Violations:
    yield from must_be_active(cadet)
    yield from must_be_standing(cadet)


def _rest(cadet: Cadet, event: Rested, seq: int) -> None:
    restore(cadet, "HP", event.d4)
    restore(cadet, "KI", event.ki)


def _within_the_pools(event: Rested, cadet: Cadet) -> Event:
    return Rested(room_for(cadet, "HP", event.d4), room_for(cadet, "KI", event.ki))


def _rested(event: Rested) -> str:
    return f"rested for {event.d4} HP and {event.ki} KI"


def _rolled(event: Rested) -> str:
    return f"d4 ({event.d4})"


def _command(event: Rested, deed: Recalled) -> Command:
    return Rest(deed.name, event.d4)


SUBJECT = Subject(
    events=[Rested],
    handlers=[rest],
    checks=[_can_rest],
    applies=[_rest],
    sentences=[_rested],
    workings=[_rolled],
    as_it_went=[_within_the_pools],
    commands=[_command],
)
