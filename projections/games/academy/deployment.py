"""Where a cadet is: on an operation, at a site, or between them."""

from ledger.events import Event
from ledger.events.character import Retired
from projections.basics import limits
from projections.basics.advice import Command, unfilled
from projections.basics.violations import Violation, Violations
from projections.engine.deeds import Decision, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.situation import Situation
from projections.games.academy.cadet import Cadet, Deployment, academy
from projections.games.academy.commands import Arrive, Deploy, Return
from projections.games.academy.events import Arrived, Deployed, Returned
from projections.mechanics import sites
from projections.mechanics.party import Who, gather
from projections.mechanics.status import must_be_active
from projections.story.objectives import name_for_deploying


def deploy(situation: Situation, command: Deploy) -> Decision:
    name = yield from name_for_deploying(situation, limits.checked_name(command.to))
    for cadet in (yield from gather(situation, command.who, academy(situation))):
        yield deed(cadet.stream, Deployed(name))


def arrive(situation: Situation, command: Arrive) -> Decision:
    cadets = yield from gather(situation, command.who, academy(situation))
    name = yield from sites.destination(situation, command.site, command.kind)
    for cadet in cadets:
        yield deed(cadet.stream, Arrived(name, command.stopover))


def come_back(situation: Situation, command: Return) -> Decision:
    for cadet in (yield from gather(situation, command.who, academy(situation))):
        yield deed(cadet.stream, Returned())


def homecoming(site: str | None, is_of_the_party: bool) -> Event:
    return Arrived(site) if site and is_of_the_party else Returned(is_unsaid=not is_of_the_party)


def arrival(cadet: Cadet) -> Arrive:
    return Arrive(Who([cadet.name]), unfilled("SITE"))


def _deployed_on(deployment: Deployment) -> str:
    return f"deployed on {deployment.operation} (since {deployment.since})"


def _which_entry(deployment: Deployment | None) -> str:
    """It goes in a way out, since players read the messages among their options and know no entry numbers."""
    return f"The deployment is entry {deployment.entry}. " if deployment else ""


def must_be_in_training(cadet: Cadet, verb: str) -> Violations:
    way_out = f"{_which_entry(cadet.deployment)}Record the arrival first: ", arrival(cadet)
    if cadet.deployment:
        yield Violation("mid-operation", f"{cadet.name} cannot {verb} while {_deployed_on(cadet.deployment)}.", way_out)
    site = cadet.setting.site(cadet.site) if cadet.site else None
    if not (site and site.is_open):
        where = f"{cadet.site} is not open as one on {cadet.date}" if cadet.site else "is not at one"
        yield Violation("training-site", f"{cadet.name} needs a training site to {verb}, and {where}.", way_out)


def _can_move(cadet: Cadet, event: Deployed | Arrived | Returned) -> Violations:
    yield from must_be_active(cadet)
    if isinstance(event, Deployed) and cadet.deployment:
        yield Violation(
            "already-deployed",
            f"{cadet.name} is already {_deployed_on(cadet.deployment)}.",
            (f"{_which_entry(cadet.deployment)}End that first: ", Return(Who([cadet.name]))),
        )
    if isinstance(event, Returned) and not cadet.deployment:
        yield Violation("not-deployed", f"{cadet.name} is not deployed, so has nothing to return from.")


def _deploy(cadet: Cadet, event: Deployed, seq: int) -> None:
    cadet.deployment, cadet.site = Deployment(event.operation, cadet.date, seq), None


def _arrive(cadet: Cadet, event: Arrived, seq: int) -> None:
    cadet.site = event.site
    if not event.stopover:
        cadet.deployment = None


def _return(cadet: Cadet, event: Returned, seq: int) -> None:
    cadet.deployment = cadet.site = None


def _retire(cadet: Cadet, event: Retired, seq: int) -> None:
    cadet.deployment = None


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
    handlers=[deploy, arrive, come_back],
    checks=[_can_move],
    applies=[_deploy, _arrive, _return, _retire],
    sentences=[_deployed, _arrived, _returned],
    commands=[_command],
)
