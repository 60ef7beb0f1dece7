"""Words such as "tomorrow", which mean nothing until the campaign says which day it is."""

import re
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from cli.readers.dates import RELATIVE_DAYS
from projections.engine.campaign import Campaign

RELATIVE = re.compile("|".join(RELATIVE_DAYS), re.IGNORECASE)


class FromToday(NamedTuple):
    read: Callable[[date], Any]
    # A time of recording goes by the clock, even in a campaign with a calendar of its own.
    is_by_the_clock: bool


def dated(read: Callable[[str, date | None], Any], *, by_the_clock: bool = False) -> Callable[[str], Any]:
    return lambda text: FromToday(partial(read, text), by_the_clock) if RELATIVE.search(text) else read(text, None)


def resolved(word: FromToday, campaign: Campaign) -> Any:
    return word.read(campaign.today if word.is_by_the_clock else campaign.day_called_today)
