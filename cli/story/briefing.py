"""The brief before a game."""

import textwrap
from collections.abc import Iterator, Sequence
from typing import Annotated

from cli.invocation.options import AsJson, switch
from cli.invocation.reading import Reading
from cli.terminal.lines import SECRET, heading_text
from cli.terminal.markdown import recap_markdown
from cli.terminal.output import bold, dim, emit_json, say
from cli.terminal.spelling import spelled
from cli.terminal.tables import screen_width
from projections.basics.wording import first_few, listed
from projections.engine.streams import is_stash
from projections.views.briefing import Briefing, briefing
from projections.views.gm import GmView
from projections.views.telling.beats import SECRET_NOTE, Beat, Voice

# So that the whole is about a screen.
MOST_BEATS, MOST_ROWS, MOST_SINCE = 8, 5, 3
WIDTH_IN_A_PIPE = 120


def brief(
    view: Reading, full: Annotated[bool, switch("--full", "Every row of each list.")] = False, as_json: AsJson = False
) -> None:
    """Catch up before a game. It shows your secrets.

    registrar brief
    """
    found = briefing(view)
    if as_json:
        emit_json(_brief_json(view, found))
    else:
        say(_brief_text(view, found, in_full=full))


def _brief_json(view: GmView, found: Briefing) -> dict[str, object]:
    today, recap = view.setting_history.clock_or_blank.now, found.recap
    return {
        "story_date": today and today.text,
        "session": recap and recap.session.number,
        "recap": recap and "\n".join(recap_markdown(recap)),
        "since_last_time": list(map(_told, found.since)),
        "where": [{"place": place, "names": names} for place, names in _places(found).items()],
        "objectives": [
            {"operation": name, "number": each.number, "text": each.text}
            for name, objectives in found.objectives.items()
            for each in objectives
        ],
        "secrets": [each._asdict() for each in found.secrets],
        "todo": [{"character": name, "what": task.brief, "command": spelled([task.how])} for name, task in found.tasks],
    }


def _brief_text(view: GmView, found: Briefing, *, in_full: bool) -> str:
    today, recap = view.setting_history.clock_or_blank.now, found.recap
    lines = [bold(view.setting_history.founding.name) + (f"  {today}" if today else "")]
    # Secret notes have a section of their own.
    since = [_told(beat) for beat in found.since if beat.label != SECRET_NOTE]
    if recap:
        room = MOST_BEATS - len(since[:MOST_SINCE])
        told = (_highlights(recap.beats, room) + recap.errands)[:room]
        left_out = len(recap.beats) + len(recap.errands) - len(told)
        absent = f" · Absent: {first_few(recap.absent, MOST_ROWS)}" * bool(recap.absent)
        lines += ["", bold(heading_text(recap.session.date, recap.session, None)) + absent]
        lines += [_row(_told(beat)) for beat in told]
        lines += [dim(f"  and {left_out:,} more: see registrar recap {recap.session.number} --gm")] * bool(left_out)
    places = [f"{place}: " * bool(place) + listed(names) for place, names in _places(found).items()]
    stashes = [f"{each.name}: {each.sheet().tally}" for each in found.party if is_stash(each.stream)]
    objectives = [
        f"{name} {text}"
        for name, own in found.objectives.items()
        for text in [f"{each.number}: {each.text}" for each in own] or ["is open, with no objective left"]
    ]
    secrets = [each.text + (f" (entry {each.entry})" if each.entry else "") for each in found.secrets]
    for title, rows, most, command in (
        ("Since last time", since, MOST_SINCE, "brief --full"),
        ("Where everyone is", places + stashes, MOST_ROWS, "roster"),
        ("Open objectives", objectives, MOST_ROWS, "operation list"),
        ("Secrets", secrets, MOST_ROWS, "brief --full"),
        ("To do", [f"{name}: {task.brief}" for name, task in found.tasks], MOST_ROWS, "todo"),
    ):
        lines += _section(title, rows, command, len(rows) if in_full else most)
    return "\n".join(lines)


def _places(found: Briefing) -> dict[str, list[str]]:
    places: dict[str, list[str]] = {}
    for each in found.party:
        if not is_stash(each.stream):
            places.setdefault(each.sheet().whereabouts, []).append(each.name)
    return places


def _highlights(beats: list[Beat], most: int) -> list[Beat]:
    """What the GM wrote, then operations and fights, and then how it ended, in the order of play."""
    weights = [(each.voice is Voice.NOTE, bool(each.remarks or each.label or each.turns)) for each in beats]
    ranked = sorted(range(len(beats)), key=weights.__getitem__)
    return [beats[index] for index in sorted(ranked[-most:])]


def _told(beat: Beat) -> str:
    label = SECRET.strip() if beat.label == SECRET_NOTE else beat.label and f"{beat.label}:"
    return " ".join(filter(None, [label, listed(beat.names), beat.text, *(f"({each})" for each in beat.remarks)]))


def _section(title: str, rows: Sequence[str], command: str, most: int) -> Iterator[str]:
    if rows:
        yield from ("", bold(title), *map(_row, rows[:most]))
    if rows[most:]:
        yield dim(f"  and {len(rows) - most:,} more: see registrar {command}")


def _row(text: str) -> str:
    """Two lines at most."""
    width = max(20, screen_width(WIDTH_IN_A_PIPE))
    return textwrap.fill(text, width, initial_indent="  ", subsequent_indent="    ", max_lines=2, placeholder=" …")
