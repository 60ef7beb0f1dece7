"""The journal, operations, stashes and the clock on the command line."""

from cli.games import Extension

EXTENSION = Extension(
    package=__name__,
    sections={
        "Keep the story": {
            "journal": "note, journal",
            "briefing": "brief",
            "operations": "operation open, operation mark, operation close, operation list, operation show",
            "stashes": "stash open",
            "clock": "clock show, clock set, clock pass, calendar load, calendar template",
        }
    },
    groups={
        "operation": "Open, close and list operations, with their objectives.",
        "stash": "Open a shared holder of money and items.",
        "clock": "Show, set or move the story's date.",
        "calendar": "Give the story months and weekdays of its own.",
    },
)
