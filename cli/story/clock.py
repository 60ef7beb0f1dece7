"""The story's clock and its calendar."""

from typing import Annotated

from cli.invocation.option_groups import AmendedBy, From
from cli.invocation.options import AsJson, argument, whole
from cli.invocation.reading import Reading
from cli.invocation.toml_file import toml_file
from cli.terminal.output import emit_json, say
from cli.terminal.saving import STANDARD_OUTPUT, Destination, write_sample
from ledger.events import Document
from projections.engine import clock
from projections.engine.commands import SetClock
from projections.story.timekeeping import LoadCalendar, PassDays


def clock_show(view: Reading, as_json: AsJson = False) -> None:
    """Show the story's date. `clock` alone does too.

    registrar clock show --as-of session:2
    """
    reading = view.setting_history.clock_or_blank.now
    if as_json:
        emit_json(reading._asdict() if reading else dict.fromkeys(clock.Reading._fields))
    else:
        say(str(reading or "The story's clock is not set. Start it with registrar clock set DATE."))


def clock_set(
    date: Annotated[list[str], argument("STORY-DATE", str, "Such as 12 Thaw 412 or 412-01-12."), AmendedBy("--date")],
) -> SetClock:
    """Set the story's date, forward or back.

    registrar clock set "3 March 1888"
    """
    return SetClock(" ".join(date))


def clock_pass(days: Annotated[int, argument("DAYS", whole(1), "How many."), AmendedBy("--days")]) -> PassDays:
    """Let days of the story pass. Nobody heals: use recover for that.

    registrar clock pass 3
    """
    return PassDays(days)


def calendar_load(document: Annotated[Document, From(toml_file)]) -> LoadCalendar:
    """Use the calendar in a TOML file for the whole story.

    registrar calendar load calendar.toml
    """
    return LoadCalendar(document)


def calendar_template(file: Destination = STANDARD_OUTPUT) -> None:
    """Write a commented calendar, to edit and load.

    registrar calendar template calendar.toml
    """
    write_sample("calendar.toml", file)
