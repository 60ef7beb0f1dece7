"""Where a character is: on an operation, at a site, or between them."""

from attrs import frozen

from ledger.events import Event
from ledger.events.places import Arrived, Deployed, Returned
from projections.basics.advice import Command, unfilled
from projections.basics.violations import Violation, Violations
from projections.engine.character import Character, Deployment
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.mechanics.party import Who
from projections.mechanics.status import must_be_active

# The filter of the history that shows changes to these fields.
TRAVEL = {"operation": "Travel", "site": "Travel"}


@frozen
class Deploy(Command):
    who: Who
    # The name of the operation.
    to: str


@frozen
class Arrive(Command):
    who: Who
    site: str
    stopover: bool = False
    # If a kind is given, the site is approved too.
    kind: str | None = None


@frozen
class Return(Command):
    who: Who


def homecoming(site: str | None, is_of_the_party: bool) -> Event:
    return Arrived(site) if site and is_of_the_party else Returned(is_unsaid=not is_of_the_party)


def arrival(character: Character) -> Arrive:
    return Arrive(Who([character.name]), unfilled("SITE"))


def told_deployment(deployment: Deployment) -> str:
    return f"deployed on {deployment.operation} (since {deployment.since})"


def which_entry(deployment: Deployment | None) -> str:
    """A sentence for a way out. It stays out of the message, which players read and which has no entry numbers."""
    return f"The deployment is entry {deployment.entry}. " if deployment else ""


def whereabouts(operation: str | None, site: str | None) -> str:
    """Such as "At Keep". Empty for a character who is neither deployed nor at a site."""
    if operation:
        return f"Deployed on {operation}" + (f", stopping at {site}" if site else "")
    return f"At {site}" if site else ""


def _can_move(character: Character, event: Deployed | Arrived | Returned) -> Violations:
    yield from must_be_active(character)
    if isinstance(event, Deployed) and character.deployment:
        yield Violation(
            "already-deployed",
            f"{character.name} is already {told_deployment(character.deployment)}.",
            (f"{which_entry(character.deployment)}End that first: ", Return(Who([character.name]))),
        )
    if isinstance(event, Returned) and not character.deployment:
        yield Violation("not-deployed", f"{character.name} is not deployed, so has nothing to return from.")


def _deploy(character: Character, event: Deployed, seq: int) -> None:
    character.deployment, character.site = Deployment(event.operation, character.date, seq), None


def _arrive(character: Character, event: Arrived, seq: int) -> None:
    character.site = event.site
    if not event.stopover:
        character.deployment = None


def _return(character: Character, event: Returned, seq: int) -> None:
    character.deployment = character.site = None


def _deployed(event: Deployed) -> str:
    return f"deployed on {event.operation}"


def _arrived(event: Arrived) -> str:
    return f"{'stopped over' if event.stopover else 'arrived'} at {event.site}"


def _returned(event: Returned) -> str:
    return "was no longer deployed" if event.is_unsaid else "returned from the operation"


def _command(event: Deployed | Arrived | Returned, deed: Recalled) -> Command:
    match event:
        case Deployed(operation):
            return Deploy(Who([deed.name]), operation)
        case Arrived(site, stopover):
            return Arrive(Who([deed.name]), site, stopover)
    return Return(Who([deed.name]))


SUBJECT = Subject(
    events=[Deployed, Arrived, Returned],
    checks=[_can_move],
    applies=[_deploy, _arrive, _return],
    sentences=[_deployed, _arrived, _returned],
    commands=[_command],
)
