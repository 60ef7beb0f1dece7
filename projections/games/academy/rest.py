"""Rest, which every cadet knows."""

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
from projections.games.academy.vocabulary import REST
from projections.mechanics.acts import Action
from projections.mechanics.pools import must_be_standing


def rest(situation: Situation, command: Rest) -> Decision:
    return [Deed(tuple(resting(situation, cadet_called(situation, command.character), command.d4).parts))]


def resting(situation: Situation, cadet: Cadet, d4: int | None) -> Action:
    replaced, figures = situation.previous(Rested), rulebook(cadet.setting).rest
    roll = D4.roll(d4, replaced.roll if replaced else None)
    rested = Rested(REST, refills=(), healed={"HP": roll, "KI": figures["ki"]}, roll=roll)
    return Action([Part(cadet.stream, rested)], figures["ap"])


def _can_rest(cadet: Cadet, event: Rested) -> Violations:
    return must_be_standing(cadet)


def _rested(event: Rested) -> str:
    return f"rested for {event.healed['HP']} HP and {event.healed['KI']} KI"


def _rolled(event: Rested) -> str:
    return f"d4 ({event.roll})"


def _command(event: Rested, deed: Recalled) -> Command:
    return Rest(deed.name, event.roll)


SUBJECT = Subject(
    events=[Rested],
    handlers=[rest],
    checks=[_can_rest],
    sentences=[_rested],
    workings=[_rolled],
    commands=[_command],
)
