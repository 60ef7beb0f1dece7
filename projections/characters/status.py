"""A character's standing in the campaign, which every game shares."""

from ledger.events.character import Approved, Retired
from projections.games.game import Character
from projections.rules.findings import Breach, Breaches
from projections.words.names import quoted
from projections.words.sentences import tell

PENDING, ACTIVE, REJECTED, RETIRED = "pending", "active", "rejected", "retired"

WAYS_OUT = {
    PENDING: "Approve the sheet first: registrar approve {}",
    REJECTED: "Revise the sheet to submit it again: registrar revise {}",
    RETIRED: "To bring them back: registrar approve {}",
}


def must_be_active(character: Character, *or_else: str) -> Breaches:
    if character.status != ACTIVE and character.status not in or_else:
        way_out = WAYS_OUT[character.status].format(quoted(character.name))
        yield Breach("not-active", f"{character.name} is {character.status}, not active.", way_out)


def can_approve(character: Character, event: Approved) -> Breaches:
    if character.status == ACTIVE:
        yield Breach("not-pending", f"{character.name} is already active.")


def can_retire(character: Character, event: Retired) -> Breaches:
    return must_be_active(character)


@tell.register
def _approved(event: Approved) -> str:
    return "was approved for active service"


@tell.register
def _retired(event: Retired) -> str:
    return "died" if event.dead else "retired"
