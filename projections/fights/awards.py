"""What a fight is worth, and a word when a correction changes that after the award."""

from collections.abc import Iterator
from typing import cast

from ledger.errors import Words
from ledger.events.fights import FightEnded
from projections.engine.campaign import Campaign
from projections.engine.commands import Amend
from projections.engine.fights import recorded_fight
from projections.engine.registry import Subject
from projections.engine.streams import foe_name
from projections.fights.commands import EndFight
from projections.fights.fight import Fight
from projections.fights.finding import fight_as_of
from projections.fights.foes import Foe


def worth_of_the_fallen(fight: Fight) -> int:
    foes = (each.character for each in fight.everyone.values() if foe_name(each.stream))
    return sum(cast(Foe, each).kind.xp for each in foes if each.is_down)


def _outdated_award(before: Campaign, after: Campaign, stream: str) -> Iterator[Words]:
    old, new = recorded_fight(before, stream), recorded_fight(after, stream)
    if not (old and new and old.end and new.end) or (given := cast(FightEnded, new.end.event).xp) is None:
        return
    worth = worth_of_the_fallen(fight_as_of(after, new))
    if worth not in (given, worth_of_the_fallen(fight_as_of(before, old))):
        yield (
            f"The foes that are down are now worth {worth:,} XP, and the award split {given:,}. To split it again: ",
            Amend(new.end.seq, changes={"award": True}, of=EndFight),
        )


def _outdated_awards(before: Campaign, after: Campaign) -> Iterator[Words]:
    changed = filter(foe_name, after.changed_since(before))
    for fight in dict.fromkeys(stream.split(":")[1] for stream in changed):
        yield from _outdated_award(before, after, fight)


SUBJECT = Subject(
    aftermaths=[_outdated_awards],
)
