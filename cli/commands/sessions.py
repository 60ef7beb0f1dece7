"""Game sessions."""

from typing import Annotated

from cli.invocation.options import Characters, argument, name, named, whole
from cli.invocation.reading import Form, Reading
from cli.terminal.tables import answer
from projections.engine.commands import ResumeSession, StartSession
from projections.story.attendance import MarkAbsent, MarkPresent
from projections.story.session_changes import EndSession
from projections.views.attendance import who_came


def session_start(
    title: Annotated[str | None, name("[TITLE]", "What to call it.")] = None,
    absent: Annotated[list[str] | None, named("--absent", "NAME", "Their player is not here. Repeatable.")] = None,
) -> StartSession:
    """Open a game session. Entries take its date until it ends.

    registrar session start "The drowned relay" --on 2026-01-17
    """
    return StartSession(title, absent or ())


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


def session_absent(names: Characters) -> MarkAbsent:
    """Say who is missing from this session. --all passes over them.

    registrar session absent Tobin
    """
    return MarkAbsent(names)


def session_present(names: Characters) -> MarkPresent:
    """Say that someone who was absent has come.

    registrar session present Tobin
    """
    return MarkPresent(names)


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
