"""A campaign's first entry."""

from datetime import datetime

from ledger.entry import BEGINNING, Entry
from ledger.events.campaign import SETTING_STREAM, CampaignFounded
from ledger.log import Log, timestamp
from projections.basics import limits
from projections.basics.names import pick
from projections.games import PRINTED, printed_rulebook

CALENDARS = ("real", "in-world")


def found(log: Log, name: str, calendar: str, author: str, now: datetime, first_game: str | None = None) -> Entry:
    first = pick("-".join(first_game.split()), PRINTED, "game") if first_game else None
    rulebooks = {system: printed_rulebook(system) for system in sorted(PRINTED, key=lambda system: system != first)}
    event = CampaignFounded(limits.checked_name(name), pick(calendar, CALENDARS, "calendar"), rulebooks)
    entry = Entry(1, SETTING_STREAM, BEGINNING, event, author=author, recorded_at=timestamp(now), batch=1, command=1)
    log.append([entry])
    return entry
