"""Approving and closing training sites."""

from attrs import frozen

from ledger.errors import InputError, Words
from ledger.events.campaign import SETTING_STREAM, SiteApproved, SiteClosed
from projections.basics import limits
from projections.basics.advice import Command, Input, Page, unfilled
from projections.basics.names import pick, pick_by_words
from projections.engine.deeds import Deciding, Decision, Notice, deed
from projections.engine.recall import Recalled
from projections.engine.registry import Subject
from projections.engine.setting import Site
from projections.engine.situation import Situation

SITE_KINDS = ("field-post", "instructor-station", "guild-school", "temple-archive", "military-outpost", "other")


def read_kind(text: str) -> str:
    return pick("-".join(text.split()), SITE_KINDS, "site kind")


@frozen
class ApproveSite(Command):
    site: str
    kind: str | None = None


def approve(situation: Situation, command: ApproveSite) -> Decision:
    setting, start = situation.setting_and_start
    site, ever = setting.site(command.site), situation.campaign.setting_history.latest.site(command.site)
    event = SiteApproved(
        spelling(situation, command.site), read_kind(command.kind) if command.kind else ever.kind if ever else "other"
    )
    if site and (site.is_permanent or site == Site(event.name, event.site_kind)):
        yield Notice(f"{event.name} is already an approved site.")
        return
    yield deed(SETTING_STREAM, event, on=situation.date_of_change if ever else start)


@frozen
class CloseSite(Command):
    site: str


def close(situation: Situation, command: CloseSite) -> Decision:
    site = known(situation, command.site, ("See ", Page.SITES, "."))
    if site.is_permanent:
        raise InputError(f"{site.name} is always a training site and cannot be closed.")
    return [deed(SETTING_STREAM, SiteClosed(site.name))]


def spelling(situation: Situation, name: str) -> str:
    """The site's name as the campaign spells it, or as typed if the site is new."""
    site = situation.campaign.setting_history.latest.site(name)
    return site.name if site else limits.checked_name(name)


def destination(situation: Situation, name: str, kind: str | None) -> Deciding[str]:
    """Returns the name of a site to arrive at. If a kind is given, it approves the site too."""
    if kind:
        yield from approve(situation, ApproveSite(name, kind))
        return spelling(situation, name)
    advice = "To approve it as they arrive, add ", Input(ApproveSite, "kind", unfilled("KIND")), "."
    return known(situation, name, advice).name


def known(situation: Situation, name: str, advice: Words) -> Site:
    sites = {site.name: site for site in situation.campaign.setting_history.latest.sites()}
    return sites[pick_by_words(name, sites, "site", advice)]


def _site_approved(event: SiteApproved) -> str:
    return f"approved {event.name} as a training site" + (
        "" if event.site_kind == "other" else f" ({event.site_kind.replace('-', ' ')})"
    )


def _site_closed(event: SiteClosed) -> str:
    return f"closed {event.name}"


def _command(event: SiteApproved | SiteClosed, deed: Recalled) -> Command:
    return ApproveSite(event.name, event.site_kind) if isinstance(event, SiteApproved) else CloseSite(event.name)


SUBJECT = Subject(
    events=[SiteApproved, SiteClosed],
    handlers=[approve, close],
    sentences=[_site_approved, _site_closed],
    commands=[_command],
)
