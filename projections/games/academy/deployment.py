"""Where a cadet is: on an operation, at a site, or between them."""

from collections.abc import Iterator

from ledger.advice import Blank, Step, Words
from ledger.events.campaign import OPERATION_STREAM
from ledger.events.character import Retired
from projections.application.disclosures import AFTERMATHS
from projections.basics import limits
from projections.basics.violations import Violation, Violations
from projections.engine.campaign import Campaign
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.sentences import step_of, tell
from projections.games.academy.cadet import RULES, Cadet, Deployment, academy
from projections.games.academy.events import Arrived, Deployed, Returned
from projections.mechanics import sites
from projections.mechanics.party import Who, gather
from projections.mechanics.status import must_be_active


def deploy(draft: Draft, who: Who, operation: str) -> list[Deed]:
    name = limits.checked_name(operation)
    if draft.campaign.timeline(OPERATION_STREAM).standing:
        from projections.story.objectives import name_for_deploying

        name = name_for_deploying(draft, name)
    return [deed(cadet.stream, Deployed(name)) for cadet in gather(draft, who, academy(draft))]


def arrive(draft: Draft, who: Who, site: str, stopover: bool = False, kind: str | None = None) -> list[Deed]:
    """Given a kind, it approves the site too."""
    cadets = gather(draft, who, academy(draft))
    name, approval = sites.destination(draft, site, kind)
    return [*approval, *(deed(cadet.stream, Arrived(name, stopover)) for cadet in cadets)]


def come_back(draft: Draft, who: Who) -> list[Deed]:
    return [deed(cadet.stream, Returned()) for cadet in gather(draft, who, academy(draft))]


@AFTERMATHS.append
def _closings_left_behind(before: Campaign, after: Campaign) -> Iterator[Words]:
    moved = [stream for stream in after.changed_since(before) if _has_moved(before, after, stream)]
    if moved and before.timeline(OPERATION_STREAM).standing:
        from projections.story.aftermath import closings_with_another_party

        yield from closings_with_another_party(before, after, moved)


def _has_moved(before: Campaign, after: Campaign, stream: str) -> bool:
    timeline, added = after.bare_timeline(stream), after.added_since(before, stream)
    meant = (timeline.get(each.target) or each if each.target else each for each in added)
    return any(isinstance(each.event, Deployed | Arrived | Returned) for each in meant)


def arrival(cadet: Cadet) -> Step:
    return Step("arrive", cadet.name, at=Blank("SITE"))


def _deployed_on(deployment: Deployment) -> str:
    return f"deployed on {deployment.operation} (since {deployment.since}, entry {deployment.entry})"


def must_be_in_training(cadet: Cadet, verb: str) -> Violations:
    way_out = "Record the arrival first: ", arrival(cadet)
    if cadet.deployment:
        yield Violation("mid-operation", f"{cadet.name} cannot {verb} while {_deployed_on(cadet.deployment)}.", way_out)
    site = cadet.setting.site(cadet.site) if cadet.site else None
    if not (site and site.is_open):
        where = f"{cadet.site} is not open as one on {cadet.date}" if cadet.site else "is not at one"
        yield Violation("training-site", f"{cadet.name} needs a training site to {verb}, and {where}.", way_out)


@RULES.check
def _can_move(cadet: Cadet, event: Deployed | Arrived | Returned) -> Violations:
    yield from must_be_active(cadet)
    if isinstance(event, Deployed) and cadet.deployment:
        yield Violation(
            "already-deployed",
            f"{cadet.name} is already {_deployed_on(cadet.deployment)}.",
            ("End that first: ", Step("return", cadet.name)),
        )
    if isinstance(event, Returned) and not cadet.deployment:
        yield Violation("not-deployed", f"{cadet.name} is not deployed, so has nothing to return from.")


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


@RULES.apply
def _retire(cadet: Cadet, event: Retired, seq: int) -> None:
    cadet.deployment = None


@tell.register
def _deployed(event: Deployed) -> str:
    return f"deployed on {event.operation}"


@tell.register
def _arrived(event: Arrived) -> str:
    return f"{'stopped over' if event.stopover else 'arrived'} at {event.site}"


@tell.register
def _returned(event: Returned) -> str:
    return "returned from the operation"


@step_of.register
def _step(event: Deployed | Arrived | Returned) -> Step:
    match event:
        case Deployed(operation):
            return Step("deploy", to=operation)
        case Arrived(site, stopover):
            return Step("arrive", at=site, stopover=stopover)
    return Step("return")
