"""A subject reads from top to bottom: commands, handlers, checks, applies, words."""

from __future__ import annotations

from attrs import frozen

from projections.basics import limits
from projections.basics.advice import Command
from projections.basics.house_rules import WholeNumber
from projections.basics.violations import Violations
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.mechanics.counters import gain, must_afford
from projections.mechanics.status import must_be_active
from projections.mechanics.verbs import LevelUp
from tests.third_game.rules.events import KeeperHired, LampLit
from tests.third_game.rules.keeper import OIL, Keeper

LAMP_COST = WholeNumber("lighthouse.lamp_cost", "the cost of a lamp", "The Oil that lighting a lamp takes.")


@frozen
class Hire(Command):
    name: str
    wits: int


def hire(situation: Situation, command: Hire) -> Decision:
    event = KeeperHired(limits.checked_name(command.name), limits.checked_number(command.wits, "score", 1, 6))
    return [deed(situation.debut_stream(situation.setting.game("lighthouse"), event.name), event)]


def light(situation: Situation, command: LevelUp) -> Decision:
    keeper = situation.character(command.character, situation.setting.game("lighthouse"))
    return [deed(keeper.stream, LampLit(keeper.setting[LAMP_COST]))]


def _can_light(keeper: Keeper, event: LampLit) -> Violations:
    yield from must_be_active(keeper)
    yield from must_afford(keeper, {OIL: event.oil})


def _hire(keeper: Keeper, event: KeeperHired, seq: int) -> None:
    keeper.wits = event.wits


def _light(keeper: Keeper, event: LampLit, seq: int) -> None:
    gain(keeper, {OIL: -event.oil})
    keeper.lamps += 1


def _told(event: KeeperHired | LampLit) -> str:
    return "was hired as a keeper" if isinstance(event, KeeperHired) else f"lit a lamp for {event.oil} Oil"


def _command(event: KeeperHired | LampLit, deed: Recalled) -> Command:
    return Hire(event.name, event.wits) if isinstance(event, KeeperHired) else LevelUp(deed.name)


SUBJECT = Subject(
    events=[KeeperHired, LampLit],
    checks=[_can_light],
    applies=[_hire, _light],
    sentences=[_told],
    commands=[_command],
    handlers=[hire],
)
