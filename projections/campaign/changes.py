"""Changes to the house rules, the catalog and the sites, and the date from which each holds."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from ledger.entry import BEGINNING
from ledger.errors import InputError
from ledger.events.campaign import SETTING_STREAM, CampaignFounded, RuleSet, RuleValue, SiteApproved, SiteClosed
from projections.campaign import catalog
from projections.campaign.setting import Setting, Site
from projections.games.game import all_games
from projections.recording.draft import Draft
from projections.words.names import key_of, pick, quoted
from projections.words.wording import counted

SITE_KINDS = ("field-post", "instructor-station", "guild-school", "temple-archive", "military-outpost", "other")


def _setting_and_start(draft: Draft) -> tuple[Setting, date | None]:
    """With no date and no open session, what is new holds from the very beginning."""
    if draft.replaces_timeless or (draft.timing.is_undated and draft.circumstances.replace is None):
        return draft.campaign.setting_history.latest, BEGINNING
    return draft.setting, None


def _date_of_change(draft: Draft) -> date | None:
    """A change to what exists has the usual date, if the campaign has any yet."""
    dateless = draft.timing.is_undated and draft.campaign.present == BEGINNING
    return BEGINNING if dateless or draft.replaces_timeless else None


def set_rule(draft: Draft, key: str, value: RuleValue) -> None:
    setting, start = _setting_and_start(draft)
    for game in all_games():
        for own_key, kind in game.house_rules.items():
            if (upper := getattr(kind, "at_most_rule", None)) and key in (own_key, upper):
                least, most = (value if each == key else setting.rule(each) for each in (own_key, upper))
                if int(least) > int(most):
                    raise InputError(f"{own_key} ({least}) cannot be above {upper} ({most}).")
    has_characters = bool(draft.campaign.directory.listings)
    draft.add(SETTING_STREAM, RuleSet(key, value), on=_date_of_change(draft) if has_characters else start)


def load_catalog(draft: Draft, document: Mapping[str, Any]) -> None:
    setting, start = _setting_and_start(draft)
    events = catalog.definitions_in(document, setting)
    for event in events:
        if not catalog.is_unchanged(event, setting):
            current = setting.version(event.table, key_of(event.name))
            is_new = current is None or isinstance(current.entry.event, CampaignFounded)
            draft.add(SETTING_STREAM, event, on=start if is_new else _date_of_change(draft))
    if unchanged := len(events) - len(draft.entries):
        draft.notices.append(f"{counted(unchanged, 'definition')} had not changed.")


def approve_site(draft: Draft, name: str, kind: str | None) -> str:
    """Returns the site's name as the campaign spells it."""
    setting, start = _setting_and_start(draft)
    site, ever = setting.site(name), draft.campaign.setting_history.latest.site(name)
    name = ever.name if ever else name
    event = SiteApproved(name, kind or (ever.kind if ever else "other"))
    if site and (site.is_permanent or site == Site(name, event.site_kind)):
        draft.notices.append(f"{name} is already an approved site.")
    else:
        draft.add(SETTING_STREAM, event, on=_date_of_change(draft) if ever else start)
    return name


def known_site(draft: Draft, name: str) -> Site:
    sites = {site.name: site for site in draft.campaign.setting_history.latest.sites()}
    advice = f"To add it: registrar site approve {quoted(name)} --kind KIND, or give arrive --kind KIND."
    return sites[pick(name, sites, "site", advice)]


def close_site(draft: Draft, name: str) -> None:
    site = known_site(draft, name)
    if site.is_permanent:
        raise InputError(f"{site.name} is always a training site and cannot be closed.")
    draft.add(SETTING_STREAM, SiteClosed(site.name))
