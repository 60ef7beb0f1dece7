"""A fight as one paragraph, which opens into its turns."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter

from ledger.entry import Entry, Position
from ledger.events.fights import ChangedSides, EffectActed, EnteredFight, LeftFight, OfFight, TurnEnded, TurnSkipped
from ledger.events.holdings import Awarded, Granted
from projections.basics.wording import counted, listed
from projections.engine.fights import is_fighting
from projections.engine.streams import foe_name
from projections.views.periods import Periods
from projections.views.tale import Aside, Fate, FoeAct, Tale, TurnEnd
from projections.views.telling.beats import Beat, Happening, Voice, remarks_on
from projections.views.telling.deeds import Deed, Teller, in_sentences

MOST_NAMED = 5
NUMBERED = re.compile(r" [0-9]+$")


class Fights:
    """Finds the fight that an entry is part of."""

    def __init__(self, tales: Mapping[str, Tale]) -> None:
        self.tales = tales
        self._ended_by = {tale.end.version: fight for fight, tale in tales.items() if tale.end}
        self._of_stream: dict[str, list[tuple[Position, str]]] = defaultdict(list)
        for fight, tale in sorted(tales.items(), key=lambda pair: pair[1].start):
            for stream in tale.streams:
                self._of_stream[stream].append((tale.start, fight))

    def of(self, entry: Entry) -> str | None:
        if entry.version in self._ended_by:
            return self._ended_by[entry.version]
        if isinstance(entry.event, OfFight):
            return entry.event.fight if entry.event.fight in self.tales else None
        own = self._of_stream[entry.stream]
        if not (is_fighting(entry.event) and (begun := bisect_left(own, entry.position, key=itemgetter(0)))):
            return None
        _, fight = own[begun - 1]
        end = self.tales[fight].end
        return None if end and end.position < entry.position else fight


class Narration:
    """Tells the part of a fight that took place in one session."""

    def __init__(self, tale: Tale, deeds: list[Deed], teller: Teller, periods: Periods) -> None:
        self._tale, self._deeds, self._teller = tale, deeds, teller
        self._happenings = [each for deed in deeds for each in deed]
        first = deeds[0][0].entry
        period = periods.of(first.session, first.position)

        def is_here(each: Aside | TurnEnd | Entry) -> bool:
            return periods.of(each.session, each.position) == period

        self._is_over = bool(tale.end and is_here(tale.end))
        self._ours = [each for each in self._happenings if each.entry.stream not in tale.against]
        self._side = {each.entry.stream: each.name for each in self._ours}
        self._names = teller.party.names_for(self._side, first.position)
        self._hit_points = {each.name: each.hit_points for each in self._ours if each.hit_points is not None}
        self._asides = list(filter(is_here, tale.asides))
        self._fled = list(self._flights())
        own_turns = [
            TurnEnd(each.entry.position, each.entry.session, each.entry.version, each.event.round)
            for each in self._happenings
            if isinstance(each.event, TurnEnded)
        ]
        self._turn_ends = sorted([*own_turns, *filter(is_here, tale.turn_ends)], key=attrgetter("position"))

    def beat(self) -> Beat:
        """Notes on the fight's start and end go with the paragraph."""
        names = self._names or list(dict.fromkeys(each.name for each in self._happenings))
        sentences = [
            self._opening(),
            *self._noted(Fate.JOINED),
            *self._turncoats(),
            *self._falls(),
            *self._noted(Fate.FLED),
            *self._departures(),
            *self._ending(),
            *self._reward(),
        ]
        bounds = (each for deed in self._deeds if not self._told_of(deed) for each in deed)
        return Beat(names, in_sentences(sentences), remarks_on(bounds), turns=list(self._turns()))

    # The paragraph

    def _opening(self) -> str:
        tale, rounds = self._tale, max((each.round for each in self._turn_ends), default=0)
        is_new = any(isinstance(each.event, EnteredFight) for each in self._happenings)
        verb = ("sparred" if tale.is_sparring else "fought") + ("" if is_new else " on")
        link = " with" if tale.is_sparring else "" if is_new else " against"
        whom = f"{link} {listed(tale.opponents) or 'an unseen foe'}" if self._side else ""
        length = f" for {counted(rounds, 'round')}" if is_new else f" up to round {rounds}"
        title, outcome = f" ({tale.title})" if tale.title else "", self._outcome()
        return verb + whom + length * bool(rounds) + title + (f", and {outcome}" if outcome else "")

    def _flights(self) -> Iterator[Happening]:
        """On our side. One who is down is taken out of a fight, and does not flee."""
        down = set[str]()
        for each in self._ours:
            if each.hit_points is not None:
                (down.discard if each.hit_points else down.add)(each.name)
            if _is_leaving(each) and each.name not in down:
                yield each

    @property
    def _left(self) -> str:
        return "bowed out" if self._tale.is_sparring else "fled"

    def _noted(self, fate: Fate) -> Iterator[str]:
        noted = [each for each in self._asides if each.note and each.fate is fate]
        yield from (f"{each.name} {self._verb(each)}: {each.note}" for each in noted[:MOST_NAMED])

    def _a_few(self, names: Sequence[str]) -> str:
        """A foe's number means nothing in a story, so those of one kind are counted."""
        foes = {*map(foe_name, self._tale.against)}
        kinds = Counter(NUMBERED.sub("", each) if each in foes else each for each in dict.fromkeys(names))
        told = [
            f"{count} × {kind}" if count > 1 else "one " * (kind not in names) + kind for kind, count in kinds.items()
        ]
        text = listed(
            told[:MOST_NAMED] + [counted(sum([*kinds.values()][MOST_NAMED:]), "other")] * bool(told[MOST_NAMED:])
        )
        return re.sub("^one ", "One ", text)

    def _turncoats(self) -> Iterator[str]:
        characters = [each.name for each in self._happenings if isinstance(each.event, ChangedSides)]
        if names := characters + [each.name for each in self._asides if each.fate is Fate.TURNED]:
            yield f"{self._a_few(names)} changed sides"

    def _departures(self) -> Iterator[str]:
        theirs = [each.name for each in self._asides if each.fate is Fate.FLED and not each.note]
        for names in (
            theirs,
            [] if self._is_routed and not self._tale.is_sparring else [each.name for each in self._fled],
        ):
            if names:
                yield f"{self._a_few(names)} {self._left}"

    def _verb(self, aside: Aside) -> str:
        """A note says how a foe left, which may be by giving up."""
        left = "left the fight" if aside.note else self._left
        verbs = {Fate.JOINED: "joined", Fate.FELL: "went down", Fate.FLED: left, Fate.TURNED: "changed sides"}
        return verbs[aside.fate]

    def _falls(self) -> Iterator[str]:
        """The outcome tells of a whole side that fell."""
        fallen = [each.name for each in self._ours if each.hit_points == 0]
        if risen := [name for name in fallen if self._hit_points[name]]:
            yield f"{self._a_few(risen)} went down, but got back up"
        ours = [] if self._is_over and self._is_lost else [name for name in fallen if not self._hit_points[name]]
        is_won = self._outcome() == "won" and not self._tale.gone
        theirs = [] if is_won else [each.name for each in self._asides if each.fate is Fate.FELL]
        if ours or theirs:
            yield f"{self._a_few(ours + theirs)} went down"

    @property
    def _is_lost(self) -> bool:
        return bool(self._side) and all(self._hit_points.get(name) == 0 for name in self._side.values())

    @property
    def _is_routed(self) -> bool:
        """It is over, and all of our side who could still stand had left."""
        if not (self._is_over and self._fled and self._tale.standing):
            return False
        stayed = {each.name for each in self._ours if isinstance(each.event, LeftFight) and each.event.at_its_end}
        return all(self._hit_points.get(name) == 0 for name in stayed)

    def _outcome(self) -> str | None:
        """Such as "won". None while it goes on, or if neither side had the better of it."""
        tale = self._tale
        if not (self._is_over and self._side):
            return None
        if self._is_lost and tale.is_sparring:
            return "lost" if tale.standing else "drew"
        if self._is_lost:
            return "were beaten" if self._names[1:] else "was beaten"
        if self._is_routed:
            return "lost" if tale.is_sparring else "had to flee"
        if tale.standing or not (tale.down or tale.gone):
            return None
        return "held the field" if tale.gone and not tale.is_sparring else "won"

    def _ending(self) -> Iterator[str]:
        tale = self._tale
        if not self._is_over:
            yield "The fight goes on"
        elif self._outcome():
            yield from self._last_blow()
        elif tale.is_sparring:
            yield "It ended with no winner"
        else:
            yield f"It ended with {counted(tale.standing, 'foe')} still standing" if tale.standing else "It ended there"

    def _last_blow(self) -> Iterator[str]:
        if self._tale.standing or self._tale.gone or len(self._side) < 2:
            return
        for fall in [each for each in self._asides if each.fate is Fate.FELL][-1:]:
            # An effect that acts as the next turn starts is in the same deed, after this turn's end.
            if not any(each.version == fall.version and each.position < fall.position for each in self._turn_ends):
                deed = (each for each in self._ours if each.entry.version == fall.version)
                yield from [f"{each.name} struck the last blow" for each in deed if each.is_blow or each.is_use][:1]

    def _reward(self) -> Iterator[str]:
        """The XP is split, and the loot is one character's."""
        awards = [each for each in self._happenings if isinstance(each.event, Awarded | Granted)]
        split = [each for each in awards if getattr(each.event, "split_of", None)]
        if shares := {each.name: each.phrase for each in split}:
            share = next(iter(shares.values()))
            names = self._names if set(shares) == set(self._side.values()) else shares
            yield f"{listed(names)} {share}" + " each" * (len(shares) > 1)
        if loot := [each for each in awards if each not in split]:
            yield f"{loot[0].name} took {listed(re.sub('^(gained|received) ', '', each.phrase) for each in loot)}"

    # The turns

    def _turns(self) -> Iterator[Beat]:
        told = sorted([*self._own_turns(), *self._turns_aside()], key=itemgetter(0))
        for round_, own in groupby(told, lambda pair: self._round_at(pair[0])):
            if round_:
                yield Beat([], f"Round {round_}", voice=Voice.ROUND)
            yield from (beat for _, beat in own)

    def _round_at(self, position: Position) -> int:
        """The round of the turn that was under way at this position."""
        ends = self._turn_ends
        return ends[min(bisect_left(ends, position, key=attrgetter("position")), len(ends) - 1)].round if ends else 0

    def _told_of(self, deed: Deed) -> Deed:
        return [each for each in deed if not (each.event.is_implied or isinstance(each.event, Awarded | Granted))]

    def _own_turns(self) -> Iterator[tuple[Position, Beat]]:
        fled = {each.entry.seq for each in self._fled} | {each.position[2] for each in self._asides}
        for deed in filter(None, map(self._told_of, self._deeds)):
            deed = [
                each._replace(phrase=self._left) if _is_leaving(each) and each.entry.seq in fled else each
                for each in deed
            ]
            # What an effect does as the next turn starts is told apart, and without this turn's notes.
            effects = [[each] for each in deed if isinstance(each.event, EffectActed | TurnSkipped)]
            action = self._with_the_foe(
                [each for each in deed if not isinstance(each.event, EffectActed | TurnSkipped)]
            )
            for index, part in enumerate(filter(None, [action, *effects])):
                for beat in self._teller.beats([part]):
                    yield part[0].entry.position, beat._replace(remarks=() if index else beat.remarks)

    def _with_the_foe(self, action: Deed) -> Deed:
        """A foe has no entries that a reader sees, so its side of a deed comes from the tale."""
        blows = self._tale.blows
        if struck := [each for each in action if each.entry.seq in blows]:
            falls = [each._replace(phrase="went down", working=None) for each in struck if each.hit_points == 0]
            rest = [each for each in action if each.entry.seq not in blows]
            return [
                *(_by_foe(blows[each.entry.seq], each, blows[each.entry.seq].text) for each in struck),
                *rest,
                *falls,
            ]
        if action and (use := self._tale.uses.get(action[0].entry.version)):
            phrase = f"used {use.text} on {listed(dict.fromkeys(each.name for each in action))}"
            return [_by_foe(use, action[0]._replace(working=None), phrase), *action]
        return action

    def _turns_aside(self) -> Iterator[tuple[Position, Beat]]:
        """The comings and goings of foes. Those of visible characters are among their own entries."""
        told = {each.entry.position for each in self._happenings}
        for each in self._asides:
            if each.position not in told:
                yield each.position, Beat([each.name], self._verb(each) + (f" ({each.note})" if each.note else ""))


def _by_foe(act: FoeAct, in_place_of: Happening, phrase: str) -> Happening:
    entry = in_place_of.entry._replace(stream=act.stream)
    return in_place_of._replace(entry=entry, name=act.name, phrase=phrase, changes={})


def _is_leaving(happening: Happening) -> bool:
    return isinstance(happening.event, LeftFight) and not happening.event.at_its_end
