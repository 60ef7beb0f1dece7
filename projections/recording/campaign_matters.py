"""Decisions about the campaign itself: founding it, sessions, house rules, the catalog and sites."""

import tomllib
from collections.abc import Mapping
from datetime import date, datetime
from typing import Any

from ledger.entry import BEGINNING, Entry
from ledger.errors import InputError
from ledger.events.campaign import (
    SESSION_STREAM,
    SETTING_STREAM,
    CampaignFounded,
    RuleSet,
    RuleValue,
    SessionEnded,
    SessionResumed,
    SessionStarted,
    SiteApproved,
    SiteClosed,
)
from ledger.log import Log, timestamp
from projections import catalog
from projections.game import all_games
from projections.names import key_of, pick, quoted
from projections.recording.command import Command
from projections.setting import Setting, Site
from projections.wording import counted

CALENDARS = ("real", "in-world")
SITE_KINDS = ("field-post", "instructor-station", "guild-school", "temple-archive", "military-outpost", "other")


def found(log: Log, name: str, calendar: str, author: str, now: datetime) -> Entry:
    rulebooks = {game.system: tomllib.loads((game.folder / "rulebook.toml").read_text("utf-8")) for game in all_games()}
    event = CampaignFounded(name, calendar, rulebooks)
    entry = Entry(1, SETTING_STREAM, BEGINNING, event, author=author, recorded_at=timestamp(now), batch=1, command=1)
    log.append([entry])
    return entry


def start_session(command: Command, title: str | None) -> None:
    previous = command.previous(SessionStarted)
    number = previous.number if previous else _next_session_number(command)
    day = command.timing.date_outside_sessions
    if previous and command.stamp.replace is not None:
        day = command.position()[0]
        if day != command.campaign.entry(command.stamp.replace).date:
            raise InputError(f"To move a session with its entries: registrar redate --session {number} --on {day}")
    command.add(SESSION_STREAM, SessionStarted(number, title), on=day, session=number)


def _next_session_number(command: Command) -> int:
    """A session that was undone gives its number back, unless entries still stand in it."""
    campaign = command.campaign
    timeline = campaign.timeline(SESSION_STREAM)
    last = max(campaign.sessions.by_number, default=0)
    for seq, void in timeline.voided.items():
        start = timeline.get(seq)
        if start and isinstance(start.event, SessionStarted) and start.event.number > last:
            members = campaign.log.session(start.event.number)
            if void.batch == command.batch or any(campaign.timeline(each.stream).stands(each.seq) for each in members):
                last = start.event.number
    return last + 1


def end_session(command: Command) -> None:
    if (session := command.timing.open_session) is None:
        raise InputError(f"{command.campaign.author} has no session open. See registrar session list.")
    command.add(SESSION_STREAM, SessionEnded(session.number), on=session.date, session=session.number)


def resume_session(command: Command, number: int | None) -> None:
    sessions = command.campaign.sessions
    if number is None:
        own = [each.number for each in sessions.by_number.values() if each.author == command.campaign.author]
        still_open = command.timing.open_session
        number = still_open.number if still_open else max(own or sessions.by_number, default=None)
    if number is None:
        raise InputError("There is no session to resume. Start one with registrar session start.")
    command.add(SESSION_STREAM, SessionResumed(number), on=sessions.require(number).date, session=number)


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
