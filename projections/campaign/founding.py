"""A campaign's first entry."""

import tomllib
from datetime import datetime

from ledger.entry import BEGINNING, Entry
from ledger.events.campaign import SETTING_STREAM, CampaignFounded
from ledger.log import Log, timestamp
from projections.games.game import all_games

CALENDARS = ("real", "in-world")


def found(log: Log, name: str, calendar: str, author: str, now: datetime) -> Entry:
    rulebooks = {game.system: tomllib.loads((game.folder / "rulebook.toml").read_text("utf-8")) for game in all_games()}
    event = CampaignFounded(name, calendar, rulebooks)
    entry = Entry(1, SETTING_STREAM, BEGINNING, event, author=author, recorded_at=timestamp(now), batch=1, command=1)
    log.append([entry])
    return entry
