"""A character's standing in the campaign: approval and retirement."""

from collections.abc import Mapping, Sequence

from attrs import frozen

from ledger.errors import InputError
from ledger.events import Debut
from ledger.events.character import Approved, Rejected, Retired
from ledger.events.fights import FoeAppeared
from projections.basics.advice import Command, Input, Page, see
from projections.basics.violations import Violation, Violations
from projections.basics.wording import listed
from projections.engine.character import Character, Status
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.mechanics.party import Who, gather, in_every_game, says_everyone
from projections.mechanics.verbs import Revise


@frozen
class Approve(Command):
    names: Sequence[str] = ()
    everyone: bool = False


def approve(situation: Situation, command: Approve) -> Decision:
    if says_everyone(situation, command.names):
        command = Approve(everyone=True)
    require_names_or_all(command.names, command.everyone)
    pending = (
        [each.stream for each in in_every_game(situation) if each.status is Status.PENDING] if command.everyone else []
    )
    if not (streams := pending or [listing.stream for listing in situation.find_each(list(command.names))]):
        raise InputError(f"No sheet is pending on {situation.position()[0]}.", *see(Page.ROSTER))
    return [deed(stream, Approved()) for stream in streams]


@frozen
class Reject(Command):
    character: str


def reject(situation: Situation, command: Reject) -> Decision:
    character: Character = situation.character(command.character)
    return [deed(character.stream, character.game.rejected())]


def is_pending(situation: Situation, stream: str, is_asked_for: bool) -> bool:
    """Whether a new character starts out pending. Replacing their debut leaves their approval as it was."""
    if situation.circumstances.replace is None:
        return is_asked_for
    standing = [entry.event for entry in situation.campaign.timeline(stream).standing]
    first_change = next((each for each in standing if isinstance(each, Approved | Rejected | Retired)), None)
    if isinstance(first_change, Approved | Rejected):
        return True
    return is_asked_for and all(each.is_pending for each in standing if isinstance(each, Debut))


@frozen
class Retire(Command):
    who: Who
    dead: bool = False


def retire(situation: Situation, command: Retire) -> Decision:
    for each in (yield from gather(situation, command.who)):
        yield deed(each.stream, Retired(command.dead))


def require_names_or_all(names: Sequence[str], everyone: bool) -> None:
    if bool(names) == everyone:
        raise InputError("Say who: one or more names, or ", Input(Who, "everyone"), ".")


def must_be_active(character: Character, *or_else: Status) -> Violations:
    if (status := character.status) and status is not Status.ACTIVE and status not in or_else:
        way_out = {
            Status.PENDING: ("Approve the sheet first: ", Approve([character.name])),
            Status.REJECTED: ("Revise the sheet to submit it again: ", Revise(character.name)),
            Status.RETIRED: ("To bring them back: ", Approve([character.name])),
        }
        yield Violation("not-active", f"{character.name} is {status}, not active.", way_out[status])


def _can_be_approved(character: Character, event: Approved) -> Violations:
    if character.status is Status.ACTIVE:
        yield Violation("not-pending", f"{character.name} is already active.")


def _can_be_rejected(character: Character, event: Rejected) -> Violations:
    if character.status is not Status.PENDING:
        yield Violation(
            "not-pending", f"{character.name} is {character.status}, and only a pending sheet can be rejected."
        )


def _can_retire(character: Character, event: Retired) -> Violations:
    return must_be_active(character)


def _join(character: Character, event: Debut, seq: int) -> None:
    character.name, character.npc = event.name, event.npc
    character.status = Status.PENDING if event.is_pending else Status.ACTIVE
    character.hidden, character.introduced = event.npc, isinstance(event, FoeAppeared) and not event.hidden


def _approve(character: Character, event: Approved, seq: int) -> None:
    character.status, character.dead = Status.ACTIVE, False


def _reject(character: Character, event: Rejected, seq: int) -> None:
    character.status = Status.REJECTED


def _retire(character: Character, event: Retired, seq: int) -> None:
    character.status, character.dead = Status.RETIRED, event.dead
    character.deployment = None


def rewrite(character: Character, name: str | None, profile: Mapping[str, str]) -> None:
    """Applies a new name and profile. Empty text removes a part, and a rejected sheet becomes pending again."""
    if character.status is Status.REJECTED:
        character.status = Status.PENDING
    character.name = name or character.name
    character.profile = {key: text for key, text in {**character.profile, **profile}.items() if text}


def told_changes(changed: Mapping[str, object]) -> list[str]:
    """Such as "job (now Knight)". None is a value that did not change, and empty text is one that was removed."""
    return [f"{key} (now {'none' if new == '' else new})" for key, new in changed.items() if new is not None]


def told_revision(name: str | None, others: Sequence[str]) -> str:
    """The sentence for a revision. Empty if nothing changed."""
    return ", and ".join(
        filter(None, [name and f"took the name {name}", f"revised {listed(others)}" if others else ""])
    )


def _told(event: Approved | Rejected | Retired) -> str:
    if isinstance(event, Rejected):
        return "had the sheet sent back"
    return "was approved for active service" if isinstance(event, Approved) else "died" if event.dead else "retired"


def _command(event: Approved | Rejected | Retired, deed: Recalled) -> Command:
    if isinstance(event, Rejected):
        return Reject(deed.name)
    return Approve([deed.name]) if isinstance(event, Approved) else Retire(Who([deed.name]), event.dead)


SUBJECT = Subject(
    events=[Approved, Rejected, Retired],
    handlers=[approve, reject, retire],
    checks=[_can_be_approved, _can_be_rejected, _can_retire],
    applies=[_join, _approve, _reject, _retire],
    sentences=[_told],
    commands=[_command],
)
