"""Which recorded deed a new one is the next version of."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.advice import Option, Step, see
from ledger.deeds import Deeds, RecordedDeed
from ledger.entry import Entry
from ledger.errors import InputError
from ledger.events.campaign import CampaignFounded
from ledger.events.corrections import Correction
from ledger.events.files import NotesRun
from ledger.events.tables import TableImported
from projections.engine.campaign import Campaign
from projections.engine.deeds import Deed
from projections.engine.sentences import step_of, tell
from projections.games import system_of


class Replaced(NamedTuple):
    """A new version, beside the parts of the one before it. A deed that a replacement adds has none of those."""

    old: list[Entry]
    new: list[Entry]
    old_stood: bool
    # All that it lacks is what the GM changed.
    is_amendment: bool = False


def correctable(deeds: Deeds, seq: int, verb: str) -> RecordedDeed:
    deed = deeds.deed(seq)
    if isinstance(event := deed.lead.event, CampaignFounded | Correction | NotesRun | TableImported):
        if isinstance(event, Correction):
            lead = f"Entry {seq} is a correction, and cannot be {verb}. To take it back: "
            raise InputError(lead, Step("void", seq))
        raise InputError(f"Entry {seq} ({tell(event)}) cannot be {verb}.", *see("log"))
    return deed


class Succession:
    """The deeds that one command may replace. Each new deed follows the one of its kind about the same character."""

    def __init__(self, candidates: Sequence[RecordedDeed], named: RecordedDeed | None = None) -> None:
        self.named = named
        self.candidates = candidates
        self._free = list(candidates)

    @classmethod
    def of_entry(cls, campaign: Campaign, seq: int, verb: str = "replaced") -> "Succession":
        """Its deed, and the other characters' shares of any command that recorded a version of one of them."""
        deeds = campaign.deeds([seq])
        named = correctable(deeds, seq, verb)
        shares = [each for each in deeds.played() if each is not named and system_of(each.lead.stream)]
        return cls([named, *sorted(shares, key=lambda each: not each.standing)], named)

    def about(self, stream: str) -> RecordedDeed | None:
        """The deed whose date and place a new one about this character takes."""
        return next((each for each in self.candidates if each.lead.stream == stream), self.named)

    def outgoing(self, stream: str) -> list[Entry]:
        """What a new deed must be decided without."""
        return [entry for each in self.candidates for entry in each.standing if entry.stream == stream]

    def predecessors(self, deeds: Sequence[Deed]) -> list[RecordedDeed | None]:
        keys = [(step_of(deed.parts[0].event).verb, deed.parts[0].stream) for deed in deeds]
        found = [self._take(self._free, *key) for key in keys]
        if self.named is None:
            return [each or self._take(self._free, verb) for each, (verb, _) in zip(found, keys, strict=True)]
        verb, verbs = _verb(self.named), [verb for verb, _ in keys]
        if self.named in self._free and not any(each and _verb(each) == verb for each in found):
            if verb not in verbs:
                raise _another_command(self.named.lead, verb, verbs[-1])
            # It names nobody who has a share, so it was the character who was wrong.
            found[verbs.index(verb)] = self._take([self.named], verb)
        return found

    def _take(self, among: list[RecordedDeed], verb: str, stream: str | None = None) -> RecordedDeed | None:
        found = next((each for each in among if stream in (None, each.lead.stream) and _verb(each) == verb), None)
        if found:
            self._free.remove(found)
        return found


def _verb(deed: RecordedDeed) -> str:
    return step_of(deed.lead.event).verb


def _another_command(entry: Entry, old: str, new: str) -> InputError:
    return InputError(
        f"Entry {entry.seq} ({tell(entry.event)}) was recorded by {old}, not {new}, and only the same command "
        "replaces an entry. Check the number. If this should take its place all the same, record it with ",
        Option("before", entry.seq),
        " instead, then run ",
        Step("void", entry.seq),
        ".",
    )
