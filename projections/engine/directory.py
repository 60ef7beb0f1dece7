"""Who is in the campaign and what they are called, from the naming entries alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property

from attrs import define

from ledger.copying import copied
from ledger.entry import Entry, Position
from ledger.errors import InputError, Words
from ledger.events import Debut
from ledger.timeline import Timeline
from projections.basics.advice import Page, see
from projections.basics.names import key_of, quoted, suggestion, unaccented, words_of
from projections.basics.violations import Finding, Violation
from projections.basics.wording import listed
from projections.engine.streams import foe_name


@define
class Listing:
    stream: str
    npc: bool
    # The debut, then each rename, in order of effect. A foe has none.
    namings: list[Entry]

    @property
    def name(self) -> str:
        return self.names[-1] if self.namings else foe_name(self.stream) or ""

    @property
    def names(self) -> list[str]:
        return [entry.event.name_given() or "" for entry in self.namings]

    def name_at(self, position: Position) -> str:
        return self.names[max(0, sum(entry.position < position for entry in self.namings) - 1)]


class Directory:
    def __init__(self, timeline: Timeline) -> None:
        self.listings: dict[str, Listing] = {}
        # Even a character whose enrollment was voided has a name in the log.
        self._names: dict[str, str] = {}
        # By the key of a name: the streams that ever bore it. Those with several are the only ones that can clash.
        self._bearers: dict[str, tuple[str, ...]] = {}
        self._shared: dict[str, None] = {}
        self._list(timeline)

    def _list(self, timeline: Timeline) -> None:
        listings: dict[str, Listing] = {}
        for entry in timeline.standing:
            if entry.stream not in listings and isinstance(entry.event, Debut):
                listings[entry.stream] = Listing(entry.stream, entry.event.npc, [entry])
            elif entry.stream in listings and entry.event.name_given():
                listings[entry.stream].namings.append(entry)
        self.listings |= listings
        self._names |= {entry.stream: name for entry in timeline.entries if (name := entry.event.name_given())}
        for stream, listing in listings.items():
            self._names[stream] = listing.name
            for key in map(key_of, listing.names):
                if stream not in (bearers := self._bearers.get(key, ())):
                    self._bearers[key] = (*bearers, stream)
                    self._shared |= {key: None} if bearers else {}

    def relisted(self, timelines: Mapping[str, Timeline]) -> "Directory":
        """With these streams read afresh, and the rest as they are."""
        later = copied(self)
        later.listings, later._names = self.listings.copy(), self._names.copy()
        vars(later).pop("_by_word", None)
        later._bearers, later._shared = self._bearers.copy(), self._shared.copy()
        is_in_order = True
        for stream, timeline in timelines.items():
            old, last = later.listings.get(stream), next(reversed(later.listings.values()), None)
            later._list(timeline)
            if (new := later.listings.get(stream)) is old:
                later.listings.pop(stream, None)
            elif new and last:
                is_in_order &= _debut(new)[:2] == _debut(old)[:2] if old else _debut(new) > _debut(last)
        if not is_in_order:
            later.listings = {each.stream: each for each in sorted(later.listings.values(), key=_debut)}
        return later

    def name_of(self, stream: str) -> str | None:
        return self._names.get(stream) or foe_name(stream)

    def subject_of(self, entry: Entry) -> str | None:
        """Whom an entry is told of. A rename is told of the old name, so that it gives both."""
        listing = self.listings.get(entry.stream)
        if listing and entry.event.name_given() and not isinstance(entry.event, Debut):
            return listing.name_at(entry.position)
        return self.name_of(entry.stream)

    def bearing(self, key: str) -> list[Listing]:
        return [self.listings[stream] for stream in self._bearers.get(key, ()) if stream in self.listings]

    def fitting(self, text: str, at: Position | None = None) -> list[Listing]:
        """Whom this text could mean.

        An exact name beats part of a name, the right accents beat none, and the name at that position beats today's.
        """
        key = key_of(text)
        if fits := _bearers(self.bearing(key), at, lambda name: key_of(name) == key):
            return fits
        return self._with_the_words(text, at, words_of) or self._with_the_words(text, at, _plain_words)

    def _with_the_words(self, text: str, at: Position | None, split: Callable[[str], list[str]]) -> list[Listing]:
        words = set(split(text))
        return _bearers(self._sharing_a_word(text), at, lambda name: words <= set(split(name)))

    def _sharing_a_word(self, text: str) -> list[Listing]:
        """All who could ever have been meant by it, and perhaps more."""
        return min((self._by_word.get(word, []) for word in _plain_words(text)), key=len, default=[])

    @cached_property
    def _by_word(self) -> dict[str, list[Listing]]:
        by_word = defaultdict(list)
        for listing in self.listings.values():
            for word in {word for name in listing.names for word in _plain_words(name)}:
                by_word[word].append(listing)
        return by_word

    def find(self, text: str, at: Position | None = None) -> Listing:
        """An old name finds its character only at a position where it was in use."""
        fits = self.fitting(text, at)
        if len(fits) > 1:
            names = listed((quoted(each.name) for each in fits), "or")
            raise InputError(f'"{text}" could be {names}. Give more of the name.')
        if not fits:
            raise InputError(f'Nobody is called "{text}".', *self._hint(text))
        return fits[0]

    def ever_called(self, text: str) -> list[Listing]:
        """Like `fitting`, but it also tries former names, which an old spreadsheet may still use."""
        return self.fitting(text) or self._once_called(text)

    def _once_called(self, text: str) -> list[Listing]:
        words = set(words_of(text))
        exact = [each for each in self.bearing(key_of(text)) if key_of(text) in map(key_of, each.names[:-1])]
        alike = self._sharing_a_word(text)
        return exact or [each for each in alike if any(words <= set(words_of(name)) for name in each.names[:-1])]

    def _hint(self, text: str) -> Words:
        if renamed := self._once_called(text):
            return (f" That was a name of {renamed[0].name}.",)
        if text.isdigit():
            return (' A number with a space in it needs quotes, as in "1 200".',)
        guess = suggestion(text, (each.name for each in self.listings.values()))
        return (guess,) if guess else see(Page.ROSTER)

    def findings(self) -> Iterator[Finding]:
        for key in self._shared:
            namesakes = [each for each in self.bearing(key) if key_of(each.name) == key]
            namesakes.sort(key=lambda listing: listing.namings[-1].seq)
            for listing in namesakes[1:]:
                violation = Violation("name-taken", f"There is already a {namesakes[0].name}.", "Choose another name.")
                yield Finding(listing.namings[-1], violation)


def _debut(listing: Listing) -> Position:
    return listing.namings[0].position


def _plain_words(text: str) -> list[str]:
    return words_of(unaccented(text))


def _bearers(listings: list[Listing], at: Position | None, fits: Callable[[str], bool]) -> list[Listing]:
    then = [each for each in listings if at and _debut(each) < at and fits(each.name_at(at))]
    # Before its debut a character goes by its first name, so that the answer can say that the date is too early.
    return then or [each for each in listings if fits(each.name) or (at and fits(each.name_at(at)))]
