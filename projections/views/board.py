"""A fight at a glance."""

from collections.abc import Mapping
from typing import NamedTuple

from projections.engine.campaign import Campaign
from projections.engine.character import Status
from projections.engine.fights import fights_of, open_fight
from projections.engine.moments import Moment
from projections.fights.fight import Fight
from projections.fights.fighting import Combatant
from projections.fights.finding import fight_as_of, no_fight
from projections.mechanics import effects

LOOK_AHEAD = 4


class Place(NamedTuple):
    name: str
    side: str
    current: Mapping[str, int]
    maximum: Mapping[str, int]
    defenses: Mapping[str, int]
    # What the order goes by, such as a meter.
    order: Mapping[str, int]
    down: bool
    # Somebody who is retired in the middle of a fight has no more turns either.
    status: Status | None
    effects: list[effects.Running]


class Board(NamedTuple):
    # None when it is over, or nobody is standing.
    turn: str | None
    round: int
    title: str | None
    ended: bool
    next: list[str]
    combatants: list[Place]

    def is_beaten(self, side: str) -> bool:
        return all(each.down or each.status is not Status.ACTIVE for each in self.combatants if each.side == side)


def board(campaign: Campaign, moment: Moment | None = None) -> Board:
    """Of the open fight, or of the last that had begun by a moment."""
    if moment is None:
        recorded = open_fight(campaign)
    else:
        begun = (each for each in fights_of(campaign) if moment.of([each.start]))
        recorded = max(begun, key=lambda each: each.start.position, default=None)
    if recorded is None:
        raise no_fight(f" as of {moment}" if moment else "")
    return board_of(
        fight_as_of(campaign, recorded, moment), ended=bool(moment and recorded.end and moment.of([recorded.end]))
    )


def open_board(campaign: Campaign) -> Board | None:
    if open_fight(campaign) is None:
        return None
    return board(campaign)


def board_of(fight: Fight, *, ended: bool = False) -> Board:
    return Board(
        turn=fight.actor.name if fight.actor and not ended else None,
        round=fight.order.round,
        title=fight.started.title,
        ended=ended,
        next=[each.name for each in fight.coming(0 if ended else LOOK_AHEAD)],
        combatants=[_place(fight, each) for each in sorted(fight.combatants, key=lambda each: each.is_against)],
    )


def _place(fight: Fight, combatant: Combatant) -> Place:
    character = combatant.character
    pools = fight.fighting.pools(character)
    return Place(
        name=character.name,
        side="foes" if combatant.is_against else "party",
        current={pool: character.current(pool) for pool in pools},
        maximum={pool: character.maximum(pool) for pool in pools},
        defenses=fight.fighting.defenses(character),
        order={fight.order.heading: fight.order.figure(combatant)},
        down=character.is_down,
        status=character.status,
        effects=effects.on_sheet(character),
    )
