"""Who is in the campaign and what they are called, from the naming entries alone."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from attrs import define

from ledger.entry import Entry, Position
from ledger.errors import InputError
from ledger.events import Debut
from ledger.timeline import Timeline
from projections.rules.findings import Breach, Finding
from projections.words.names import key_of, quoted, suggestion, words_of
from projections.words.wording import listed


@define
class Listing:
    stream: str
    npc: bool
    # The debut, then each rename, in order of effect.
    namings: list[Entry]

    @property
    def name(self) -> str:
        return self.names[-1]

    @property
    def names(self) -> list[str]:
        return [entry.event.name_given() or "" for entry in self.namings]

    def name_at(self, position: Position) -> str:
        return self.names[max(0, sum(entry.position < position for entry in self.namings) - 1)]


class Directory:
    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.listings: dict[str, Listing] = {}
        for entry in timeline.standing:
            if entry.stream not in self.listings and isinstance(entry.event, Debut):
                self.listings[entry.stream] = Listing(entry.stream, entry.event.npc, [entry])
            elif entry.stream in self.listings and entry.event.name_given():
                self.listings[entry.stream].namings.append(entry)
        self._found: dict[str, list[Listing]] = {}

    def name_of(self, stream: str) -> str | None:
        """Even a character whose enrollment was voided has a name in the log."""
        return self._every_name.get(stream)

    @cached_property
    def _every_name(self) -> dict[str, str]:
        ever = {entry.stream: name for entry in self._timeline.entries if (name := entry.event.name_given())}
        return ever | {stream: listing.name for stream, listing in self.listings.items()}

    def fitting(self, text: str) -> list[Listing]:
        """An exact name wins over whole words of a name."""
        if text not in self._found:
            self._found[text] = _fitting(text, [(each.name, each) for each in self.listings.values()])
        return self._found[text]

    def find(self, text: str, at: Position | None = None) -> Listing:
        """An old name finds its character only at a position where it was in use."""
        fits = self.fitting(text)
        if at and not fits:
            fits = _fitting(text, [(each.name_at(at), each) for each in self.listings.values()])
        if len(fits) > 1:
            names = listed((quoted(each.name) for each in fits), "or")
            raise InputError(f'"{text}" could be {names}. Give more of the name.')
        if not fits:
            raise InputError(f'Nobody is called "{text}".{self._hint(text)}')
        return fits[0]

    def ever_called(self, text: str) -> list[Listing]:
        """For a spreadsheet kept over years, which may still use a name that has since changed."""
        return self.fitting(text) or self._once_called(text)

    def _once_called(self, text: str) -> list[Listing]:
        return _fitting(text, [(name, each) for each in self.listings.values() for name in each.names[:-1]])

    def _hint(self, text: str) -> str:
        if renamed := self._once_called(text):
            return f" That was a name of {renamed[0].name}."
        if text.isdigit():
            return ' A number with a space in it needs quotes, as in "1 200".'
        return suggestion(text, (each.name for each in self.listings.values())) or " See registrar roster."

    def findings(self) -> Iterator[Finding]:
        bearers = defaultdict(list)
        for listing in self.listings.values():
            bearers[key_of(listing.name)].append(listing)
        for listings in bearers.values():
            first, *later = sorted(listings, key=lambda listing: listing.namings[-1].seq)
            for listing in later:
                breach = Breach("name-taken", f"There is already a {first.name}.", "Choose another name.")
                yield Finding(listing.namings[-1], breach)


def _fitting(text: str, named: list[tuple[str, Listing]]) -> list[Listing]:
    words = set(words_of(text))
    exact = [listing for name, listing in named if key_of(name) == key_of(text)]
    fits = exact or [listing for name, listing in named if words and words <= set(words_of(name))]
    return list({listing.stream: listing for listing in fits}.values())
