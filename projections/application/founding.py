"""A campaign's first entry."""

from datetime import datetime

from ledger.entry import BEGINNING, Entry
from ledger.events.campaign import SETTING_STREAM, CampaignFounded
from ledger.log import Log, timestamp
from projections.basics import limits
from projections.basics.names import pick
from projections.engine.commands import Found
from projections.engine.registry import Games

CALENDARS = ("real", "in-world")


def found(log: Log, games: Games, command: Found, author: str, now: datetime) -> Entry:
    first = pick("-".join(command.game.split()), games.printed, "game") if command.game else None
    rulebooks = {
        system: games.printed_rulebook(system) for system in sorted(games.printed, key=lambda system: system != first)
    }
    event = CampaignFounded(limits.checked_name(command.name), pick(command.calendar, CALENDARS, "calendar"), rulebooks)
    entry = Entry(1, SETTING_STREAM, BEGINNING, event, author=author, recorded_at=timestamp(now), batch=1, command=1)
    log.append([entry])
    return entry
