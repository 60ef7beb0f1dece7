"""A fight at a glance."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from ledger.events import EMPTY
from ledger.events.fights import FightEnded, FightStarted
from ledger.timeline import Timeline
from projections.engine.campaign import Campaign
from projections.engine.character import Character, Status
from projections.engine.fights import RecordedFight, fights_of, open_fight, recorded_fight
from projections.engine.moments import Moment
from projections.fights.fight import Fight
from projections.fights.fighting import Combatant
from projections.fights.finding import fight_as_of, no_fight
from projections.mechanics.effects import Running, on_sheet

LOOK_AHEAD = 4


class Place(NamedTuple):
    name: str
    side: str
    current: Mapping[str, int] = EMPTY
    maximum: Mapping[str, int] = EMPTY
    defenses: Mapping[str, int] = EMPTY
    # What the order goes by, such as a meter.
    order: Mapping[str, int] = EMPTY
    down: bool = False
    # Somebody who is retired in the middle of a fight has no more turns either.
    status: Status | None = Status.ACTIVE
    effects: Sequence[Running] = ()
    # What players have seen dealt to somebody whose pools they do not know.
    damage: int | None = None
    # Players do not know that this one is in the fight.
    hidden: bool = False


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
    if not (fights := fights_to_show(campaign, moment)):
        raise no_fight(f" as of {moment}" if moment else "")
    end = fights[0].end
    return board_of(fight_as_of(campaign, fights[0], moment), ended=bool(moment and end and moment.of([end])))


def fights_to_show(campaign: Campaign, moment: Moment | None) -> list[RecordedFight]:
    """Its GM's open fight, or those that had begun by a moment, the last first."""
    if moment is None:
        return list(filter(None, [open_fight(campaign)]))
    begun = (each for each in fights_of(campaign) if moment.of([each.start]))
    return sorted(begun, key=lambda each: each.start.position, reverse=True)


def fights_on_at(campaign: Campaign, moment: Moment) -> list[RecordedFight]:
    """Of every GM, in the order begun."""
    bounds = moment.of(Timeline(campaign.log.of_kinds([FightStarted.kind, FightEnded.kind])).standing)
    are_on = {entry.stream: isinstance(entry.event, FightStarted) for entry in bounds}
    return [fight for stream, is_on in are_on.items() if is_on and (fight := recorded_fight(campaign, stream))]


def open_board(campaign: Campaign) -> Board | None:
    if open_fight(campaign) is None:
        return None
    return board(campaign)


def has_not_begun(campaign: Campaign, fight: RecordedFight) -> bool:
    """Whether it has had no opponent yet, and nothing has happened in it."""
    entries = (entry for stream in fight.streams for entry in campaign.timeline(stream).standing)
    is_quiet = all(entry.version == fight.start.version for entry in entries if entry.position > fight.start.position)
    return is_quiet and not fight.entries[1:] and not getattr(fight.start.event, "against", ())


def board_of(fight: Fight, *, ended: bool = False) -> Board:
    turns = [] if ended else list(islice(fight.turns(fight.combatants), 1 + LOOK_AHEAD))
    return Board(
        turn=turns[0][1].name if turns else None,
        round=turns[0][0] if turns else fight.order.round,
        title=fight.started.title,
        ended=ended,
        next=[each.name for _, each in turns[1:]],
        combatants=[_place(fight, each) for each in sorted(fight.combatants, key=lambda each: each.is_against)],
    )


def _place(fight: Fight, combatant: Combatant) -> Place:
    place = place_of(fight, combatant.character, side_of(combatant))
    return place._replace(
        order={fight.order.own.heading: fight.order.own.figure(combatant)}, hidden=combatant.is_lurking
    )


def side_of(combatant: Combatant) -> str:
    return "foes" if combatant.is_against else "party"


def place_of(fight: Fight, character: Character, side: str) -> Place:
    pools = fight.fighting.pools(character)
    return Place(
        name=character.name,
        side=side,
        current={pool: character.current(pool) for pool in pools},
        maximum={pool: character.maximum(pool) for pool in pools},
        defenses=fight.fighting.defenses(character),
        down=character.is_down,
        status=character.status,
        effects=on_sheet(character),
    )
