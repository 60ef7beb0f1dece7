"""Game sessions."""

from typing import Annotated

from cli.invocation.options import argument, character, name, named, switch, whole
from cli.invocation.reading import Form, Reading
from cli.terminal.tables import answer
from projections.engine.commands import ResumeSession, StartSession
from projections.story.attendance import MarkAbsent, MarkPresent
from projections.story.session_changes import EndSession
from projections.views.attendance import who_came

Attendees = Annotated[list[str], character("NAME...", "The characters, or their players.")]


def session_start(
    title: Annotated[str | None, name("[TITLE]", "What to call it.")] = None,
    absent: Annotated[list[str] | None, named("--absent", "NAME...", "Characters or players who are not here.")] = None,
    seated: Annotated[list[str] | None, named("--with", "NAME...", "Who sits at this table, if not everyone.")] = None,
) -> StartSession:
    """Open a game session. Entries take its date until it ends.

    registrar session start "The drowned relay" --on 2026-01-17
    registrar session start "Table two" --with Mira Tobin
    """
    return StartSession(title, absent or (), seated or ())


def session_end() -> EndSession:
    """End your open session.

    registrar session end
    """
    return EndSession()


def session_resume(
    number: Annotated[int | None, argument("[N]", whole(1), "Your last one if not given.")] = None,
) -> ResumeSession:
    """Open an earlier session again.

    registrar session resume 2
    """
    return ResumeSession(number)


def session_absent(names: Attendees) -> MarkAbsent:
    """Say who is missing from this session. --all then skips them.

    registrar session absent Tobin
    """
    return MarkAbsent(names)


def session_present(
    names: Attendees, only: Annotated[bool, switch("--only", "Make these the only characters in the session.")] = False
) -> MarkPresent:
    """Add characters to this session, or mark absent ones as present.

    registrar session present Tobin
    """
    return MarkPresent(names, only)


def session_list(view: Reading, form: Form) -> None:
    """List the game sessions, and who came.

    registrar session list
    """
    openings, came = view.campaign.sessions.open, who_came(view)
    rows = [
        session._asdict()
        | {
            "date": session.date.isoformat(),
            "open_for": ", ".join(author for author, opening in openings.items() if opening.session == session) or None,
        }
        | {key: names if form == "json" else ", ".join(names) for key, names in came[session.number]._asdict().items()}
        for session in sorted(view.sessions)
    ]
    columns = {"number": "Session", "date": "Date", "title": "Title", "author": "GM", "open_for": "Open for"}
    columns |= {"present": "Came", "absent": "Absent"}
    answer(form, "sessions", columns, rows, "No sessions yet. Open one with registrar session start.")
