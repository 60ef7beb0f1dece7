"""What is left over from a split. A stash keeps the money, for as long as a share of that split stands."""

from collections.abc import Iterator, Sequence
from typing import cast

from attrs import evolve

from ledger.deeds import RecordedDeed
from ledger.entry import Entry, Foldable, position
from ledger.events.holdings import Awarded
from ledger.events.story import LeftOver
from projections.basics import wording
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.deeds import Decision, Deed, Notice, deed
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.engine.sources import Change, Sources
from projections.engine.streams import is_stash, system_of
from projections.mechanics.amounts import Amounts


def left_over(situation: Situation, party: Sequence[Character], totals: Amounts) -> Decision:
    """Gives a split's leftover money to the stash. A replaced split keeps its old remainder, which is reworked."""
    rest = {unit: party[0].game.shown(unit, total % len(party)) for unit, total in totals.items()}
    money = {unit: amount for unit, amount in rest.items() if amount and unit == party[0].game.money}
    replaced, stash = situation.circumstances.replace, None
    if money and replaced and (earlier := _standing_leads(situation.campaign.deeds([replaced]).played(), LeftOver)):
        stash = earlier[0].stream
    elif money and (stash := _only_stash(situation, party)):
        yield deed(stash, LeftOver({unit: int(amount) for unit, amount in money.items()}))
    yield told_remainder(rest, money, stash and situation.campaign.directory.name_of(stash))


def told_remainder(rest: Amounts, money: Amounts | None = None, stash: str | None = None) -> Notice:
    whole, kept = wording.amounts(rest), money if money and stash else {}
    lost = wording.amounts({unit: amount for unit, amount in rest.items() if unit not in kept})
    if kept and lost:
        return Notice(f"Left over: {whole}. {stash} keeps {wording.amounts(kept)}, and nobody gets {lost}.")
    fate = f" {stash} keeps it." if kept else " It goes to nobody." if lost else ""
    return Notice(f"Left over: {whole or 'nothing'}.{fate}")


def _only_stash(situation: Situation, party: Sequence[Character]) -> str | None:
    system, now = party[0].system, situation.position()
    stashes = [
        stream
        for stream, listing in situation.campaign.directory.listings.items()
        if is_stash(stream) and system_of(stream) == system and listing.namings[0].position < now
    ]
    # Players see the stash, so it gets nothing from a split among hidden characters.
    return stashes[0] if len(stashes) == 1 and not all(each.hidden for each in party) else None


def with_its_split_kept(campaign: Campaign, share: Awarded, old: Entry) -> Awarded:
    """An amended share still belongs to its split, for each amount that the amendment did not change."""
    was = cast(Awarded, old.event)
    totals = {unit: total for unit, total in was.split_of.items() if share.amounts.get(unit) == was.amounts[unit]}
    return evolve(share, each=False, split_of=totals, among=_among(campaign, old)) if totals else share


def _among(campaign: Campaign, share: Entry) -> int:
    """How many shared a split. Format 2 did not record that, so its entries are counted."""
    recorded = cast(Awarded, share.event).among
    return recorded or sum(isinstance(each.event, Awarded) for each in campaign.log.command(share.command))


def _standing_leads(deeds: Sequence[RecordedDeed], cls: type) -> list[Entry]:
    return [each.lead for each in deeds if each.standing and isinstance(each.lead.event, cls)]


def _remainders_reached(change: Change) -> Iterator[Foldable]:
    head = change.before.log.head
    shares = {each.seq for each in change.touched if isinstance(each.event, Awarded) and each.seq <= head}
    if shares and any(map(is_stash, change.after.directory.listings)):
        for each in change.before.deeds(shares).played():
            if isinstance((lead := each.lead).event, LeftOver):
                yield from filter(None, [change.after.timeline(lead.stream).standing_for(lead)])


def _remainder_again(event: LeftOver, sources: Sources) -> Deed | None:
    campaign, lead = sources.campaign, sources.lead
    if not (stash := sources.folded(lead.stream)).status:
        return None
    deeds, money = campaign.deeds([lead.seq]).played(), stash.game.money or ""
    shares = {
        each.seq: (each, total)
        for each in _standing_leads(deeds, Awarded)
        if (total := cast(Awarded, each.event).split_of.get(money))
    }
    rest = sum(total % among for total, among in {(total, _among(campaign, each)) for each, total in shares.values()})
    nothing = deed(lead.stream, LeftOver({}))._replace(notes=(None, None))
    # Format 2 could give one group several remainders. The first now stands for them all.
    if not rest or lead.seq != _standing_leads(deeds, LeftOver)[0].seq:
        return nothing
    days = [(each.date, each.session) for each, _ in shares.values()]
    day, session = (lead.date, lead.session) if (lead.date, lead.session) in days else days[0]
    if position(day, lead.place, 0) < campaign.directory.listings[lead.stream].namings[0].position:
        return nothing
    notes = [(each.note, each.gm_note) for each, _ in shares.values()]
    kept = deed(lead.stream, LeftOver({money: rest}), on=day, session=session)
    return kept._replace(notes=(lead.note, lead.gm_note) if (lead.note, lead.gm_note) in notes else notes[0])


SUBJECT = Subject(dependents=[_remainders_reached], reworks=[_remainder_again])
