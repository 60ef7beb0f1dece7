"""The happenings of a session, or of the time before one: the story in order, and then each character's errands."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from attrs import evolve

from ledger.events import Arrival, Combat, Debut
from ledger.events.campaign import SiteApproved
from ledger.events.character import Approved, Healed, PointsSpent, Recovered
from ledger.events.checks import SheetChecked
from ledger.events.holdings import Awarded, Dropped, ItemUsed
from ledger.events.places import Returned
from ledger.events.story import CalendarLoaded, ClockPassed, LeftOver, OperationClosed, StashOpened
from projections.basics.wording import counted, listed
from projections.views.periods import Periods
from projections.views.tale import fights_in
from projections.views.telling.beats import Beat, Happening, in_a_row, remarks_on, repeated
from projections.views.telling.deeds import Deed, Teller, deeds_in, in_sentences
from projections.views.telling.errands import errand_beats, is_errand
from projections.views.telling.narration import Fights, Narration
from projections.views.telling.news import news_beat
from projections.views.view import View

# Outside a fight, a longer run of blows is told as one line.
MOST_TOLD_BLOWS = 6
# Between sessions, more awards than this are summed up, as after importing a campaign's past.
MOST_TOLD_AWARDS = 12
# In characters, of a sentence that is made of several things.
LONGEST_JOINED = 100
BOOKKEEPING = (CalendarLoaded, LeftOver, StashOpened, SheetChecked)
FIGURES = re.compile(r"( for |, and |(?<=was healed) ).*")
COST = re.compile(r" for [0-9,]+ \w+( and [0-9,]+ \w+)*$")
GAIN = re.compile(r"(?:gained|received) (?P<what>(?!the effect)(?:(?! from | and [a-z]+ ).)+?)(?P<each> each)?")


class Plot(NamedTuple):
    story: list[Beat]
    errands: list[Beat]


class Plotter:
    def __init__(self, view: View, periods: Periods, teller: Teller) -> None:
        self._view, self._periods, self._teller = view, periods, teller

    def plot(self, happenings: list[Happening], *, is_between_sessions: bool) -> Plot:
        tales = {fight: self._view.tale(fight) for fight in fights_in(each.entry for each in happenings)}
        fights = Fights({fight: tale for fight, tale in tales.items() if tale})
        deeds = deeds_in(happenings)
        if self._teller.in_full:
            return Plot(list(self._story(deeds, fights)), [])
        deeds = [deed if fights.of(deed[0].entry) else _in_brief(deed) for deed in _without_bookkeeping(deeds, fights)]
        awards = {
            deed[0].entry.version: deed for deed in deeds if len(deed) == 1 and isinstance(deed[0].event, Awarded)
        }
        if not is_between_sessions or len(list(self._teller.beats(awards.values()))) <= MOST_TOLD_AWARDS:
            awards = {}
        story, errands = [], []
        for deed in deeds:
            if deed[0].entry.version in awards and not fights.of(deed[0].entry):
                errands.append([each._replace(entry=each.entry._replace(note=None)) for each in deed])
            elif is_errand(deed):
                errands.append(deed)
            else:
                story.append(deed)
        return Plot(
            list(_run_together(self._story(_with_days_joined(story), fights))),
            list(errand_beats(errands, self._view.setting_history, self._teller.party)),
        )

    def _story(self, deeds: list[Deed], fights: Fights) -> Iterator[Beat]:
        """A fight is told where it starts, and whatever else happened meanwhile comes after it."""
        of_fight: dict[str, list[Deed]] = {}
        order: list[Deed | str] = []
        for deed in deeds:
            if not (fight := fights.of(deed[0].entry)):
                order.append(deed)
            elif fight in of_fight:
                of_fight[fight].append(deed)
            else:
                of_fight[fight] = [deed]
                order.append(fight)
        for _, group in groupby(order, _sort_of):
            run = list(group)
            for fight in (each for each in run if isinstance(each, str)):
                yield Narration(fights.tales[fight], of_fight[fight], self._teller, self._periods).beat()
            if others := [each for each in run if not isinstance(each, str)]:
                yield from self._run(others)

    def _run(self, deeds: list[Deed]) -> Iterator[Beat]:
        if not deeds[0][0].name:
            yield from (news_beat(self._view, news, self._teller.sentences(rest)) for news, *rest in deeds)
            return
        blows = [deed for deed in deeds if any(each.is_blow for each in deed)]
        if self._teller.in_full or len(blows) <= MOST_TOLD_BLOWS or _sort_of(deeds[0]) != "combat":
            yield from self._teller.beats(deeds)
        else:
            yield self._exchange(deeds, len(blows))

    def _exchange(self, deeds: list[Deed], blows: int) -> Beat:
        happenings = [each for deed in deeds for each in deed]
        subjects = {each.entry.stream: each.name for each in happenings}
        opponents = dict.fromkeys(filter(None, (getattr(each.event, "opponent", None) for each in happenings)))
        others = listed(name for name in opponents if name not in subjects.values()) if opponents else "the foe"
        fallen = listed(dict.fromkeys(each.name for each in happenings if each.hit_points == 0))
        sentences = [
            f"traded {counted(blows, 'blow')}" + (others and f" with {others}"),
            fallen and f"{fallen} went down",
        ]
        names = self._teller.party.names_for(subjects, happenings[0].entry.position)
        return Beat(names, in_sentences(list(filter(None, sentences))), turns=list(self._teller.beats(deeds)))


def _sort_of(told: Deed | str) -> str:
    if isinstance(told, str):
        return "fight"
    if not told[0].name:
        return "news"
    return "combat" if isinstance(told[0].event, Combat) and not remarks_on(told) else "other"


def _without_bookkeeping(deeds: list[Deed], fights: Fights) -> Iterator[Deed]:
    """It also leaves out the approval of a newcomer, or of a site at which somebody arrives."""
    newcomers = {deed[0].entry.stream for deed in deeds if isinstance(deed[0].event, Debut)}
    arrivals = {each.entry.command for deed in deeds for each in deed if isinstance(each.event, Arrival)}
    for deed in deeds:
        event, entry = deed[0].event, deed[0].entry
        if isinstance(event, LeftOver) or (isinstance(event, SiteApproved) and entry.command in arrivals):
            continue
        is_routine = type(event) in BOOKKEEPING or (isinstance(event, Approved) and entry.stream in newcomers)
        if remarks_on(deed) or not (is_routine or (_is_no_news(deed) and not fights.of(entry))):
            yield deed


def _is_no_news(deed: Deed) -> bool:
    """Points that were spent, an item that was dropped or did nothing, or a healing with nothing to heal."""
    return all(
        type(each.event) in (PointsSpent, Dropped)
        or (isinstance(each.event, ItemUsed) and not each.event.targets)
        or (isinstance(each.event, Healed) and not each.changes)
        for each in deed
    )


def _in_brief(deed: Deed) -> Deed:
    """A rest, a plain healing or a use is told without its figures. What goes without saying is left out."""
    lead = deed[0].event
    if isinstance(lead, OperationClosed):
        return [each for each in deed if not isinstance(each.event, Returned)]
    if isinstance(lead, Debut):
        return [each._replace(phrase=each.phrase.removesuffix(", and was approved")) for each in deed]
    if deed[0].is_use:
        return [deed[0]._replace(phrase=COST.sub("", deed[0].phrase)), *deed[1:]]
    if isinstance(lead, Recovered) or (isinstance(lead, Healed) and not deed[1:]):
        return [deed[0]._replace(phrase=FIGURES.sub("", deed[0].phrase)), *deed[1:]]
    return deed


def _with_days_joined(deeds: list[Deed]) -> list[Deed]:
    """Days that pass with nothing to tell between them are one move of the clock."""
    joined: list[Deed] = []
    for deed in deeds:
        now, last = deed[0], joined[-1][0] if joined else None
        if isinstance(now.event, ClockPassed) and last and isinstance(last.event, ClockPassed) and not last.remarks:
            event = evolve(now.event, days=last.event.days + now.event.days)
            joined[-1] = [now._replace(entry=now.entry._replace(event=event))]
        else:
            joined.append(deed)
    return joined


def _run_together(beats: Iterable[Beat]) -> Iterator[Beat]:
    """Plain things that the same names did one after another make one sentence, and a repeat is counted."""
    for names, group in groupby(beats, lambda beat: beat.names if _is_plain(beat) else None):
        if not names:
            yield from group
            continue
        sentences: list[list[str]] = []
        phrases = (repeated(phrase, len(list(same))) for phrase, same in groupby(each.phrase for each in group))
        for phrase in _with_gains_joined(phrases):
            if sentences and len(both := ", ".join([*sentences[-1], phrase])) <= LONGEST_JOINED and " and " not in both:
                sentences[-1].append(phrase)
            else:
                sentences.append([phrase])
        yield from (Beat(names, in_a_row(each)) for each in sentences)


def _with_gains_joined(phrases: Iterable[str]) -> Iterator[str]:
    """Such as "gained Brass Key and 300 Credits", from a grant and an award."""
    for is_a_gain, run in groupby(phrases, lambda phrase: bool(GAIN.fullmatch(phrase))):
        same = list(run)
        gains = [*filter(None, map(GAIN.fullmatch, same))]
        things = [thing for each in gains for thing in re.split(r" and (?=[0-9])", each["what"])]
        is_each_once = len({thing.lstrip("0123456789, ×") for thing in things}) == len(things)
        if is_a_gain and gains[1:] and is_each_once and not any(re.search(" (twice|times)$", each) for each in same):
            yield f"{same[0].split()[0]} {listed(things)}" + " each" * any(each["each"] for each in gains)
        else:
            yield from same


def _is_plain(beat: Beat) -> bool:
    return not (beat.remarks or beat.turns or ". " in beat.phrase)
