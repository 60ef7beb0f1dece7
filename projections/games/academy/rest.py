"""Rest, which every cadet knows."""

from ledger.advice import Step
from ledger.events import Event
from projections.basics.dice import D4
from projections.basics.violations import Violations
from projections.engine.deeds import Deed, Part
from projections.engine.draft import Draft
from projections.engine.sentences import as_it_went, step_of, tell, working
from projections.games.academy.cadet import RULES, Cadet, cadet_called
from projections.games.academy.events import Rested
from projections.games.academy.house_rules import rulebook
from projections.mechanics.acts import Action
from projections.mechanics.pools import must_be_standing, restore, room_for
from projections.mechanics.status import must_be_active


def rest(draft: Draft, name: str, d4: int | None = None) -> list[Deed]:
    return [Deed(tuple(resting(draft, cadet_called(draft, name), d4).parts))]


def resting(draft: Draft, cadet: Cadet, d4: int | None) -> Action:
    replaced, figures = draft.previous(Rested), rulebook(cadet.setting).rest
    rested = Rested(D4.roll(d4, replaced.d4 if replaced else None), figures["ki"])
    return Action([Part(cadet.stream, rested)], figures["ap"])


@RULES.check
def _can_rest(cadet: Cadet, event: Rested) -> Violations:
    yield from must_be_active(cadet)
    yield from must_be_standing(cadet)


@RULES.apply
def _rest(cadet: Cadet, event: Rested, seq: int) -> None:
    restore(cadet, "HP", event.d4)
    restore(cadet, "KI", event.ki)


@as_it_went.register
def _within_the_pools(event: Rested, cadet: Cadet) -> Event:
    return Rested(room_for(cadet, "HP", event.d4), room_for(cadet, "KI", event.ki))


@tell.register
def _rested(event: Rested) -> str:
    return f"rested for {event.d4} HP and {event.ki} KI"


@working.register
def _rolled(event: Rested) -> str:
    return f"d4 ({event.d4})"


@step_of.register
def _step(event: Rested) -> Step:
    return Step("rest", d4=event.d4)
