"""A character's standing in the campaign: approval and retirement."""

from collections.abc import Mapping, Sequence

from ledger.advice import Option, Step, see
from ledger.errors import InputError
from ledger.events import Debut
from ledger.events.character import Approved, Retired
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.character import SHARED_RULES, Character, Status
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell
from projections.mechanics.party import Who, gather, in_every_game

WAYS_OUT = {
    Status.PENDING: ("Approve the sheet first: ", "approve"),
    Status.REJECTED: ("Revise the sheet to submit it again: ", "revise"),
    Status.RETIRED: ("To bring them back: ", "approve"),
}


def approve(draft: Draft, names: Sequence[str], everyone: bool = False) -> list[Deed]:
    require_names_or_all(names, everyone)
    pending = [each.stream for each in in_every_game(draft) if each.status is Status.PENDING] if everyone else []
    if not (streams := pending or [listing.stream for listing in draft.find_each(list(names))]):
        raise InputError(f"No sheet is pending on {draft.position()[0]}.", *see("roster"))
    return [deed(stream, Approved()) for stream in streams]


def retire(draft: Draft, who: Who, dead: bool = False) -> list[Deed]:
    return [deed(each.stream, Retired(dead)) for each in gather(draft, who)]


def require_names_or_all(names: Sequence[str], everyone: bool) -> None:
    if bool(names) == everyone:
        raise InputError("Say who: one or more names, or ", Option("all"), ".")


def must_be_active(character: Character, *or_else: Status) -> Violations:
    if character.status in WAYS_OUT and character.status not in or_else:
        lead, verb = WAYS_OUT[character.status]
        yield Violation(
            "not-active", f"{character.name} is {character.status}, not active.", (lead, Step(verb, character.name))
        )


@SHARED_RULES.check
def _can_be_approved(character: Character, event: Approved) -> Violations:
    if character.status is Status.ACTIVE:
        yield Violation("not-pending", f"{character.name} is already active.")


@SHARED_RULES.check
def _can_retire(character: Character, event: Retired) -> Violations:
    return must_be_active(character)


@SHARED_RULES.apply
def _join(character: Character, event: Debut, seq: int) -> None:
    character.name, character.npc, character.status = event.name, event.npc, Status.ACTIVE
    character.hidden = event.npc


@SHARED_RULES.apply
def _approve(character: Character, event: Approved, seq: int) -> None:
    character.status, character.dead = Status.ACTIVE, False


@SHARED_RULES.apply
def _retire(character: Character, event: Retired, seq: int) -> None:
    character.status, character.dead = Status.RETIRED, event.dead


def rewrite(character: Character, name: str | None, profile: Mapping[str, str]) -> None:
    """Empty text removes a part of the profile."""
    character.name = name or character.name
    character.profile = {key: text for key, text in {**character.profile, **profile}.items() if text}


def told_revision(name: str | None, others: Sequence[str]) -> str:
    """Empty if nothing changed."""
    return ", and ".join(
        filter(None, [name and f"took the name {name}", f"revised {listed(others)}" if others else ""])
    )


@tell.register
def _told(event: Approved | Retired) -> str:
    return "was approved for active service" if isinstance(event, Approved) else "died" if event.dead else "retired"


@step_of.register
def _step(event: Approved | Retired) -> Step:
    return Step("approve") if isinstance(event, Approved) else Step("retire", dead=event.dead)
