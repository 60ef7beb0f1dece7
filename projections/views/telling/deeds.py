"""The characters' deeds in sentences: each deed once, and the shares of one command together."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ledger.entry import Position
from ledger.events import Combat, Debut
from ledger.events.fights import Acted
from ledger.events.holdings import Awarded, GiftGiven, GiftReceived, Granted
from projections.basics.wording import listed
from projections.views.telling.beats import Beat, Happening, Remark, ended, in_a_row, remarks_on
from projections.views.telling.party import Party

Deed = list[Happening]
# Names by stream.
Subjects = dict[str, str]


def deeds_in(happenings: Iterable[Happening]) -> list[Deed]:
    """A part that is no character's, such as the closing of an operation, leads its deed."""
    deeds = groupby(happenings, lambda each: each.entry.version)
    return [sorted(deed, key=lambda each: bool(each.name)) for _, deed in deeds]


def from_one_side(deed: Deed) -> Deed:
    """A blow or a gift is told by whoever made it. If that character is hidden, it is told by whoever took it."""
    if assists := [each for each in deed if isinstance(each.event, Acted) and each.event.ally]:
        return assists
    first_blow = next((each.event.kind for each in deed if each.is_blow), None)
    has_giver = any(isinstance(each.event, GiftGiven) for each in deed)
    return [
        each
        for each in deed
        if not (each.is_blow and each.event.kind != first_blow)
        and not (has_giver and isinstance(each.event, GiftReceived))
        and not each.event.is_implied
    ]


class Teller:
    def __init__(self, party: Party, *, in_full: bool) -> None:
        self.party = party
        self.in_full = in_full

    def beats(self, deeds: Iterable[Deed]) -> Iterator[Beat]:
        groups: list[list[Deed]] = []
        for deed in deeds:
            if groups and self._go_together(groups[-1][-1][0], deed[0]):
                groups[-1].append(deed)
            else:
                groups.append([deed])
        for group in groups:
            yield from self._shares(group)

    def _go_together(self, last: Happening, this: Happening) -> bool:
        """True for the shares of one command, and for the same thing typed for one character after another."""
        is_same_again = last.phrase == this.phrase and not (self.in_full or isinstance(this.event, Combat))
        return is_same_again or last.entry.command == this.entry.command

    def _shares(self, deeds: list[Deed]) -> Iterator[Beat]:
        """Deeds that read alike are one beat, unless they are the same character's."""
        alike: dict[tuple[object, ...], tuple[Subjects, list[Happening], list[str], tuple[Remark, ...]]] = {}
        seen, position = Counter[tuple[object, ...]](), deeds[0][0].entry.position
        for deed in deeds:
            if clauses := self._clauses(deed):
                (subjects, own), remarks = clauses[0], remarks_on(deed)
                rest = [self._sentence(*each, position) for each in clauses[1:]]
                reading = (tuple(map(_phrase, own)), tuple(rest), remarks)
                seen[reading, *subjects] += 1
                alike.setdefault((reading, seen[reading, *subjects]), ({}, own, rest, remarks))[0].update(subjects)
        for subjects, own, rest, remarks in alike.values():
            names = self.party.names_for(subjects, position)
            yield Beat(names, in_sentences([_predicate(own, subjects, names), *rest]), remarks)

    def sentences(self, deed: Deed) -> list[str]:
        return [self._sentence(*each, deed[0].entry.position) for each in self._clauses(deed)]

    def _sentence(self, subjects: Subjects, own: list[Happening], position: Position) -> str:
        names = self.party.names_for(subjects, position)
        return f"{listed(names)} {_predicate(own, subjects, names)}"

    def _clauses(self, deed: Deed) -> list[tuple[Subjects, list[Happening]]]:
        """What was done, gathered under whoever did it."""
        told = from_one_side(deed)
        if not self.in_full:
            # A blow names what it was struck with.
            strikers = {each.entry.stream for each in told if getattr(each.event, "thing", None)}
            told = [each for each in told if not (each.is_use and each.entry.stream in strikers)]
        told += [each._replace(phrase="went down", working=None) for each in deed if each.hit_points == 0]
        by_phrase: dict[str, list[Happening]] = {}
        for each in told:
            by_phrase.setdefault(_phrase(each), []).append(each)
        clauses: dict[tuple[str, ...], tuple[Subjects, list[Happening]]] = {}
        for same in by_phrase.values():
            subjects = {each.entry.stream: each.name for each in same}
            clauses.setdefault(tuple(subjects), (subjects, []))[1].append(same[0])
        return list(clauses.values())


def in_sentences(phrases: Sequence[str]) -> str:
    """Each gets a full stop, except the last."""
    return " ".join([*map(ended, phrases[:-1]), *phrases[-1:]])


def _phrase(happening: Happening) -> str:
    return f"{happening.phrase} ({happening.working})" if happening.working else happening.phrase


def _shared(happening: Happening) -> str:
    """Its phrase when it is said of several characters."""
    phrase, event = _phrase(happening), happening.event
    if isinstance(event, Granted) and event.quantity == 1:
        return f"received one {event.item} each"
    return f"each {phrase}" if isinstance(event, Debut) else phrase + " each" * isinstance(event, Awarded | Granted)


def _predicate(own: list[Happening], subjects: Subjects, names: Sequence[str]) -> str:
    phrases = [_shared(each) if len(subjects) > 1 else _phrase(each) for each in own]
    return in_a_row([re.sub(r"(^|, and )was\b", r"\1were", each) for each in phrases] if names[1:] else phrases)
