"""The fight that a command lands in or looks at, and its combatants by name."""

from bisect import bisect_left
from collections.abc import Sequence
from datetime import date

from ledger.entry import AnyEntry, Position, end_of
from ledger.errors import InputError
from ledger.events.fights import OfFight
from ledger.timeline import POSITION
from projections.basics.advice import Page, see, unfilled
from projections.basics.names import only_one, suggestion
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.cursors import split
from projections.engine.fights import RecordedFight, fight_at, fitting, recorded_fight
from projections.engine.fold import blank, fold
from projections.engine.moments import Moment
from projections.engine.situation import Situation
from projections.fights.commands import StartFight
from projections.fights.fight import Fight
from projections.fights.fighting import Combatant


def no_fight(when: str = "") -> InputError:
    return InputError(f"You have no fight open{when}. To start one: ", StartFight(foes=unfilled("KIND")))


def fight_in(situation: Situation) -> tuple[Fight, RecordedFight]:
    """A correction stays in the fight of what it replaces, whichever GM's that is."""
    campaign, now, replaced = situation.campaign, situation.position(), situation.previous(OfFight)
    recorded = replaced and recorded_fight(campaign, replaced.fight)
    if not (recorded and recorded.is_on_at(now)):
        recorded = fight_at(campaign, now, is_past=situation.is_past)
    if recorded is None:
        raise no_fight(f" at that point of {now[0]}" * situation.is_past)

    def source(stream: str, start: Position) -> tuple[Character, Sequence[AnyEntry]]:
        entries = situation.entries_so_far(stream)
        return situation.cursors.character_at(campaign, stream, start), entries[split(entries, start) :]

    return Fight(recorded, campaign.setting_history, source, now), recorded


def fight_as_of(campaign: Campaign, recorded: RecordedFight, moment: Moment | None = None) -> Fight:
    """One that is over stands as it did just before its end."""
    history, end = campaign.setting_history, recorded.end
    now = moment.end if moment else end_of(max(campaign.reading_date, recorded.entries[-1].date))
    last = now if moment else end_of(date.max)
    if end and (moment is None or moment.of([end])):
        now = last = end.position

    def source(stream: str, start: Position) -> tuple[Character, Sequence[AnyEntry]]:
        entries: Sequence[AnyEntry] = campaign.timelines.passing_bare(stream).standing
        if moment and moment.session:
            entries = moment.of(campaign.timeline(stream).standing)
        first, stop = (bisect_left(entries, each, key=POSITION) for each in (start, last))
        return fold(blank(stream, history), entries[:first], history), entries[first:stop]

    return Fight(recorded, history, source, now)


def combatants_called(fight: Fight, texts: Sequence[str]) -> list[Combatant]:
    by_name, found = {each.name: each for each in fight.combatants}, list[Combatant]()
    for text in texts:
        if not (fits := fitting(text, by_name)):
            raise InputError(f'Nobody in this fight is called "{text}".{suggestion(text, by_name)}', *see(Page.BOARD))
        # Typed apart, it would be taken for a die.
        advice = ["Join the number to the name, with no space."] * all(each[-1].isdigit() for each in fits)
        if (combatant := by_name[only_one(text, fits, *advice)]) in found:
            raise InputError(f"{combatant.name} is named twice. Name each combatant once.")
        found.append(combatant)
    return found
