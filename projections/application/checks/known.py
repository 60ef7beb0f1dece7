"""A character as their player may know them, at one place in the story."""

from collections.abc import Sequence
from functools import cached_property

from attrs import frozen

from ledger.entry import Entry, Position
from ledger.errors import InputError
from ledger.events import Event
from ledger.events.character import Revealed
from ledger.events.checks import SheetChecked
from projections.basics.advice import Command, Pairs
from projections.basics.fields import INVENTORY, Field, Manner
from projections.basics.names import by_words, key_of, match
from projections.engine.campaign import Campaign
from projections.engine.game import Counter
from projections.engine.moments import Moment
from projections.mechanics.belongings import known_item, known_names
from projections.mechanics.secrecy import is_hidden_after
from projections.views.explain import fields_named, is_number
from projections.views.glimpses import Glimpse
from projections.views.gm import GmView
from projections.views.lines import Line
from projections.views.players import players_view
from projections.views.veil import veiled
from projections.views.walk import Walk


@frozen
class Check(Command):
    character: str
    # Each field as the GM names it, with what the paper says.
    numbers: Pairs
    adjust: bool = False


class UpTo(GmView):
    """The campaign just before a position, without the entries that are being replaced."""

    def __init__(self, campaign: Campaign, end: Position, session: int | None, outgoing: Sequence[Entry] = ()) -> None:
        self._end, self._outgoing = end, {entry.seq for entry in outgoing}
        super().__init__(campaign, Moment(end[0], session))

    def _so_far(self, entries: list[Entry]) -> list[Entry]:
        return self.moment.of(each for each in entries if each.position < self._end and each.seq not in self._outgoing)

    def has_joined(self, stream: str) -> bool:
        listing = self.campaign.directory.listings.get(stream)
        return bool(listing and self._so_far(listing.namings[:1]))


class _AsIfRevealed(GmView):
    """One character's entries, with `last` added. A hidden character is treated as revealed."""

    def __init__(self, view: GmView, stream: str, last: Event | None) -> None:
        self.campaign, self.moment, self.setting_history = view.campaign, view.moment, view.setting_history
        self.known_to_players = {stream: view.campaign.directory.listings[stream]}
        entries = view.entries(stream)
        more = filter(None, [last, Revealed() if is_hidden_after(entries) else None])
        self._entries = entries + [entries[-1]._replace(event=event) for event in more]

    def as_players_see(self, stream: str) -> list[Entry]:
        """A paper sheet is compared with what its player knew then, whatever has been hidden since."""
        return veiled(self._entries, self.setting_history.for_players(self.secret_now), self.moment.date)


class KnownSheet:
    """The sheet that a player knows, for a character who has joined. `last` is one more event to apply to it."""

    def __init__(self, view: GmView, stream: str, last: Event | None = None) -> None:
        self.view, self.stream = view, stream
        self._view = seen = players_view(_AsIfRevealed(view, stream, last), [stream])
        (self.character,) = seen.through(stream, seen.entries(stream), [Moment(seen.moment.date)])
        self._fields = self.character.fields()
        self._by_key = {key_of(field): value for field, value in self._fields.items()}

    def field_named(self, text: str) -> Field:
        """Finds a field as `explain` does. It may also be an item that the ledger lacks, or a number agreed before."""
        if not self.has(text) and (absent := self._absent(text)):
            return absent
        field, *others = fields_named(text, self.character.game, self._fields)
        if others:
            raise InputError(f"Which of {text}? Choose from {', '.join([field, *others])}.")
        if not is_number(self._fields[field]):
            raise InputError(f"{self.character.name}'s {field.label} is not a number, so it cannot be checked.")
        return field

    def _absent(self, text: str) -> Field | None:
        key, _, name = map(str.strip, text.partition("."))
        counts = [INVENTORY, *(field.group for field in self._fields if field.group.manner is Manner.COUNT)]
        if name and (group := next((each for each in counts if each.key == key_of(key)), None)):
            is_known = group == INVENTORY and by_words(name, known_names(self.character))
            return group.field(known_item(self.character, name) if is_known else name)
        events = (entry.event for entry in self.view.entries(self.stream))
        agreed = match(text, (key for event in events if isinstance(event, SheetChecked) for key in event.numbers))
        return Field(agreed, label=agreed) if agreed else None

    def has(self, key: str) -> bool:
        return key_of(key) in self._by_key

    def number(self, key: str) -> int:
        """What is not on the sheet, such as an item that has run out, counts as 0."""
        value = self._by_key.get(key_of(key))
        return value if is_number(value) else 0

    def label(self, key: str) -> str:
        return next((field.label for field in self._fields if field == key), key)

    def counter(self, field: Field) -> Counter | None:
        return next((each for each in self.character.game.counters if each.key == field.lower()), None)

    @cached_property
    def lines(self) -> list[Line]:
        lines = Walk(self._view, self.stream).lines(self._view.entries(self.stream))
        return [line for line in lines if not (line.entry and isinstance(line.entry.event, Glimpse))]
