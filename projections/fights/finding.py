"""The fight that a command lands in or looks at, and its combatants by name."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from ledger.entry import Foldable, Position, end_of
from ledger.errors import InputError
from ledger.events.fights import OfFight
from projections.basics.advice import Page, see, unfilled
from projections.basics.names import only_one, suggestion
from projections.engine.campaign import Campaign
from projections.engine.cursors import Cursors, split
from projections.engine.fights import RecordedFight, fight_at, fitting, recorded_fight
from projections.engine.fold import blank, fold
from projections.engine.moments import Moment
from projections.engine.situation import Situation
from projections.engine.streams import FIGHT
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
    outgoing = {entry.seq for stream in recorded.streams for entry in situation.outgoing(stream)}
    return fight_until(campaign, situation.cursors, recorded, now, outgoing).at(now), recorded


class _Replay(NamedTuple):
    """The last fight that was worked out, and all that it rests on."""

    fight: Fight
    basis: tuple[object, ...]
    pasts: list[Sequence[Foldable]]

    def rest_of(self, pasts: list[Sequence[Foldable]]) -> list[Sequence[Foldable]] | None:
        """What each combatant has done since. None if anything comes before that, or differs."""
        if any(new[: len(old)] != old for old, new in zip(self.pasts, pasts, strict=True)):
            return None
        rest = [new[len(old) :] for old, new in zip(self.pasts, pasts, strict=True)]
        return rest if all(self.fight.position < each[0].position for each in rest if each) else None


def fight_until(
    campaign: Campaign, cursors: Cursors, recorded: RecordedFight, end: Position, without: Collection[int] = ()
) -> Fight:
    """It goes on from the last one if it can, so a turn of a notes file costs the same however long the fight."""
    history, start, streams = campaign.setting_history, recorded.start.position, recorded.streams
    pasts: list[Sequence[Foldable]] = []
    for stream in streams:
        standing = campaign.foldable(stream).standing
        past = standing[: split(standing, end)]
        pasts.append([each for each in past if each.seq not in without] if without else past)
    basis, last = (history, recorded.start, streams), campaign.last_folds.pop(FIGHT, None)
    if last and last.basis == basis and (rest := last.rest_of(pasts)):
        fight: Fight = last.fight
    else:
        fight = Fight(recorded, history, [cursors.character_at(campaign, stream, start) for stream in streams])
        rest = [each[split(each, start) :] for each in pasts]
    campaign.last_folds[FIGHT] = _Replay(fight.replay(rest), basis, pasts)
    return fight


def fight_as_of(
    campaign: Campaign, recorded: RecordedFight, moment: Moment | None = None, cursors: Cursors | None = None
) -> Fight:
    """The fight at a moment. If it is over by then, it is shown as it was just before its end."""
    history, start, end = campaign.setting_history, recorded.start.position, recorded.end
    now = moment.end if moment else end_of(max(campaign.reading_date, recorded.entries[-1].date))
    last = now if moment else end_of(date.max)
    if end and (moment is None or moment.of([end])):
        now = last = end.position
    if not (moment and moment.session):
        return fight_until(campaign, cursors or Cursors(), recorded, last).at(now)
    pasts = {stream: moment.of(campaign.timeline(stream).standing) for stream in recorded.streams}
    before = (fold(blank(stream, history), each[: split(each, start)], history) for stream, each in pasts.items())
    tails = (each[split(each, start) : split(each, last)] for each in pasts.values())
    return Fight(recorded, history, before).replay(tails).at(now)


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
