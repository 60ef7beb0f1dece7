"""Changes to the house rules, the catalog and the sites, and the date from which each holds."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from ledger.entry import BEGINNING
from ledger.errors import InputError
from ledger.events.campaign import SETTING_STREAM, CampaignFounded, RuleSet, RuleValue, SiteApproved, SiteClosed
from projections import catalog
from projections.game import all_games
from projections.names import key_of, pick, quoted
from projections.recording.command import Command
from projections.setting import Setting, Site
from projections.wording import counted

SITE_KINDS = ("field-post", "instructor-station", "guild-school", "temple-archive", "military-outpost", "other")


def _setting_and_start(command: Command) -> tuple[Setting, date | None]:
    """With no date and no open session, what is new holds from the very beginning."""
    if command.replaces_timeless or (command.timing.is_undated and command.stamp.replace is None):
        return command.campaign.settings.latest, BEGINNING
    return command.setting, None


def _date_of_change(command: Command) -> date | None:
    """A change to what exists has the usual date, if the campaign has any yet."""
    dateless = command.timing.is_undated and command.campaign.present == BEGINNING
    return BEGINNING if dateless or command.replaces_timeless else None


def set_rule(command: Command, key: str, value: RuleValue) -> None:
    setting, start = _setting_and_start(command)
    for game in all_games():
        for own_key, kind in game.house_rules.items():
            if (upper := getattr(kind, "at_most_rule", None)) and key in (own_key, upper):
                least, most = (value if each == key else setting.rule(each) for each in (own_key, upper))
                if int(least) > int(most):
                    raise InputError(f"{own_key} ({least}) cannot be above {upper} ({most}).")
    has_characters = bool(command.campaign.directory.listings)
    command.add(SETTING_STREAM, RuleSet(key, value), on=_date_of_change(command) if has_characters else start)


def load_catalog(command: Command, document: Mapping[str, Any]) -> None:
    setting, start = _setting_and_start(command)
    events = catalog.definitions_in(document, setting)
    for event in events:
        if not catalog.is_unchanged(event, setting):
            current = setting.version(event.table, key_of(event.name))
            is_new = current is None or isinstance(current.entry.event, CampaignFounded)
            command.add(SETTING_STREAM, event, on=start if is_new else _date_of_change(command))
    if unchanged := len(events) - len(command.entries):
        command.notices.append(f"{counted(unchanged, 'definition')} had not changed.")


def approve_site(command: Command, name: str, kind: str | None) -> str:
    """Returns the site's name as the campaign spells it."""
    setting, start = _setting_and_start(command)
    site, ever = setting.site(name), command.campaign.settings.latest.site(name)
    name = ever.name if ever else name
    event = SiteApproved(name, kind or (ever.kind if ever else "other"))
    if site and (site.is_permanent or site == Site(name, event.site_kind)):
        command.notices.append(f"{name} is already an approved site.")
    else:
        command.add(SETTING_STREAM, event, on=_date_of_change(command) if ever else start)
    return name


def known_site(command: Command, name: str) -> Site:
    sites = {site.name: site for site in command.campaign.settings.latest.sites()}
    advice = f"To add it: registrar site approve {quoted(name)} --kind KIND, or give arrive --kind KIND."
    return sites[pick(name, sites, "site", advice)]


def close_site(command: Command, name: str) -> None:
    site = known_site(command, name)
    if site.is_permanent:
        raise InputError(f"{site.name} is always a training site and cannot be closed.")
    command.add(SETTING_STREAM, SiteClosed(site.name))
