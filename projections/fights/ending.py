"""Ending a fight. Who leaves it and what they gain follow from the fight, also when that is corrected afterwards."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import groupby, islice, starmap
from typing import cast

from attrs import evolve

from ledger.entry import Entry, Foldable
from ledger.errors import InputError
from ledger.events import Debut
from ledger.events.character import Approved, Retired, Revealed
from ledger.events.fights import FightEnded, LeftFight, OfFight
from ledger.events.holdings import Awarded, Granted
from projections.basics.advice import unfilled
from projections.basics.violations import Finding, Violation
from projections.basics.wording import in_units, listed
from projections.engine.campaign import Campaign
from projections.engine.character import Character, Status
from projections.engine.commands import Amend, Redate
from projections.engine.deeds import Decision, Deed, Notice, Part
from projections.engine.fights import RecordedFight, fights_of, latest_fights, recorded_fight
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.sources import Change, Sources
from projections.engine.streams import fight_number, fight_of_foe, foe_name
from projections.fights.commands import EndFight
from projections.fights.fight import Fight
from projections.fights.finding import fight_in, fight_until
from projections.fights.foes import Foe
from projections.mechanics.belongings import goods_text
from projections.mechanics.counters import Award, award
from projections.mechanics.loot import Loot, loot_in
from projections.mechanics.party import Who
from projections.mechanics.pay import is_paid, paid_by_a_release, passed_over
from projections.mechanics.remainders import told_remainder


def end(situation: Situation, command: EndFight) -> Decision:
    """The award is the XP of the foes that are down, split among the players' characters who are still in it."""
    if command.amounts and situation.circumstances.replace:
        raise InputError("An amount is an award of its own. Amend that entry, or record one with ", Award, ".")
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
    if command.award and not fight.game.experience:
        raise InputError(f"{fight.game.title} has no levels and no counter called xp, so a foe is worth nothing.")
    if command.award and (xp := _worth_of_the_fallen(fight)):
        yield from passed_over(_party(fight), kept)
        sharing = sum(is_paid(each, kept) for each in _party(fight))
        if rest := xp % sharing if sharing else xp:
            yield told_remainder({fight.game.experience or "": rest})
    elif command.award:
        yield Notice("There is no XP to award: no foe that is down is worth any.")
    elif not command.amounts and fight.game.experience and (xp := _worth_of_the_fallen(fight)):
        awarding = Amend(situation.first_seq, changes={"award": True}, of=EndFight)
        yield Notice(f"The fallen are worth {in_units(xp, fight.game.experience)}. To give that: ", awarding)
    looter = situation.find(command.loot) if command.loot else None
    if looter:
        situation.setting.require_same_game(fight.game, looter.stream, looter.name)
        if foe_name(looter.stream):
            raise InputError(f"{looter.name} is a foe. Give the loot to a character or a stash.")
    yield from _told_loot(situation, fight, is_taken=bool(looter))
    wanted = FightEnded(fight.stream, 0 if command.award else None)
    yield _ending(fight, evolve(wanted, looter=looter.stream, receiver=looter.name) if looter else wanted, kept)
    if command.amounts:
        names = [each.name for each in _party(fight) if is_paid(each, None)]
        yield from award(situation, Award(Who(names), command.amounts, command.split))


def _told_loot(situation: Situation, fight: Fight, *, is_taken: bool) -> Iterator[Notice]:
    loot = _loot_of(fight)
    things = [
        *(in_units(fight.game.shown(unit, amount), unit) for unit, amount in loot.amounts.items()),
        *starmap(goods_text, loot.items.items()),
    ]
    if things and not is_taken:
        taking = Amend(situation.first_seq, changes={"loot": unfilled("NAME")}, of=EndFight)
        yield Notice(f"The fallen leave {listed(things)}. To take that: ", taking)
    elif is_taken and not things:
        yield Notice("There is no loot: no foe that is down has any.")


def _loot_of(fight: Fight) -> Loot:
    fallen = _fallen(fight)
    catalog = [each.name for foe in fallen[:1] for cls in fight.game.goods for each in foe.setting.all(cls)]
    return loot_in((text for each in fallen for text in cast(Foe, each).kind.loot), fight.game, catalog)


def _ending(fight: Fight, wanted: FightEnded, kept: set[str] | None) -> Deed:
    parts = [Part(each.stream, LeftFight(fight.stream, True)) for each in fight.combatants if not foe_name(each.stream)]
    paid = [each.stream for each in _party(fight) if is_paid(each, kept)]
    xp = (_worth_of_the_fallen(fight) if paid else 0) if wanted.xp is not None else None
    if xp and (unit := fight.game.experience):
        parts += [Part(stream, Awarded({unit: xp // len(paid)}, split_of={unit: xp})) for stream in paid]
    if looter := wanted.looter:
        amounts, items = _loot_of(fight)
        parts += [Part(looter, Awarded(dict(amounts)))] * bool(amounts)
        parts += [Part(looter, Granted(item, quantity)) for item, quantity in items.items()]
    return Deed((Part(fight.stream, evolve(wanted, xp=xp, pays_npcs=kept is not None)), *parts))


def _party(fight: Fight) -> list[Character]:
    allies = (each.character for each in fight.combatants if not (each.is_against or foe_name(each.stream)))
    return [each for each in allies if each.status is Status.ACTIVE]


def _fallen(fight: Fight) -> list[Character]:
    foes = (each.character for each in fight.everyone.values() if each.is_against and foe_name(each.stream))
    return [each for each in foes if each.is_down]


def _worth_of_the_fallen(fight: Fight) -> int:
    return sum(cast(Foe, each).kind.xp for each in _fallen(fight))


def _ends_reached(change: Change) -> Iterator[Foldable]:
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
    fight = fight_until(campaign, sources.cursors, recorded, now).at(now)
    return _ending(fight, event, paid_by_a_release(campaign, [sources.lead]))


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
