"""What `registrar --help` says: the everyday commands and then the rest by name, on one screen."""

from collections.abc import Iterator
from textwrap import wrap

from cli.invocation.menu import COMMANDS

WIDTH = 79
EVERYDAY = {
    "session": "Start or end an evening",
    "note": "Write in the journal",
    "award": "Give XP or money",
    "buy": "Buy items",
    "fight": "Run a fight, turn by turn",
    "level-up": "Gain a level",
    "sheet": "Show a character",
    "roster": "Show everyone",
    "todo": "List what waits for you",
    "undo": "Take back your last command",
    "recap": "Write up a session",
    "shell": "Type faster, with Tab",
}
OPENING = "Usage: registrar [--db PATH|URL] COMMAND [--help] ..."
CLOSING = "New here? Run registrar demo. Also: --version, --install-completion."


def overview() -> str:
    return "\n".join([OPENING, "", *_everyday(), "", *_the_rest(), CLOSING])


def _everyday() -> Iterator[str]:
    cells = [f"{name:<8}  {about}" for name, about in EVERYDAY.items()]
    half = len(cells) // 2
    return (f"  {left:<38}{right}" for left, right in zip(cells[:half], cells[half:], strict=True))


def _the_rest() -> Iterator[str]:
    sections: dict[str, list[str]] = {}
    for name, section in {name.split()[0]: listed.section for name, listed in COMMANDS.items()}.items():
        if name not in EVERYDAY:
            sections.setdefault(section, []).append(name)
    indent = max(map(len, sections)) + 2
    for section, names in sections.items():
        lead = section.ljust(indent)
        yield from wrap(
            " ".join(names), WIDTH, initial_indent=lead, subsequent_indent=" " * indent, break_on_hyphens=False
        )
