"""A subject reads from top to bottom: operations, checks, applies, words."""

from __future__ import annotations

from ledger.advice import Step
from projections.basics import limits
from projections.basics.house_rules import WholeNumber
from projections.basics.violations import Violations
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell
from projections.mechanics.counters import gain, must_afford
from projections.mechanics.status import must_be_active
from tests.third_game.rules.events import KeeperHired, LampLit
from tests.third_game.rules.keeper import OIL, RULES, Keeper

LAMP_COST = WholeNumber("lighthouse.lamp_cost", "the cost of a lamp", "The Oil that lighting a lamp takes.")


def hire(draft: Draft, name: str, wits: int) -> list[Deed]:
    event = KeeperHired(limits.checked_name(name), limits.checked_number(wits, "score", 1, 6))
    return [deed(draft.debut_stream(draft.setting.game("lighthouse"), event.name), event)]


def light(draft: Draft, name: str) -> list[Deed]:
    keeper = draft.character(name, draft.setting.game("lighthouse"))
    return [deed(keeper.stream, LampLit(keeper.setting[LAMP_COST]))]


@RULES.check
def _can_light(keeper: Keeper, event: LampLit) -> Violations:
    yield from must_be_active(keeper)
    yield from must_afford(keeper, {OIL: event.oil})


@RULES.apply
def _hire(keeper: Keeper, event: KeeperHired, seq: int) -> None:
    keeper.wits = event.wits


@RULES.apply
def _light(keeper: Keeper, event: LampLit, seq: int) -> None:
    gain(keeper, {OIL: -event.oil})
    keeper.lamps += 1


@tell.register
def _told(event: KeeperHired | LampLit) -> str:
    return "was hired as a keeper" if isinstance(event, KeeperHired) else f"lit a lamp for {event.oil} Oil"


@step_of.register
def _step(event: KeeperHired | LampLit) -> Step:
    return Step("keeper hire", event.name, wits=event.wits) if isinstance(event, KeeperHired) else Step("level-up")
