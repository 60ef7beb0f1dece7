"""Who is paid when an operation or a fight ends: the players' characters, present or not, and no NPC."""

from collections.abc import Iterable, Iterator

from ledger.entry import Entry
from ledger.events import Arrival, Payload, Upcast
from ledger.events.fights import FightEnded
from ledger.events.holdings import Awarded
from ledger.events.story import OperationClosed
from projections.basics.wording import listed
from projections.engine.campaign import Campaign
from projections.engine.character import Character
from projections.engine.deeds import Notice
from projections.engine.registry import Subject


def paid_by_a_release(campaign: Campaign, replaced: Iterable[Entry]) -> set[str] | None:
    """For a deed from a release that paid NPCs, everyone whom it paid or brought home. A replacement keeps them."""
    if not (lead := next((each for each in replaced if getattr(each.event, "pays_npcs", False)), None)):
        return None
    parts = campaign.deeds([lead.seq]).deed(lead.seq).parts
    return {each.stream for each in parts if isinstance(each.event, Awarded | Arrival)}


def is_paid(character: Character, kept: set[str] | None) -> bool:
    return not character.npc or character.stream in (kept or ())


def passed_over(party: Iterable[Character], kept: set[str] | None) -> Iterator[Notice]:
    if names := [each.name for each in party if not is_paid(each, kept)]:
        yield Notice(f"Not paid, as {'NPCs' if names[1:] else 'an NPC'}: {listed(names)}.")


def _from_when_npcs_were_paid(old: Payload) -> Payload:
    return old | {"pays_npcs": True}


SUBJECT = Subject(upcasts=[Upcast([FightEnded.kind, OperationClosed.kind], 2, _from_when_npcs_were_paid)])
