"""Words such as "tomorrow", which mean nothing until the campaign says which day it is."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from cli.invocation.workspace import Workspace
from cli.readers.dates import RELATIVE_DAYS

RELATIVE = re.compile("|".join(RELATIVE_DAYS), re.IGNORECASE)


class FromToday(NamedTuple):
    read: Callable[[date], Any]
    # A time of recording goes by the clock, even in a campaign with a calendar of its own.
    is_by_the_clock: bool


def dated(read: Callable[[str, date | None], Any], *, by_the_clock: bool = False) -> Callable[[str], Any]:
    return lambda text: FromToday(partial(read, text), by_the_clock) if RELATIVE.search(text) else read(text, None)


def with_days_resolved(given: dict[Any, Any], workspace: Workspace) -> dict[Any, Any]:
    if not (waiting := {key: value for key, value in given.items() if isinstance(value, FromToday)}):
        return given
    # A line of a notes file is handed its transaction, which knows of the lines before it.
    supplied = [value.campaign for key, value in given.items() if callable(key) and hasattr(value, "campaign")]
    with nullcontext(supplied[0]) if supplied else workspace.campaign() as campaign:
        return given | {
            key: read(campaign.today if by_the_clock else campaign.day_called_today)
            for key, (read, by_the_clock) in waiting.items()
        }
