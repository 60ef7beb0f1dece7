"""Ending a fight. Who leaves it and what they gain follow from the fight, also when that is corrected afterwards."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from typing import cast

from ledger.entry import AnyEntry, Entry, Position
from ledger.errors import InputError
from ledger.events import Debut
from ledger.events.character import Approved, Retired, Revealed
from ledger.events.fights import FightEnded, LeftFight, OfFight
from ledger.events.holdings import Awarded
from projections.basics.violations import Finding, Violation
from projections.engine.campaign import Campaign
from projections.engine.character import Character, Status
from projections.engine.commands import Amend, Redate
from projections.engine.cursors import split
from projections.engine.deeds import Decision, Deed, Notice, Part
from projections.engine.fights import RecordedFight, fights_of, latest_fights, recorded_fight
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.sources import Change, Sources
from projections.engine.streams import fight_number, fight_of_foe, foe_name
from projections.fights.commands import EndFight
from projections.fights.fight import Fight
from projections.fights.finding import fight_in
from projections.fights.foes import Foe
from projections.mechanics.pay import is_paid, paid_by_a_release, passed_over
from projections.mechanics.remainders import told_remainder


def end(situation: Situation, command: EndFight) -> Decision:
    """The award is the XP of the foes that are down, split among the players' characters who are still in it."""
    if command.award and not situation.is_past and (last := next(fights_of(situation.campaign), None)) and last.end:
        raise InputError(
            "Your last fight is over. To give its award: ", Amend(last.end.seq, changes={"award": True}, of=EndFight)
        )
    fight, recorded = fight_in(situation)
    if recorded.end and not situation.previous(FightEnded):
        raise InputError(
            f"That fight ends with entry {recorded.end.seq}. To end it sooner, move that with ", Redate, "."
        )
    kept = paid_by_a_release(situation.campaign, situation.predecessors())
    if command.award and (xp := _worth_of_the_fallen(fight)):
        yield from passed_over(_party(fight), kept)
        sharing = sum(is_paid(each, kept) for each in _party(fight))
        if rest := xp % sharing if sharing else xp:
            yield told_remainder({"XP": rest})
    elif command.award:
        yield Notice("There is no XP to award: no foe that is down is worth any.")
    yield _ending(fight, command.award, kept)


def _ending(fight: Fight, has_award: bool, kept: set[str] | None) -> Deed:
    parts = [Part(each.stream, LeftFight(fight.stream, True)) for each in fight.combatants if not foe_name(each.stream)]
    paid = [each.stream for each in _party(fight) if is_paid(each, kept)]
    xp = (_worth_of_the_fallen(fight) if paid else 0) if has_award else None
    if xp:
        parts += [Part(stream, Awarded({"XP": xp // len(paid)}, split_of={"XP": xp})) for stream in paid]
    return Deed((Part(fight.stream, FightEnded(fight.stream, xp, pays_npcs=kept is not None)), *parts))


def _party(fight: Fight) -> list[Character]:
    allies = (each.character for each in fight.combatants if not each.is_against)
    return [each for each in allies if each.status is Status.ACTIVE]


def _worth_of_the_fallen(fight: Fight) -> int:
    foes = (each.character for each in fight.everyone.values() if foe_name(each.stream))
    return sum(cast(Foe, each).kind.xp for each in foes if each.is_down)


def _ends_reached(change: Change) -> Iterator[AnyEntry]:
    events = [entry.event for entry in change.touched]
    for stream, start in change.starts(Debut, Approved, Retired, Revealed).items():
        events += [entry.event for entry in change.entries_from(stream, start)]
    fights = {event.fight for event in events if isinstance(event, OfFight)}
    fights.update(filter(None, map(fight_of_foe, change.after.changed_since(change.before))))
    for stream in fights:
        if (recorded := recorded_fight(change.after, stream)) and recorded.end:
            yield recorded.end


def _end_again(event: FightEnded, sources: Sources) -> Deed | None:
    campaign, now = sources.campaign, sources.position
    if not ((recorded := recorded_fight(campaign, event.fight)) and recorded.is_on_at(now)):
        return None

    def source(stream: str, start: Position) -> tuple[Character, Sequence[AnyEntry]]:
        entries = campaign.bare_timeline(stream).standing
        character = sources.cursors.character_at(campaign, stream, start)
        return character, entries[split(entries, start) : split(entries, now)]

    fight = Fight(recorded, campaign.setting_history, source, now)
    return _ending(fight, event.xp is not None, paid_by_a_release(campaign, [sources.lead]))


def _left_open(campaign: Campaign, streams: Collection[str]) -> Iterator[Finding]:
    """No command would reach a fight that is open while its GM has a later one."""
    fights = [fight for stream in filter(fight_number, streams) if (fight := recorded_fight(campaign, stream))]
    for gm, own in groupby(sorted(fights, key=partial(_gm_of, campaign)), partial(_gm_of, campaign)):
        latest = list(latest_fights(campaign, gm))
        behind = islice(fights_of(campaign, gm), len(latest), len(latest) + 1)
        for fight in {each.stream: each for each in (*own, *behind) if latest and not each.end}.values():
            if cast(int, fight_number(fight.stream)) < cast(int, fight_number(latest[-1].stream)):
                yield _still_open(fight.start, latest[-1].start)


def _gm_of(campaign: Campaign, fight: RecordedFight) -> str:
    return campaign.timeline(fight.stream).entries[0].author


def _still_open(start: Entry, later: Entry) -> Finding:
    message = f"The fight of entry {start.seq} is still open when the fight of entry {later.seq} starts."
    way_out = "A GM has one fight open at a time. To end it somewhere else, move its end with ", Redate, "."
    return Finding(later, Violation("fight-open", message, way_out))


SUBJECT = Subject(handlers=[end], dependents=[_ends_reached], reworks=[_end_again], audits=[_left_open])
