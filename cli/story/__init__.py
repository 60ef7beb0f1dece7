"""The journal, operations, stashes and the clock on the command line."""

from cli.invocation.extension import Extension
from projections.basics.advice import Page
from projections.engine.commands import SetClock
from projections.story.noting import WriteNote
from projections.story.operations import CloseOperation, MarkObjective, OpenOperation
from projections.story.stashes import OpenStash
from projections.story.timekeeping import LoadCalendar, PassDays

EXTENSION = Extension(
    package=__name__,
    sections={
        "Keep the story": {
            "journal": {"note": WriteNote, "journal": Page.JOURNAL},
            "briefing": {"brief": None},
            "operations": {
                "operation open": OpenOperation,
                "operation mark": MarkObjective,
                "operation close": CloseOperation,
                "operation list": Page.OPERATIONS,
                "operation show": Page.OPERATION,
            },
            "stashes": {"stash open": OpenStash},
            "clock": {
                "clock show": None,
                "clock set": SetClock,
                "clock pass": PassDays,
                "calendar load": LoadCalendar,
                "calendar template": None,
            },
        }
    },
    groups={
        "operation": "Open, close and list operations, with their objectives.",
        "stash": "Open a shared holder of money and items.",
        "clock": "Show, set or move the story's date.",
        "calendar": "Give the story months and weekdays of its own.",
    },
)
