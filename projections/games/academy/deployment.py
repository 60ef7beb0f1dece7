"""Where a cadet is: on an operation, at a site, or between them."""

from projections.characters.status import must_be_active
from projections.games.academy.cadet import RULES, Cadet, Deployment
from projections.games.academy.events import Arrived, Deployed, Returned
from projections.rules.findings import Breach, Breaches
from projections.words.names import quoted
from projections.words.sentences import tell


def arrival_command(cadet: Cadet) -> str:
    return f"registrar arrive {quoted(cadet.name)} --at SITE"


def _deployed_on(deployment: Deployment) -> str:
    return f"deployed on {deployment.operation} (since {deployment.since}, entry {deployment.entry})"


def must_be_in_training(cadet: Cadet, verb: str) -> Breaches:
    way_out = f"Record the arrival first: {arrival_command(cadet)}"
    if cadet.deployment:
        yield Breach("mid-operation", f"{cadet.name} cannot {verb} while {_deployed_on(cadet.deployment)}.", way_out)
    site = cadet.setting.site(cadet.site) if cadet.site else None
    if not (site and site.is_open):
        where = f"{cadet.site} is not open as one on {cadet.date}" if cadet.site else "is not at one"
        yield Breach("training-site", f"{cadet.name} needs a training site to {verb}, and {where}.", way_out)


@RULES.check
def _can_move(cadet: Cadet, event: Deployed | Arrived | Returned) -> Breaches:
    yield from must_be_active(cadet)
    if isinstance(event, Deployed) and cadet.deployment:
        yield Breach(
            "already-deployed",
            f"{cadet.name} is already {_deployed_on(cadet.deployment)}.",
            f"End that first: registrar return {quoted(cadet.name)}",
        )
    if isinstance(event, Returned) and not cadet.deployment:
        yield Breach("not-deployed", f"{cadet.name} is not deployed, so has nothing to return from.")


@RULES.apply
def _deploy(cadet: Cadet, event: Deployed, seq: int) -> None:
    cadet.deployment, cadet.site = Deployment(event.operation, cadet.date, seq), None


@RULES.apply
def _arrive(cadet: Cadet, event: Arrived, seq: int) -> None:
    cadet.site = event.site
    if not event.stopover:
        cadet.deployment = None


@RULES.apply
def _return(cadet: Cadet, event: Returned, seq: int) -> None:
    cadet.deployment = cadet.site = None


@tell.register
def _deployed(event: Deployed) -> str:
    return f"deployed on {event.operation}"


@tell.register
def _arrived(event: Arrived) -> str:
    return f"{'stopped over' if event.stopover else 'arrived'} at {event.site}"


@tell.register
def _returned(event: Returned) -> str:
    return "returned from the operation"
