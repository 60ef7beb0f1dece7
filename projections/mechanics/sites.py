"""Approving and closing training sites."""

from ledger.advice import Blank, Option, Step, Words
from ledger.errors import InputError
from ledger.events.campaign import SETTING_STREAM, SiteApproved, SiteClosed
from projections.basics import limits
from projections.basics.names import pick, pick_by_words
from projections.engine.deeds import Deed, deed
from projections.engine.draft import Draft
from projections.engine.setting import Site
from projections.mechanics.effective_dates import date_of_change, setting_and_start

SITE_KINDS = ("field-post", "instructor-station", "guild-school", "temple-archive", "military-outpost", "other")


def read_kind(text: str) -> str:
    return pick("-".join(text.split()), SITE_KINDS, "site kind")


def approve(draft: Draft, name: str, kind: str | None = None) -> list[Deed]:
    setting, start = setting_and_start(draft)
    site, ever = setting.site(name), draft.campaign.setting_history.latest.site(name)
    event = SiteApproved(spelling(draft, name), read_kind(kind) if kind else ever.kind if ever else "other")
    if site and (site.is_permanent or site == Site(event.name, event.site_kind)):
        draft.notices.append(f"{event.name} is already an approved site.")
        return []
    return [deed(SETTING_STREAM, event, on=date_of_change(draft) if ever else start)]


def close(draft: Draft, name: str) -> list[Deed]:
    site = known(draft, name, ("See ", Step("site list"), "."))
    if site.is_permanent:
        raise InputError(f"{site.name} is always a training site and cannot be closed.")
    return [deed(SETTING_STREAM, SiteClosed(site.name))]


def spelling(draft: Draft, name: str) -> str:
    """As the campaign spells it, if it has such a site."""
    site = draft.campaign.setting_history.latest.site(name)
    return site.name if site else limits.checked_name(name)


def destination(draft: Draft, name: str, kind: str | None) -> tuple[str, list[Deed]]:
    """The name of a site to arrive at. Given a kind, also the deed that approves it."""
    if kind:
        return spelling(draft, name), approve(draft, name, kind)
    return known(draft, name, ("To approve it as they arrive, add ", Option("kind", Blank("KIND")), ".")).name, []


def known(draft: Draft, name: str, advice: Words) -> Site:
    sites = {site.name: site for site in draft.campaign.setting_history.latest.sites()}
    return sites[pick_by_words(name, sites, "site", advice)]
