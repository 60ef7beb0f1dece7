"""Game sessions."""

from typing import Annotated

from cli.invocation.options import argument, name, whole
from cli.invocation.reading import Form, Reading
from cli.invocation.recording import Recording
from cli.terminal.tables import answer
from projections.campaign import opening


def session_start(draft: Recording, title: Annotated[str | None, name("[TITLE]", "What to call it.")] = None) -> None:
    """Open a game session. Entries take its date until it ends.

    registrar session start "The drowned relay" --on 2026-01-17
    """
    draft.record(opening.start_session(draft, title))


def session_end(draft: Recording) -> None:
    """End your open session.

    registrar session end
    """
    draft.record(opening.end_session(draft))


def session_resume(
    draft: Recording, number: Annotated[int | None, argument("[N]", whole(1), "Your last one if not given.")] = None
) -> None:
    """Open an earlier session again.

    registrar session resume 2
    """
    draft.record(opening.resume_session(draft, number))


def session_list(vantage: Reading, form: Form) -> None:
    """List the game sessions.

    registrar session list
    """
    openings = vantage.campaign.sessions.open
    rows = [
        session._asdict()
        | {
            "date": session.date.isoformat(),
            "open_for": ", ".join(author for author, opening in openings.items() if opening.session == session) or None,
        }
        for session in sorted(vantage.sessions)
    ]
    columns = {"number": "Session", "date": "Date", "title": "Title", "author": "GM", "open_for": "Open for"}
    answer(form, "sessions", columns, rows, "No sessions yet. Open one with registrar session start.")
